// A second tap falls where the first did. So a costly choice that would appear there steps aside.

const COSTLY = "button.risky:not([data-open]), button[data-confirm]";
const REACH = 16; // Pixels by which a second tap may stray.
const LINGER = 10_000;
const SHIFTS = Array.from({ length: 40 }, (_, at) => 8 * (at + 1));

let thumb = null;
const shifted = new Set();

// A click from the keyboard has no `detail`, and no place.
document.addEventListener(
  "click",
  ({ detail, clientX: x, clientY: y, timeStamp }) => {
    thumb = detail ? { x, y, timeStamp, seen: new Set() } : null;
    // What was in reach already was there to be seen, and must not dodge a deliberate tap.
    const within = document.querySelector("dialog[open]") ?? document;
    if (thumb) thumb.seen = new Set([...within.querySelectorAll(COSTLY)].filter(isUnder));
  },
  true,
);

document.addEventListener("pointermove", ({ pointerType, clientX, clientY }) => {
  if (thumb && pointerType === "mouse" && Math.hypot(clientX - thumb.x, clientY - thumb.y) > 2 * REACH) thumb = null;
});

function isUnder(button) {
  const { left, right, top, bottom, height } = button.getBoundingClientRect();
  const { x, y } = thumb;
  const near = x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH;
  // What a sheet has scrolled out of its sight lies under nothing.
  const sheet = button.closest(".sheet")?.getBoundingClientRect();
  const inSheet = !sheet || (y > sheet.top - REACH && y < sheet.bottom + REACH);
  return height > 0 && near && inSheet && !button.closest("details:not([open])");
}

// For when a move is made: its result may be laid out afresh.
export function closeGaps() {
  for (const row of shifted) row.style.marginBlock = "";
  shifted.clear();
}

export function keepClear(box) {
  if (!thumb || performance.now() - thumb.timeStamp > LINGER) return;
  const { top, bottom } = box.getBoundingClientRect();
  if (thumb.y < top - REACH || thumb.y > bottom + REACH) return;
  const inTheWay = () => [...box.querySelectorAll(COSTLY)].find((button) => !thumb.seen.has(button) && isUnder(button));
  const costly = inTheWay();
  // The one offer that touch brings up is a row to itself.
  const row = costly?.matches("[data-of]") ? costly : costly?.parentNode;
  if (!row) return;
  shifted.add(row);
  // Whether a gap above or below moves the row depends on the edge that its box is anchored to.
  for (const shift of SHIFTS) {
    for (const margins of [`0 ${shift}px`, `${shift}px 0`]) {
      row.style.marginBlock = margins;
      if (!inTheWay()) return;
    }
  }
  row.style.marginBlock = "";
}
