"use strict";
// Stepping through a session. The page holds every step already, and reads without this script.
(() => {
  const replay = document.getElementById("replay");
  const steps = [...replay.querySelectorAll(".step")];
  if (!steps.length) return;
  const [stage, lanes, overlay, cursor, controls, position, state] = [
    ".stage", ".lanes", ".overlay", ".cursor", ".controls", "output", ".state",
  ].map((selector) => replay.querySelector(selector));
  const numberOf = (inside) => Number(inside.closest(".step").id.slice("step-".length));
  const numbers = (text) => text.split(" ").filter(Boolean).map(Number);
  const causes = numbers(replay.dataset.causes);
  const starts = numbers(replay.dataset.starts);
  const turns = numbers(replay.dataset.turns ?? "");
  const failures = steps.filter((step) => step.classList.contains("failure")).map(numberOf);
  const notes = [...replay.querySelectorAll(".mind dt")];
  const facets = [...state.querySelectorAll("dl > div")].map((box) => {
    const name = box.querySelector("span").textContent;
    const changes = notes.filter((note) => note.textContent === name);
    // For each step, the step whose note holds there. Without that, the latest note holds.
    const standing = box.dataset.since && numbers(box.dataset.since);
    return { box, standing, changes: changes.map((note) => [numberOf(note), note.nextElementSibling]) };
  });
  let current = 1;

  // A move gives the step to go to, or nothing when the session has no such step.
  const after = (stops) => stops.find((stop) => stop > current) ?? stops[0];
  const moves = {
    previous: () => current - 1,
    next: () => current + 1,
    first: () => 1,
    last: () => steps.length,
    cause: () => causes[(causes.indexOf(current) + 1) % causes.length],
    turn: () => after(turns),
    previousTurn: () => turns.findLast((start) => start < current) ?? turns.at(-1),
    incident: () => after(starts),
    failure: () => after(failures),
  };
  const keys = {
    ArrowLeft: "previous", k: "previous", ArrowRight: "next", j: "next",
    g: "first", G: "last", r: "turn", R: "previousTurn", c: "cause", n: "incident", f: "failure",
  };

  function select(number) {
    steps[current - 1].removeAttribute("aria-current");
    current = Math.min(Math.max(number, 1), steps.length);
    steps[current - 1].setAttribute("aria-current", "step");
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${(100 * (current - 0.5)) / steps.length}%`);
    position.value = `${current} / ${steps.length}`;
    for (const { box, standing, changes } of facets) {
      const holds = ([step]) => (standing ? step === standing[current - 1] : step <= current);
      const [since, note] = changes.findLast(holds) ?? [];
      box.querySelector("dd").replaceChildren(...(note ? note.cloneNode(true).childNodes : ["–"]));
      box.querySelector("b").hidden = since !== current;
    }
  }

  function go(number, { scroll = true } = {}) {
    if (number === undefined) return;
    select(number);
    history.replaceState(null, "", `#step-${current}`);
    if (scroll) steps[current - 1].scrollIntoView();
  }

  function followAddress() {
    const cited = /^#step-(\d+)$/.exec(location.hash);
    if (cited) go(Number(cited[1]));
  }

  // Steps must come to rest below the picture, which stays on screen if it leaves them enough room.
  function fit() {
    const pinned = stage.offsetHeight < innerHeight * 0.55;
    stage.classList.toggle("pinned", pinned);
    replay.style.setProperty("--stage", `${pinned ? stage.offsetHeight : 0}px`);
  }

  addEventListener("keydown", (event) => {
    if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    go(moves[keys[event.key]]());
  });
  for (const button of controls.querySelectorAll("button")) {
    const move = moves[button.dataset.move];
    button.hidden = move() === undefined;
    button.addEventListener("click", () => go(move()));
  }
  lanes.addEventListener("click", (event) => {
    const { left, width } = overlay.getBoundingClientRect();
    if (event.clientX >= left && !event.target.closest("a")) go(Math.ceil((steps.length * (event.clientX - left)) / width));
  });
  replay.querySelector(".steps").addEventListener("click", (event) => {
    if (event.target.closest(".step") && !event.target.closest("a")) go(numberOf(event.target), { scroll: false });
  });
  addEventListener("hashchange", followAddress);
  addEventListener("resize", fit);

  controls.hidden = state.hidden = false;
  cursor.removeAttribute("visibility");
  replay.classList.add("live");
  fit();
  select(1);
  followAddress();
})();
