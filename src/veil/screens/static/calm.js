// A GM faces few controls. Where the table itself has many, some that the palette also holds give way.
// Only the page knows what is in sight, so it does the counting.

export const wide = matchMedia("(min-width: 62rem)");
const MOST = 18;
const CONTROLS = "button, a[href], summary, input, select, textarea";
// In this order. Of the desk's own, desk.py numbers the turns.
const SPARE = ["[data-spare]", "[data-mute]", ".handling .offer:nth-child(n + 4)", ".notebook-door", ".handling .offer:nth-child(3)", ".for-stand-in ~ .for-stand-in", "[data-key=undo]"];

function isInSight(control) {
  if (!control.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || control.closest("[inert], dialog")) return false;
  const { top, bottom } = control.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

// A foe's figure and its name open the same card.
const thingOf = (control) => (control.closest(".sheet") ? control : (control.closest(".foe") ?? control));

function giveWay() {
  for (const each of document.querySelectorAll("[data-spared]")) each.removeAttribute("data-spared");
  // A phone shows one pane at a time.
  if (!wide.matches) return;
  // A line of the log shows its rules only to the pointer, which must move nothing.
  const controls = [...document.querySelectorAll(CONTROLS)].filter((each) => !each.matches(".rule, .unsay") && isInSight(each));
  const excess = new Set(controls.map(thingOf)).size - MOST;
  const idle = controls.filter((each) => each !== document.activeElement).reverse();
  idle.sort((a, b) => (a.dataset.spare ?? 0) - (b.dataset.spare ?? 0));
  const spare = SPARE.flatMap((kind) => idle.filter((each) => each.matches(kind)));
  for (const each of spare.slice(0, Math.max(excess, 0))) each.setAttribute("data-spared", "");
}

for (const event of ["veil-updated", "toggle", "resize", "load"]) addEventListener(event, giveWay, true);
