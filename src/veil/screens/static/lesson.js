// The game's one big idea, told once on this browser: when it first bears on the player's decision.

const note = document.getElementById("lesson");
const key = `veil-learnt-${note?.dataset.lesson}`;

// Where storage is forbidden it could not be told only once, so it is not told.
function isNew() {
  try {
    if (localStorage.getItem(key)) return false;
    localStorage.setItem(key, "yes");
    return true;
  } catch {
    return false;
  }
}

export function teach(lines) {
  if (!note || document.hidden || !document.querySelector("#tray .question")) return;
  if (!note.parentNode.offsetHeight || !lines.some((line) => line.matches(note.dataset.after)) || !isNew()) return;
  note.hidden = false;
  document.getElementById("voice").append(note.querySelector("div p").cloneNode(true));
  const dismissed = new AbortController();
  function dismiss() {
    if (note.contains(document.activeElement)) document.querySelector("#tray .question")?.focus();
    note.hidden = true;
    dismissed.abort();
  }
  const options = { capture: true, signal: dismissed.signal };
  // The second half of a double tap was not meant for it.
  addEventListener("click", ({ detail }) => detail > 1 || dismiss(), options);
  addEventListener("keydown", ({ key }) => key === "Escape" && dismiss(), options);
}
