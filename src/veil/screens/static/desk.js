// The GM's page: the palette, and a character's actions brought into sight as they arrive.

import "./palette.js";

let opening = null;
const party = document.getElementById("party");

party.addEventListener("toggle", ({ target }) => (opening = target.open ? target : null), true);
new MutationObserver(() => {
  if (!opening?.querySelector("[data-fold]:not(:empty)")) return;
  opening.scrollIntoView({ block: "nearest" });
  opening = null;
}).observe(party, { childList: true, subtree: true });
