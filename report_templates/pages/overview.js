"use strict";
// The list is data, and only a page of it is ever drawn. Log text reaches the page as text nodes alone.
(() => {
  const section = document.getElementById("list");
  if (!section) return;
  const PAGE = 50;
  const rows = JSON.parse(document.getElementById("rows").textContent);
  const [form, list, count, more, nothing] = ["form", "ol", "output", "#more", "#nothing"].map(
    (selector) => section.querySelector(selector),
  );
  const fields = form.elements;
  const FILTERS = ["text", "tone", "kind", "order", "problem"];
  const names = (select) => Object.fromEntries([...select.options].map((option) => [option.value, option.text]));
  const tones = names(fields.tone);
  const kinds = { ...names(fields.kind), "": "" };
  let matching = [];

  for (const row of rows) {
    const summary = row.summary.map(([, text]) => text).join("");
    row.words = [summary, row.id, row.session, row.agent, row.time, row.kind, kinds[row.kind], row.standing].join(" ").toLowerCase();
  }

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children);
    return made;
  }

  function draw(row) {
    const tags = { code: "code", quotation: "q" };
    const title = element("a", "title", ...row.summary.map(([kind, text]) => (tags[kind] ? element(tags[kind], "", text) : text)));
    title.href = row.page;
    const facts = [row.session, row.agent, row.time, row.id].filter(Boolean).map((fact) => element("span", "", fact));
    if (row.standing) facts.unshift(element("span", "standing", row.standing));
    if (row.kind) facts.unshift(element("b", "", kinds[row.kind]));
    const badge = element("span", `badge ${row.tone}`, tones[row.tone]);
    return element("li", "", badge, element("div", "", title, element("p", "line", ...facts)));
  }

  function showMore() {
    list.append(...matching.slice(list.children.length, list.children.length + PAGE).map(draw));
    const shown = list.children.length;
    count.value = count.dataset.pattern.replace("%1", shown.toLocaleString("en")).replace("%2", matching.length.toLocaleString("en"));
    more.hidden = shown === matching.length;
    nothing.hidden = shown > 0;
  }

  function filter() {
    const words = fields.text.value.toLowerCase().split(/\s+/);
    const exact = ["tone", "kind", "problem"].map((name) => [name, fields[name].value]).filter(([, value]) => value);
    matching = rows.filter(
      (row) => exact.every(([name, value]) => row[name] === value) && words.every((word) => row.words.includes(word)),
    );
    const order = fields.order.value;
    if (order) matching.sort((a, b) => (a[order] < b[order]) - (a[order] > b[order]));
    fields.widen.hidden = !fields.problem.value;
    list.replaceChildren();
    showMore();
  }

  // The filters live in the address, so a view can be shared and survives the Back button.
  function filterAndRemember() {
    filter();
    const chosen = FILTERS.map((name) => [name, fields[name].value]).filter(([, value]) => value);
    history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
  }

  function followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    for (const name of FILTERS) fields[name].value = asked.get(name) ?? "";
    filter();
    if (FILTERS.some((name) => asked.has(name))) section.scrollIntoView();
  }

  form.addEventListener("input", filterAndRemember);
  form.addEventListener("submit", (event) => event.preventDefault());
  fields.widen.addEventListener("click", () => {
    fields.problem.value = "";
    filterAndRemember();
  });
  more.addEventListener("click", showMore);
  addEventListener("hashchange", followAddress);
  followAddress();
})();
