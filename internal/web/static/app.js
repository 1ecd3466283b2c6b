// Keyboard shortcuts and the live timeline. The pages do everything else without it.

/** A live timeline holds this many steps. The older ones are a reload away. */
const maxSteps = 1000;

/** @param {number} direction */
function moveInList(direction) {
  const rows = [...document.querySelectorAll("[data-rows] > *")];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  const next = rows[at < 0 ? 0 : at + direction];
  const target = next?.querySelector("summary") ?? next?.querySelector("a, button");
  if (target instanceof HTMLElement) target.focus();
}

function search() {
  const field = document.querySelector("[data-search]");
  if (field instanceof HTMLInputElement) field.select();
  else location.assign("/audit#search");
}

/** @type {Record<string, () => void>} */
const shortcuts = { "/": search, j: () => moveInList(1), k: () => moveInList(-1) };

document.addEventListener("keydown", (event) => {
  const field = event.target instanceof HTMLElement && event.target.matches("input, select, textarea");
  if (field && event.key === "Escape") event.target.blur();
  if (field || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(shortcuts, event.key)) return;
  event.preventDefault();
  shortcuts[event.key]();
});

/** @param {string} html that the server has escaped */
const parse = (html) => new DOMParser().parseFromString(html, "text/html").body;

/**
 * @param {HTMLElement} timeline
 * @param {string} html
 */
function addStep(timeline, html) {
  const step = parse(html).firstElementChild;
  if (!step || document.getElementById(step.id)) return;
  // A row can arrive after one that is newer.
  const rowOf = (/** @type {Element} */ item) => Number(item.id.slice("row-".length));
  let before = timeline.lastElementChild;
  while (before && rowOf(before) > rowOf(step)) before = before.previousElementSibling;
  if (before) before.after(step);
  else timeline.prepend(step);
  if (timeline.childElementCount > maxSteps) {
    timeline.firstElementChild?.remove();
    document.getElementById("dropped")?.removeAttribute("hidden");
  }
}

/**
 * @param {HTMLElement} timeline
 * @param {HTMLElement} now the line under it, which says what the run is doing
 */
function follow(timeline, now) {
  const events = new EventSource(timeline.dataset.events ?? "");
  /**
   * @param {string} name
   * @param {(data: string) => void} handle
   */
  const on = (name, handle) => events.addEventListener(name, (event) => handle(JSON.parse(event.data)));

  // Whoever has scrolled down to the last line stays there. It is measured once a frame, not once a step.
  let measured = false;
  const keepLastLineInView = () => {
    if (measured) return;
    measured = true;
    const watching = scrollY > 0 && now.getBoundingClientRect().top < innerHeight;
    requestAnimationFrame(() => {
      measured = false;
      if (watching) now.scrollIntoView({ block: "nearest" });
    });
  };

  on("step", (html) => {
    keepLastLineInView();
    addStep(timeline, html);
  });
  on("now", (text) => (now.textContent = text));
  on("overview", (html) => document.getElementById("overview")?.replaceChildren(...parse(html).childNodes));
  on("end", () => {
    events.close();
    now.remove();
  });
  events.addEventListener("open", () => (now.className = "now info"));
  events.addEventListener("error", () => {
    now.className = "now warn";
    now.textContent =
      events.readyState === EventSource.CLOSED ? "This page is no longer live. Reload it." : "Reconnecting…";
  });
}

const timeline = document.querySelector("[data-events]");
const now = document.getElementById("now");
if (timeline instanceof HTMLElement && now) follow(timeline, now);
document.querySelector(".keys")?.removeAttribute("hidden");
