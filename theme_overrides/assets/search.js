// Search as you type, over the index of site/pages/search_index.py, ranked as recall/searching.py ranks. Shards
// arrive by script tag, because a page opened from file:// may not fetch. Memory only ever enters the page as text nodes.
(() => {
  "use strict";
  const box = document.querySelector(".rb-search");
  if (!box) return;
  const root = (box.dataset.root || ".").replace(/\/?$/, "/");
  const EXACT = "Exact phrase", CURATED = "Curated memory and recent notes";
  const TIERS = ["Skills", CURATED, CURATED, "Older notes"];
  const FACETS = ["agent", "layer", "tag"];
  const FIRST_SHOWN = 4, MORE_SHOWN = 10, MOST_COMPLETIONS = 24, COMPLETION_WEIGHT = 0.6, EXCERPT = 170;

  // The index

  const requested = new Map(), arrived = new Map();
  let version = "";
  window.recallboardSearch = (name, ofVersion, data) => arrived.set(name, {ofVersion, data});

  function load(name) {
    if (!requested.has(name)) {
      requested.set(name, new Promise((resolve, reject) => {
        const script = element("script", {src: `${root}_team/search/${name}.js?${version}`, charset: "utf-8"});
        script.onload = () => resolve(arrived.get(name));
        script.onerror = reject;
        document.head.append(script);
      }).then(({ofVersion, data}) => {
        if (name === "index") version = ofVersion;
        if (ofVersion !== version) throw new Error("The site has been rebuilt.");
        return name === "index" ? data : unpacked(data);
      }));
    }
    return requested.get(name);
  }

  async function unpacked(base64) {
    const bytes = await recallboardInflate(base64);
    const end = bytes.indexOf(10);
    return {rows: JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), planes: bytes.subarray(end + 1)};
  }

  // Each of a shard's terms, with its stem or with the range of its occurrences.
  async function shard(number) {
    const loaded = await load(`terms-${number}`);
    if (!loaded.terms) {
      const size = loaded.planes.length / 6;
      const [positions, lengths, ...gaps] = Array.from({length: 6}, (_, at) => loaded.planes.subarray(at * size));
      const ids = new Int32Array(size);
      for (let at = 0, id = 0; at < size; at++) {
        ids[at] = id += gaps[0][at] | gaps[1][at] << 8 | gaps[2][at] << 16 | gaps[3][at] << 24;
      }
      let end = 0;
      loaded.terms = new Map(loaded.rows.map(([term, value]) => [
        term, typeof value === "string" ? value : {term, ids, lengths, positions, start: end, end: end += value},
      ]));
    }
    return loaded.terms;
  }

  const shardOf = (index, key) => Math.max(0, index.shards.findLastIndex((first) => first <= key));

  async function lookUp(index, key) {
    const found = index.shards.length ? (await shard(shardOf(index, key))).get(key) : null;
    return typeof found === "string" ? lookUp(index, found) : found;
  }

  async function lookUpAnyForm(index, word) {
    const stripped = index.endings
      .filter(([ending]) => word.endsWith(ending) && word.length - ending.length >= 3)
      .map(([ending, replacement]) => word.slice(0, -ending.length) + replacement);
    for (const form of [word, ...stripped, ...stripped.map((stem) => stem.replace(/(.)\1$/, "$1"))]) {
      const found = await lookUp(index, form);
      if (found) return found;
    }
    return null;
  }

  async function completions(index, prefix) {
    if (!index.shards.length) return [];
    const first = shardOf(index, prefix);
    const numbers = index.shards[first + 1]?.startsWith(prefix) ? [first, first + 1] : [first];
    const rows = (await Promise.all(numbers.map(shard))).flatMap((terms) => [...terms]);
    const often = ([, found]) => (typeof found === "string" ? 0 : found.end - found.start);
    const longer = rows.filter(([term]) => term.startsWith(prefix)).sort((a, b) => often(b) - often(a));
    return Promise.all(longer.slice(0, MOST_COMPLETIONS).map(([term]) => lookUp(index, term)));
  }

  // One letter too many, too few or wrong, or two swapped.
  function isOneSlipFrom(typed, word) {
    let at = 0;
    while (at < typed.length && typed[at] === word[at]) at++;
    const [a, b] = [typed.slice(at), word.slice(at)];
    return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || a === b[1] + b[0] + b.slice(2);
  }

  async function correction(index, typed) {
    if (typed.length < index.shortestMisspelt || !/^\p{L}+$/u.test(typed)) return null;
    return (await load("words")).rows.find((word) => isOneSlipFrom(typed, word));
  }

  // By passage: its length, and where the term stands in it.
  function holdersOf(found) {
    const holders = new Map();
    for (let at = found?.start; at < found?.end; at++) {
      const id = found.ids[at];
      if (!holders.has(id)) holders.set(id, {length: found.lengths[at], positions: []});
      holders.get(id).positions.push(found.positions[at]);
    }
    return holders;
  }

  // Ranking. Words are cut as text/terms.py cuts them.

  const unaccented = (index, text) => text.replace(/[\u00e0-\u024f\u0300-\u03ce\u1e00-\u1fff]/g,
    (letter) => index.stroked[letter] ?? letter.normalize("NFD").replace(/\p{M}/gu, ""));

  function wordsOf(index, query) {
    const folded = unaccented(index, query.normalize("NFKC").toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ"))
      .replace(/(?<=[a-z])\+\+(?![a-z#+])/g, "plusplus ").replace(/(?<=(?<![a-z0-9])[a-z])#(?![a-z#+])/g, "sharp ");
    const letter = `(?![${index.cjk}])[\\p{L}\\p{N}\\u0900-\\u0963\\u0981-\\u0e4e]`;
    const runs = folded.match(new RegExp(`[${index.cjk}]+|(?:${letter})+`, "gu")) ?? [];
    const isCjk = new RegExp(`^[${index.cjk}]`);
    const pairs = (run) => Array.from({length: run.length - 1}, (_, at) => run.slice(at, at + 2));
    const words = runs.flatMap((run) => (isCjk.test(run) && run.length > 2 ? pairs(run) : [run]));
    return words
      .map((text, at) => {
        const isTyped = at === words.length - 1 && /[\p{L}\p{N}]$/u.test(folded) && text.length >= 2;
        return {text, isOpen: isCjk.test(text) ? text.length === 1 : isTyped};
      })
      .filter((word) => !index.stop.includes(word.text) || words.length === 1);
  }

  async function matchesFor(index, word) {
    let exact = await lookUpAnyForm(index, word.text), meant = word.text;
    const longer = word.isOpen ? (await completions(index, word.text)).filter((found) => found && found !== exact) : [];
    if (!exact && !longer.length) {
      meant = await correction(index, word.text) ?? word.text;
      exact = await lookUp(index, meant);
    }
    const {k1, b, average} = index.bm25, holders = new Map();
    for (const found of new Set([exact, ...longer])) {
      for (const [id, {length, positions}] of holdersOf(found)) {
        const damping = k1 * (1 - b + b * (2 ** (length / index.lengthSteps) - 1) / average);
        const weight = (found === exact ? 1 : COMPLETION_WEIGHT) * positions.length / (positions.length + damping);
        if (weight > (holders.get(id)?.weight ?? 0)) holders.set(id, {weight, positions});
      }
    }
    const rarity = Math.log(1 + (index.tierEnds.at(-1) - holders.size + 0.5) / (holders.size + 0.5));
    // A stem such as "retri" is not in the text, but the part that it shares with "retry" is.
    const marks = exact && exact.term !== meant ? [meant, exact.term.replace(/i$/, "")] : [meant];
    return {holders, rarity, marks, meant, isCorrected: meant !== word.text};
  }

  const holdsPhrase = (words, id) => words.length > 1 && words[0].holders.get(id).positions.some((start) =>
    words.every((word, at) => word.holders.get(id).positions.includes((start + at) % 256)));

  async function search(query, filters) {
    const index = await load("index");
    const words = await Promise.all(wordsOf(index, query).map((word) => matchesFor(index, word)));
    const allowed = await Promise.all(filters.map(async (key) => holdersOf(await lookUp(index, key))));
    const hits = new Map();
    for (const {holders, rarity} of words) {
      for (const [id, {weight}] of holders) {
        if (!allowed.every((ids) => ids.has(id))) continue;
        const hit = hits.get(id) ?? {id, words: 0, score: 0};
        hits.set(id, {id, words: hit.words + 1, score: hit.score + weight * rarity});
      }
    }
    // Entries with every word; failing that, those with the most, if that is at least half.
    const most = [...hits.values()].reduce((best, hit) => Math.max(best, hit.words), 0);
    const isDeliberate = words.length >= index.deliberatePhrase || /^\s*(?:["“].*|\S+)\s*$/.test(query);
    const ranked = [...hits.values()].filter((hit) => hit.words === most && 2 * most >= words.length);
    for (const hit of ranked) {
      hit.tier = index.tierEnds.findIndex((end) => hit.id < end);
      hit.isPhrase = most === words.length && holdsPhrase(words, hit.id);
      hit.leads = hit.isPhrase && isDeliberate;
    }
    ranked.sort((a, b) => b.leads - a.leads || a.tier - b.tier || b.isPhrase - a.isPhrase || b.score - a.score || a.id - b.id);
    const groups = new Map(), isMixed = ranked.some((hit) => !hit.leads);
    for (const {id, tier, leads} of ranked) {
      const name = leads && isMixed ? EXACT : TIERS[tier];
      (groups.get(name) ?? groups.set(name, []).get(name)).push(id);
    }
    const marks = words.flatMap((word) => word.marks);
    const corrected = words.some((word) => word.isCorrected) ? words.map((word) => word.meant) : [];
    return {index, groups, count: ranked.length, isPartial: most < words.length, marks, corrected};
  }

  // The panel

  function element(name, attributes = {}, ...children) {
    const made = document.createElement(name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    made.append(...children);
    return made;
  }

  // Where the sought words stand in a text, whatever its case and accents.
  function placesIn(text, {index, marks}) {
    // Marks are letters and digits only, so none needs escaping.
    const choices = [...new Set(marks)].sort((a, b) => b.length - a.length)
      .map((mark) => mark.replace(/plusplus$/, "\\+\\+").replace(/^([a-z])sharp$/, "$1#"))
      .map((mark) => (/^[a-z0-9]/.test(mark) ? `(?<![a-z0-9])${mark}[a-z]*` : mark));
    const folded = text.replace(/[^\0-\x7f]/g, (letter) => unaccented(index, letter.toLowerCase())[0] ?? letter);
    return [...folded.matchAll(new RegExp(choices.join("|"), "giu"))].map((found) => [found.index, found.index + found[0].length]);
  }

  function marked(text, found) {
    let done = 0;
    const parts = placesIn(text, found).flatMap(([start, end]) =>
      [text.slice(done, start), element("mark", {}, text.slice(start, done = end))]);
    return [...parts, text.slice(done)];
  }

  function excerptOf(text, found) {
    const first = placesIn(text, found)[0]?.[0] ?? 0;
    const start = Math.max(0, Math.min(first - EXCERPT / 4, text.length - EXCERPT));
    let part = text.slice(start, start + EXCERPT);
    if (start) part = part.replace(/^(?:[!-~]{0,15} )?/, "…");
    return start + EXCERPT < text.length ? part.replace(/(?: [!-~]{0,15})?$/, "…") : part;
  }

  async function resultRow(found, id) {
    const {perFile} = found.index;
    const [url, anchor, title, about, text] = (await load(`text-${Math.floor(id / perFile)}`)).rows[id % perFile];
    const link = element("a", {href: root + encodeURI(url) + (anchor && `#${anchor}`)},
      element("strong", {}, ...marked(title, found)),
      element("small", {}, about),
      element("span", {}, ...marked(excerptOf(text.normalize("NFC"), found), found)));
    return element("li", {}, link);
  }

  async function resultGroup(found, name, ids) {
    const list = element("ul"), more = element("button", {type: "button"});
    async function show(count) {
      const shown = list.children.length;
      const rows = await Promise.all(ids.slice(shown, shown + count).map((id) => resultRow(found, id)));
      if (list.children.length === shown) list.append(...rows);
      more.textContent = `Show more (${ids.length - list.children.length} left)`;
      more.hidden = list.children.length >= ids.length;
      return rows[0];
    }
    more.onclick = () => show(MORE_SHOWN).then((row) => row?.firstChild.focus(), update);
    await show(FIRST_SHOWN);
    return element("div", {role: "group", "aria-label": name}, element("p", {}, name), list, more);
  }

  const input = element("input", {
    type: "search", placeholder: "Search memory", "aria-label": "Search memory", "aria-keyshortcuts": "/", autocomplete: "off",
  });
  const selects = FACETS.map((facet) =>
    element("select", {"aria-label": `Filter by ${facet}`, name: facet}, element("option", {value: ""}, `Any ${facet}`)));
  const status = element("p", {class: "rb-search-status", role: "status"});
  const results = element("div", {class: "rb-search-results"});
  const panel = element("div", {class: "rb-search-panel", hidden: ""},
    element("div", {class: "rb-search-filters"}, ...selects), status, results);
  box.setAttribute("role", "search");
  box.append(input, element("kbd", {"aria-hidden": "true"}, "/"), panel);

  function fillFilters(index, chosen) {
    selects.forEach((select, at) => {
      select.replaceChildren(select[0], ...index[select.name].map((value) => element("option", {value}, value)));
      select.value = index[select.name].includes(chosen[at]) ? chosen[at] : "";
      select.hidden = select.length === 1;
    });
  }

  function summary({count, isPartial, corrected}) {
    if (!count) return "Nothing found. Try fewer or other words, or clear a filter.";
    const entries = (count === 1 ? "1 entry" : `${count} entries`) + (corrected.length ? ` for “${corrected.join(" ")}”` : "");
    return isPartial ? `Nothing has every word. ${entries} with most of them.` : entries;
  }

  // The query is kept for this page and tab, so that Back and a reload after a rebuild bring it up again.
  const KEPT = `recallboard-search:${location.pathname}`;
  let latest = 0, timer, filledFrom, chosen = FACETS.map(() => "");

  function keep() {
    try {
      sessionStorage.setItem(KEPT, JSON.stringify({query: input.value, chosen, isOpen: !panel.hidden}));
    } catch { /* Storage may be switched off. */ }
  }

  async function show(turn) {
    const index = await load("index");
    if (filledFrom !== index) fillFilters(filledFrom = index, chosen);
    const filters = selects.filter((select) => select.value).map((select) => `:${select.name}:${select.value}`);
    const found = await search(input.value, filters);
    if (turn !== latest) return;
    const groups = await Promise.all([...found.groups].map(([name, ids]) => resultGroup(found, name, ids)));
    if (turn !== latest) return;
    status.textContent = summary(found);
    results.replaceChildren(...groups);
  }

  // Says whether the results are those of what stands in the box.
  async function update() {
    clearTimeout(timer);
    const turn = ++latest;
    panel.hidden = !input.value.trim();
    keep();
    if (panel.hidden) return false;
    try {
      await show(turn).catch(() => {
        requested.clear();
        version = Date.now(); // Past any copy in the browser's cache.
        return show(turn);
      });
    } catch {
      status.textContent = "The search index could not be loaded. Reload the page, or build the site again.";
      results.replaceChildren();
    }
    return turn === latest;
  }

  function close() {
    clearTimeout(timer);
    latest++;
    panel.hidden = true;
    keep();
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    latest++;
    keep();
    timer = setTimeout(update, 120);
  });
  input.addEventListener("focus", () => panel.hidden && update());
  for (const select of selects) {
    select.addEventListener("change", () => {
      chosen = selects.map(({value}) => value);
      update();
    });
  }
  for (const event of ["pointerdown", "focusin"]) {
    document.addEventListener(event, ({target}) => !box.contains(target) && !panel.hidden && close());
  }
  results.addEventListener("click", ({target}) => {
    if (target.closest("a")) panel.hidden = true; // But kept as open, for Back.
  });
  window.addEventListener("pageshow", ({persisted}) => {
    if (!persisted && !["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type)) return;
    try {
      const kept = JSON.parse(sessionStorage.getItem(KEPT));
      [input.value, chosen] = [kept.query, kept.chosen];
      if (kept.isOpen) update().then(() => input.focus());
    } catch { /* Nothing was kept. */ }
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing) {
      if (!panel.hidden) {
        event.preventDefault(); // The browser would also empty the box.
        input.focus();
      }
      close();
    } else if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.closest("input, select, textarea")) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  }, true);
  box.addEventListener("keydown", async (event) => {
    if (event.isComposing || event.target.matches("select")) return;
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
    if (step) {
      event.preventDefault();
      const stops = [input, ...results.querySelectorAll("a, button:not([hidden])")];
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === input && await update()) {
      results.querySelector("a")?.click();
    }
  });
})();
