"use strict";
// The table of all rows: search, filters and paging. Text reaches the page
// only as text nodes, never as markup.
(() => {
  const PAGE = 50;
  const PRINTED = 2000;
  const byId = (id) => document.getElementById(id);
  const { rows, phrases } = JSON.parse(byId("data").textContent);
  byId("data").remove();

  const form = byId("filters");
  const facets = [...form.querySelectorAll("[data-facet]")];
  const labels = new Map(facets.flatMap((s) => [...s.options].map((o) => [o.value, o.text])));
  let matches = rows;
  let first = 0;

  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const searchable = (row) => (row.folded ??= fold(`${row.id} ${row.text.join("")} ${row.note ?? ""}`));
  const tagsOf = (row, prefix) => row.tags.map((i) => phrases[i]).filter((tag) => tag.startsWith(prefix));

  function element(name, className, ...children) {
    const node = document.createElement(name);
    if (className) node.className = className;
    node.append(...children);
    return node;
  }

  function requirement(row) {
    const text = row.text.map((piece, i) => (i % 2 ? element("mark", "", piece) : piece));
    if (!row.fields) return [element("p", "text", ...text), element("p", "quiet", row.note ?? "")];
    const fields = row.fields.flatMap(([name, ...values]) => [
      element("dt", "", phrases[name]),
      ...values.map((value) => element("dd", "", phrases[value])),
    ]);
    return [element("details", "", element("summary", "text", ...text), element("dl", "", ...fields))];
  }

  function tableRow(row) {
    const named = (prefix) => tagsOf(row, prefix).map((tag) => labels.get(tag)).join(" · ");
    const band = row.score < 70 ? "low" : row.score === 100 ? "full" : "";
    const [tier] = tagsOf(row, "tier:");
    return element("tr", "",
      element("td", "ref", row.id),
      element("td", "", ...requirement(row)),
      element("td", "", named("type:"), element("small", "", named("quality:"))),
      element("td", "", row.score === undefined ? "" : element("b", `score ${band}`, row.score)),
      element("td", "", element("span", `pill ${tier.slice("tier:".length)}`, labels.get(tier))));
  }

  function draw(from = first, size = PAGE) {
    const shown = matches.slice(from, from + size);
    byId("body").replaceChildren(...shown.map(tableRow));
    const count = byId("count");
    const values = { from: from + 1, to: from + shown.length, count: matches.length };
    count.textContent = (shown.length ? count.dataset.some : count.dataset.none)
      .replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString("en"));
    byId("previous").disabled = from === 0;
    byId("next").disabled = from + size >= matches.length;
  }

  // Puts the rows of each group side by side.
  function byGroup(found, prefix) {
    const number = (row) => Number(tagsOf(row, prefix)[0].slice(prefix.length));
    return found.map((row) => [number(row), row]).sort((a, b) => a[0] - b[0]).map(([, row]) => row);
  }

  function filter() {
    const terms = fold(byId("search").value).split(/\s+/).filter(Boolean);
    const tags = facets.filter((s) => s.value).map((s) => phrases.indexOf(s.value));
    matches = rows.filter((row) =>
      tags.every((tag) => row.tags.includes(tag)) && terms.every((term) => searchable(row).includes(term)));
    const show = byId("show").value;
    if (byId("order").value) matches.sort((a, b) => (a.score ?? 101) - (b.score ?? 101));
    else if (show === "show:conflict" || show === "show:duplicate") matches = byGroup(matches, `${show}:`);
    draw((first = 0));
  }

  function turn(pages) {
    draw((first += pages * PAGE));
    byId("rows").scrollIntoView();
  }

  // A link with a tag shows the rows that have it, and only those.
  function follow(event) {
    const { tag, label } = event.target.closest("[data-tag]")?.dataset ?? {};
    if (!tag) return;
    form.reset();
    const select = facets.find((s) => tag.startsWith(`${s.dataset.facet}:`));
    if (!labels.has(tag)) {
      labels.set(tag, label);
      select.add(new Option(label, tag));
    }
    select.value = tag;
    if (tag === "show:faulty") byId("order").value = "score";
    filter();
  }

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  // A form reports a reset before it clears its fields, so clear them here first.
  form.querySelector("[type=reset]").addEventListener("click", () => { form.reset(); filter(); });
  byId("previous").addEventListener("click", () => turn(-1));
  byId("next").addEventListener("click", () => turn(1));
  document.addEventListener("click", follow);

  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll("#outline details:not([open])")];
    for (const chapter of folded) chapter.open = true;
    draw(0, PRINTED);
  });
  addEventListener("afterprint", () => {
    for (const chapter of folded) chapter.open = false;
    draw();
  });
  filter();
})();
