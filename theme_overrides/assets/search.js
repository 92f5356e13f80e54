// Search as you type, over the index of pages/search_index.py. Shards arrive by script tag, because a page
// opened from file:// may not fetch. Memory text only ever enters the page as text nodes.
(() => {
  "use strict";
  const box = document.querySelector(".rb-search");
  if (!box) return;
  const root = (box.dataset.root || ".").replace(/\/?$/, "/");
  const TIERS = ["Skills", "Curated memory and recent notes", "Older notes"];
  const FACETS = ["agent", "layer", "tag"];
  const FIRST_SHOWN = 4, MORE_SHOWN = 10, MOST_COMPLETIONS = 24, COMPLETION_WEIGHT = 0.6, EXCERPT = 170;

  // The index

  const requested = new Map(), arrived = new Map();
  window.recallboardSearch = (name, data) => arrived.set(name, data);

  function load(name) {
    if (!requested.has(name)) {
      requested.set(name, new Promise((resolve, reject) => {
        const script = element("script", {src: `${root}_team/search/${name}.js`, charset: "utf-8"});
        script.onload = () => resolve(arrived.get(name));
        script.onerror = () => {
          requested.delete(name);
          reject(new Error(name));
        };
        document.head.append(script);
      }));
    }
    return requested.get(name);
  }

  const shardOf = (index, key) => Math.max(0, index.shards.findLastIndex((first) => first <= key));

  async function lookUp(index, key) {
    if (!index.shards.length) return null;
    const row = (await load(`terms-${shardOf(index, key)}`)).find(([term]) => term === key);
    if (!row) return null;
    return typeof row[1] === "string" ? lookUp(index, row[1]) : {term: key, gaps: row[1]};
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
    const rows = (await Promise.all(numbers.map((number) => load(`terms-${number}`)))).flat();
    const longer = rows.filter(([term]) => term.startsWith(prefix)).sort((a, b) => b[1].length - a[1].length);
    const found = await Promise.all(longer.slice(0, MOST_COMPLETIONS).map(([term]) => lookUp(index, term)));
    return found.filter(Boolean);
  }

  function weightsOf(index, found) {
    const weights = new Map();
    let posting = 0;
    for (const gap of found?.gaps ?? []) {
      posting += gap;
      weights.set(Math.floor(posting / index.weights), (posting % index.weights) + 1);
    }
    return weights;
  }

  // Ranking

  function wordsOf(index, query) {
    const runs = query.normalize("NFKC").toLowerCase()
      .match(new RegExp(`[${index.cjk}]+|(?:(?![${index.cjk}])[\\p{L}\\p{N}])+`, "gu")) ?? [];
    const isCjk = new RegExp(`^[${index.cjk}]`);
    const pairs = (run) => Array.from({length: run.length - 1}, (_, at) => run.slice(at, at + 2));
    const words = runs.flatMap((run) => (isCjk.test(run) && run.length > 2 ? pairs(run) : [run]));
    return words
      .map((text, at) => {
        const isTyped = at === words.length - 1 && !/\s$/.test(query) && text.length >= 2;
        return {text, isOpen: isCjk.test(text) ? text.length === 1 : isTyped};
      })
      .filter((word) => !index.stop.includes(word.text) || words.length === 1);
  }

  async function scoresFor(index, word) {
    const exact = await lookUpAnyForm(index, word.text);
    const matches = [...(exact ? [exact] : []), ...(word.isOpen ? await completions(index, word.text) : [])];
    const weights = new Map();
    for (const found of matches) {
      const share = found === exact ? 1 : COMPLETION_WEIGHT;
      for (const [id, weight] of weightsOf(index, found)) weights.set(id, Math.max(weights.get(id) ?? 0, weight * share));
    }
    const rarity = Math.log(1 + (index.tierEnds.at(-1) - weights.size + 0.5) / (weights.size + 0.5));
    // A stem such as "retri" is not in the text, but the part that it shares with "retry" is.
    const marks = exact && exact.term !== word.text ? [word.text, exact.term.replace(/i$/, "")] : [word.text];
    return {weights, rarity, marks};
  }

  async function search(query, filters) {
    const index = await load("index");
    const words = await Promise.all(wordsOf(index, query).map((word) => scoresFor(index, word)));
    const allowed = await Promise.all(filters.map(async (key) => weightsOf(index, await lookUp(index, key))));
    const hits = new Map();
    for (const {weights, rarity} of words) {
      for (const [id, weight] of weights) {
        if (!allowed.every((ids) => ids.has(id))) continue;
        const hit = hits.get(id) ?? {id, words: 0, score: 0};
        hits.set(id, {id, words: hit.words + 1, score: hit.score + weight * rarity});
      }
    }
    // Passages with every word; failing that, those with the most, if that is at least half.
    const most = [...hits.values()].reduce((best, hit) => Math.max(best, hit.words), 0);
    const ranked = [...hits.values()]
      .filter((hit) => hit.words === most && 2 * most >= words.length)
      .sort((a, b) => b.score - a.score || a.id - b.id);
    const tiers = TIERS.map(() => []);
    for (const {id} of ranked) tiers[index.tierEnds.findIndex((end) => id < end)].push(id);
    return {index, tiers, count: ranked.length, isPartial: most < words.length, marks: words.flatMap((word) => word.marks)};
  }

  // The panel

  function element(name, attributes = {}, ...children) {
    const made = document.createElement(name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    made.append(...children);
    return made;
  }

  function markPattern(marks) {
    // Marks are letters and digits only, so none needs escaping.
    const choices = [...new Set(marks)].sort((a, b) => b.length - a.length)
      .map((mark) => (/^[a-z0-9]/.test(mark) ? `(?<![a-z0-9])${mark}[a-z]*` : mark));
    return new RegExp(`(${choices.join("|")})`, "giu");
  }

  const marked = (text, pattern) => text.split(pattern).map((part, at) => (at % 2 ? element("mark", {}, part) : part));

  function excerptOf(text, pattern) {
    const start = Math.max(0, Math.min(text.search(pattern) - EXCERPT / 4, text.length - EXCERPT));
    let part = text.slice(start, start + EXCERPT);
    if (start) part = part.replace(/^(?:[!-~]{0,15} )?/, "…");
    return start + EXCERPT < text.length ? part.replace(/(?: [!-~]{0,15})?$/, "…") : part;
  }

  async function resultRow(found, id) {
    const {index, marks} = found;
    const passage = (await load(`text-${Math.floor(id / index.perFile)}`))[id % index.perFile];
    const pattern = markPattern(marks);
    const matched = ([, text]) => marks.filter((mark) => text.toLowerCase().includes(mark)).length;
    const best = passage.pieces.reduce((a, b) => (matched(b) > matched(a) ? b : a), passage.pieces[0] ?? ["", ""]);
    const [anchor, text] = best;
    const link = element("a", {href: root + encodeURI(passage.url) + (anchor && `#${anchor}`)},
      element("strong", {}, ...marked(passage.title, pattern)),
      element("small", {}, passage.about.filter(Boolean).join(" · ")),
      element("span", {}, ...marked(excerptOf(text, pattern), pattern)));
    return element("li", {}, link);
  }

  async function tierGroup(found, tier) {
    const ids = found.tiers[tier], list = element("ul"), more = element("button", {type: "button"});
    async function show(count) {
      const shown = list.children.length;
      const rows = await Promise.all(ids.slice(shown, shown + count).map((id) => resultRow(found, id)));
      if (list.children.length === shown) list.append(...rows);
      more.textContent = `Show more of ${ids.length}`;
      more.hidden = list.children.length >= ids.length;
      return rows[0];
    }
    more.onclick = async () => (await show(MORE_SHOWN))?.firstChild.focus();
    await show(FIRST_SHOWN);
    return element("div", {role: "group", "aria-label": TIERS[tier]}, element("p", {}, TIERS[tier]), list, more);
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

  function fillFilters(index) {
    for (const select of selects.filter((empty) => empty.length === 1)) {
      select.append(...index[select.name].map((value) => element("option", {value}, value)));
      select.hidden = select.length === 1;
    }
  }

  function summary({count, isPartial}) {
    if (!count) return "Nothing found. Try fewer or other words, or clear a filter.";
    const passages = count === 1 ? "1 passage" : `${count} passages`;
    return isPartial ? `Nothing has every word. ${passages} with most of them.` : passages;
  }

  let latest = 0, timer;
  async function update() {
    const turn = ++latest;
    panel.hidden = !input.value.trim();
    if (panel.hidden) return;
    try {
      const filters = selects.filter((select) => select.value).map((select) => `:${select.name}:${select.value}`);
      const found = await search(input.value, filters);
      if (turn !== latest) return;
      const groups = await Promise.all([...TIERS.keys()].filter((tier) => found.tiers[tier].length)
        .map((tier) => tierGroup(found, tier)));
      if (turn !== latest) return;
      fillFilters(found.index);
      status.textContent = summary(found);
      results.replaceChildren(...groups);
    } catch {
      status.textContent = "The search index could not be loaded. Reload the page, or build the site again.";
    }
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, 120);
  });
  input.addEventListener("focus", update);
  for (const select of selects) select.addEventListener("change", update);
  for (const event of ["pointerdown", "focusin"]) {
    document.addEventListener(event, ({target}) => {
      if (!box.contains(target)) panel.hidden = true;
    });
  }
  results.addEventListener("click", ({target}) => {
    if (target.closest("a")) panel.hidden = true;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, select, textarea")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  box.addEventListener("keydown", (event) => {
    if (event.isComposing || event.target.matches("select")) return;
    const stops = [input, ...results.querySelectorAll("a, button:not([hidden])")];
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === input && !panel.hidden) {
      stops[1]?.click();
    } else if (event.key === "Escape") {
      input.focus();
      panel.hidden = true;
    }
  });
})();
