// Adds sorting and filtering to lists, and a copy button to commands. The pages work without it.
(() => {
  const ROWS_VERSION = 1;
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

  function enhanceCommands(scope) {
    keepFlagsWhole(scope);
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

  // A list of several pages keeps all its rows in a script beside them, loaded on first use.
  function loadRows(source) {
    return new Promise((resolve, reject) => {
      const script = element("script", { src: source, onerror: reject });
      script.onload = () => {
        if (window.recallboardRows?.version !== ROWS_VERSION) return reject();
        resolve([...element("template", { innerHTML: window.recallboardRows.html }).content.children]);
      };
      document.head.append(script);
    });
  }

  function filtered(rows, form) {
    const words = form.elements.find.value.toLowerCase().split(/\s+/).filter(Boolean);
    const facets = [...form.querySelectorAll("select:not([name=sort])")].filter((select) => select.value);
    const has = (row, { name, value }) => row.getAttribute(`data-has-${name}`)?.split("\t").includes(value);
    return rows.filter(
      (row) =>
        facets.every((facet) => has(row, facet)) && words.every((word) => row.textContent.toLowerCase().includes(word)),
    );
  }

  function sorted(rows, option) {
    if (!option?.value) return rows;
    const direction = "descending" in option.dataset ? -1 : 1;
    const key = (row) => row.getAttribute(`data-by-${option.value}`);
    const known = rows.filter((row) => key(row) !== null);
    known.sort((one, other) => direction * collator.compare(key(one), key(other)));
    return [...known, ...rows.filter((row) => key(row) === null)];
  }

  function enhance(listing) {
    const form = listing.querySelector("form");
    if (!form) return;
    const [list, status, pager] = [".rows", "[role=status]", ".pager"].map((part) => listing.querySelector(part));
    const size = Number(listing.dataset.size);
    const controls = [...form.elements];
    let everything = listing.dataset.rows ? null : Promise.resolve([...list.children]);

    function remember(page) {
      const state = new URLSearchParams(controls.filter(({ value }) => value).map(({ name, value }) => [name, value]));
      if (page !== (state.size ? 1 : Number(listing.dataset.page))) state.set("page", page);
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
      let rows;
      try {
        rows = await (everything ??= loadRows(listing.dataset.rows));
      } catch {
        everything = null;
        status.textContent = "The full list could not be loaded. Reload the page to try again.";
        return;
      }
      const matches = sorted(filtered(rows, form), form.elements.sort?.selectedOptions[0]);
      const pages = Math.max(1, Math.ceil(matches.length / size));
      const page = Math.min(Math.max(wanted, 1), pages);
      list.replaceChildren(...matches.slice((page - 1) * size, page * size));
      list.hidden = !matches.length;
      status.textContent = matches.length
        ? `${matches.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`
        : "Nothing matches. Clear a filter to see more.";
      enhanceCommands(list);
      showPager(page, pages);
      remember(page);
    }

    const asked = new URLSearchParams(location.search);
    for (const control of controls.filter(({ name }) => asked.get(name))) {
      const value = asked.get(control.name);
      // A link may ask for a value that no row has; it must then match nothing, not everything.
      if (control.options && ![...control.options].some((option) => option.value === value)) {
        control.add(new Option(value, value));
      }
      control.value = value;
      control.hidden = false;
    }
    form.hidden = false;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", () => show(1));
    if (asked.has("page") || controls.some(({ value }) => value)) show(parseInt(asked.get("page"), 10) || 1);
  }

  enhanceCommands(document.getElementById("rb"));
  document.querySelectorAll("#rb .listing").forEach(enhance);
})();
