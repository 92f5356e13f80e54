// Pages, sorts and filters lists, copies commands and tells ages. The pages can be read without it.
// The build puts `recallboardAsOf` in front of this, so that a page need not change when only the date does.
(() => {
  const ROWS_VERSION = 3;
  const DAY = 86_400_000;
  const collator = new Intl.Collator(undefined, { numeric: true });

  function element(tag, properties) {
    return Object.assign(document.createElement(tag), properties);
  }

  // A browser may break a line after any hyphen, which would split `--as-of`.
  function keepFlagsWhole(scope) {
    for (const code of scope.querySelectorAll(":not(pre) > code:not(:has(*))")) {
      const pieces = code.textContent.split(/(?<!\S)(--?[a-z][\w-]{0,30})/i);
      const flag = (textContent) => element("span", { className: "flag", textContent });
      if (pieces.length > 1) code.replaceChildren(...pieces.map((piece, index) => (index % 2 ? flag(piece) : piece)));
    }
  }

  function addCopyButtons(scope) {
    if (!navigator.clipboard) return;
    for (const command of scope.querySelectorAll(".command:not(:has(button))")) {
      const button = element("button", { type: "button", textContent: "Copy" });
      button.addEventListener("click", async () => {
        const copied = navigator.clipboard.writeText(command.querySelector("code").textContent);
        button.textContent = await copied.then(() => "Copied", () => "Not allowed");
        setTimeout(() => (button.textContent = "Copy"), 1500);
      });
      command.append(button);
    }
  }

  function addAges(scope) {
    const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
    for (const time of scope.querySelectorAll("time:not([title])")) {
      time.title = time.textContent;
      time.append(`, ${relative.format((Date.parse(time.dateTime) - Date.parse(recallboardAsOf)) / DAY, "day")}`);
    }
  }

  function enhance(scope) {
    for (const step of [keepFlagsWhole, addCopyButtons, addAges]) step(scope);
  }

  // Only lines with text have anchors. A link to a blank line goes on to the next, and one to a heading to its line.
  function goToLine() {
    const wanted = location.hash.slice(1);
    if (!/^(L\d+|h-.*)$/.test(wanted) || document.getElementById(wanted)) return;
    const slug = (text) => text.trim().toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-");
    const isWanted = (line) =>
      wanted.startsWith("L")
        ? Number(line.id.slice(1)) > Number(wanted.slice(1))
        : /^H\d$/.test(line.tagName) && `h-${encodeURI(slug(line.textContent))}` === wanted;
    const line = [...document.querySelectorAll(".sheet [id^=L]")].find(isWanted);
    if (line) location.replace(`#${line.id}`);
  }

  async function loadRows(src) {
    await new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror })));
    if (window.recallboardRows.version !== ROWS_VERSION) throw new Error("The site has been rebuilt.");
    const innerHTML = new TextDecoder().decode(await recallboardInflate(window.recallboardRows.html));
    return [...element("template", { innerHTML }).content.children];
  }

  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function asRow(node) {
    node.classList.remove("later");
    const { keys, n, group = "" } = node.dataset;
    return { node, group, keys: keys.split("\n"), members: Number(n ?? 1) };
  }

  // How many of the things that a row stands for pass every facet.
  function matching(row, facets) {
    let members = [...Array(row.members).keys()];
    for (const [position, { value, dataset }] of facets.entries()) {
      if (!value) continue;
      const values = row.keys[position].split("\t");
      const isSplit = "perMember" in dataset && values.length > 1;
      members = members.filter((member) => (isSplit ? values[member] === value : values.includes(value)));
    }
    return members.length;
  }

  function withWords(rows, typed) {
    // A word also matches inside another, so without its ending "deploys" also finds "deployment".
    const words = (folded(typed).match(/\S+/g) ?? []).map((word) => word.replace(/(?<=^[a-z]{4,})(e?s|ing|ed)$/, ""));
    const text = (row) => (row.text ??= folded(`${row.group} ${row.node.textContent}`));
    return rows.filter((row) => words.every((word) => text(row).includes(word)) || holdsFile(row.node, typed));
  }

  // A skipped folder's row lists no files. It has hashes of their names, as `workspace.skipping.name_hash` makes them.
  function holdsFile(node, typed) {
    const { folder, names } = node.firstElementChild?.dataset ?? {};
    if (!folder) return false;
    const path = typed.trim().normalize("NFC").toLowerCase().replaceAll("\\", "/");
    if (`/${path}`.includes(`/${folder.normalize("NFC").toLowerCase()}/`)) return true;
    let hash = 0x811c9dc5;
    for (const letter of path.split("/").pop().replace(/\.md$/, "")) hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
    return names?.split(" ").includes(String(hash >>> 12));
  }

  function sorted(rows, option, facetCount) {
    if (!option?.value) return rows;
    const direction = "descending" in option.dataset ? -1 : 1;
    const key = (row) => row.keys[facetCount + option.index - 1];
    const known = rows.filter(key).sort((one, other) => direction * collator.compare(key(one), key(other)));
    return [...known, ...rows.filter((row) => !key(row))];
  }

  function withHeadings(rows) {
    return rows.flatMap(({ node, group }, position) => {
      if (!group || group === rows[position - 1]?.group) return [node];
      const heading = element("li", { className: "group" });
      const href = node.querySelector("a.own")?.href;
      heading.appendChild(element("h2")).append(href ? element("a", { href, textContent: group }) : group);
      return [heading, node];
    });
  }

  function offerSearch(value) {
    const offer = document.querySelector("[data-search-on]");
    if (!offer) return;
    offer.hidden = !value;
    Object.assign(offer.querySelector("button"), {
      textContent: `Search all of memory for “${value}”`,
      onclick: () => Object.assign(document.querySelector(".rb-search input"), { value }).focus(),
    });
  }

  function enhanceListing(listing) {
    const form = listing.querySelector("form");
    const [list, status, pager] = [".rows", "[role=status]", ".pager"].map((part) => listing.querySelector(part));
    const [size, length] = [listing.dataset.size, listing.dataset.length].map(Number);
    const controls = [...form.elements];
    const facets = [...form.querySelectorAll("select:not([name=sort])")];
    const inPage = [...list.children].map(asRow);
    const unfiltered = status.textContent;
    let everything = listing.dataset.rows ? null : inPage;
    let latest = 0;

    function remember(page) {
      const state = new URLSearchParams(controls.filter(({ value }) => value).map(({ name, value }) => [name, value]));
      if (page > 1) state.set("page", page);
      history.replaceState(null, "", location.pathname + (state.size ? `?${state}` : "") + location.hash);
    }

    function showPager(page, pages) {
      const step = (label, target) => {
        const button = element("button", { type: "button", textContent: label, disabled: target < 1 || target > pages });
        button.addEventListener("click", () => show(target).then(() => listing.scrollIntoView()));
        return button;
      };
      const position = element("span", { textContent: `Page ${page} of ${pages}` });
      pager.replaceChildren(step("Previous", page - 1), position, step("Next", page + 1));
      pager.hidden = pages === 1;
    }

    async function show(wanted) {
      const [turn, isAsked] = [++latest, controls.some(({ value }) => value)];
      let rows = inPage;
      if (listing.dataset.rows && (isAsked || wanted * size > inPage.length)) {
        try {
          rows = await (everything ??= loadRows(listing.dataset.rows).then((rest) => [...inPage, ...rest.map(asRow)]));
        } catch {
          everything = null;
          status.textContent = "The full list could not be loaded. Reload the page to try again.";
          return;
        }
        if (turn !== latest) return;
      }
      const order = form.elements.sort?.selectedOptions[0];
      const passing = withWords(rows, form.elements.find.value).filter((row) => matching(row, facets));
      const matches = sorted(passing, order, facets.length);
      const pages = Math.max(1, Math.ceil((isAsked ? matches.length : length) / size));
      const page = Math.min(Math.max(wanted, 1), pages);
      const shown = matches.slice((page - 1) * size, page * size);
      list.replaceChildren(...(order?.value ? shown.map(({ node }) => node) : withHeadings(shown)));
      list.hidden = !matches.length;
      const found = matches.reduce((sum, row) => sum + matching(row, facets), 0);
      if (!found) status.textContent = "Nothing matches. Clear a filter to see more.";
      else status.textContent = isAsked ? `${found.toLocaleString("en")} of ${unfiltered.split(" ")[0]}` : unfiltered;
      const elsewhere = document.querySelector("a[data-same-filter]");
      if (elsewhere) elsewhere.search = new URLSearchParams({ find: form.elements.find.value });
      offerSearch(form.elements.find.value.trim());
      enhance(list);
      showPager(page, pages);
      remember(page);
    }

    const asked = new URLSearchParams(location.search);
    for (const control of controls.filter(({ name }) => asked.get(name))) {
      const value = asked.get(control.name);
      // A link may ask for a value that no row has; it must then match nothing, not everything.
      if (facets.includes(control) && ![...control.options].some((option) => option.value === value)) {
        control.add(new Option(value, value));
      }
      control.value = value;
      control.hidden = false;
    }
    form.hidden = false;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", () => show(1));
    list.replaceChildren(...inPage.slice(0, size).map(({ node }) => node));
    show(parseInt(asked.get("page"), 10) || 1);
  }

  // Loaded from here, which saves a tag on every page.
  document.head.append(element("script", { src: new URL("search.js", document.currentScript.src) }));
  document.querySelectorAll("#rb .listing:has(form)").forEach(enhanceListing);
  enhance(document.getElementById("rb"));
  const asOf = new Date(recallboardAsOf).toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" });
  document.querySelector(".rb-as-of")?.prepend(`Memory as of ${asOf}. `);
  addEventListener("hashchange", goToLine);
  goToLine();
})();
