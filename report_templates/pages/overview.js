"use strict";
// The list is data, and only a page of it is ever drawn. Log text reaches the page as text nodes alone.
(() => {
  const section = document.getElementById("list");
  if (!section) return;
  const PAGE = 50;
  const rows = JSON.parse(document.getElementById("rows").textContent);
  const [form, list, count, more, nothing, applied] = ["form", "ol", "output", "#more", "#nothing", "#applied"].map(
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

  function show(wanted) {
    for (const extra of [...list.children].slice(wanted)) extra.remove();
    for (const row of matching.slice(list.children.length, wanted)) list.append(draw(row));
    const shown = list.children.length;
    const failures = matching.filter((row) => row.tone === "failed").length;
    const tell = (name, number) => count.dataset[name].replace("%1", number.toLocaleString("en"));
    const told = [tell("incidents", matching.length - failures)];
    if (failures) told.push(tell("failures", failures));
    if (shown < matching.length) told.push(tell("shown", shown));
    count.value = told.join(" · ");
    more.hidden = shown === matching.length;
    nothing.hidden = shown > 0;
  }

  // On paper there is no form to show what was left out.
  function tellFilters() {
    const text = fields.text.value.trim();
    const problem = fields.problem.value && `${fields.widen.textContent.replace("✕", "")}(${fields.problem.value})`;
    const chosen = [text && `“${text}”`, fields.tone.value && tones[fields.tone.value], kinds[fields.kind.value], problem];
    const named = chosen.filter(Boolean).join(" · ");
    applied.textContent = named ? applied.dataset.filtered.replace("%1", () => named) : applied.dataset.whole;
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
    show(PAGE);
    tellFilters();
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
    if (history.state) returnTo(history.state);
    else if (FILTERS.some((name) => asked.has(name))) section.scrollIntoView();
  }

  // The browser cannot restore a place among rows that are not drawn yet.
  function rememberPlace() {
    history.scrollRestoration = "manual";
    history.replaceState({ shown: list.children.length, top: list.getBoundingClientRect().top }, "");
  }

  function returnTo({ shown, top }) {
    show(shown);
    scrollBy(0, list.getBoundingClientRect().top - top);
    history.replaceState(null, "");
    requestAnimationFrame(() => (history.scrollRestoration = "auto"));
  }

  form.addEventListener("input", filterAndRemember);
  form.addEventListener("submit", (event) => event.preventDefault());
  fields.widen.addEventListener("click", () => {
    fields.problem.value = "";
    filterAndRemember();
  });
  more.addEventListener("click", () => show(list.children.length + PAGE));
  list.addEventListener("click", (event) => event.target.closest("a") && rememberPlace());
  addEventListener("pageshow", (event) => event.persisted && history.state && returnTo(history.state));
  addEventListener("beforeprint", () => {
    const shown = list.children.length;
    addEventListener("afterprint", () => show(shown), { once: true });
    show(matching.length);
  });
  addEventListener("hashchange", followAddress);
  followAddress();
})();
