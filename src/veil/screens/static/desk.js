// The GM's page: the palette, and the card of whoever was tapped.

import { wide } from "./calm.js";
import "./palette.js";

document.addEventListener("click", ({ target }) => {
  const card = target.closest("[data-shut]")?.closest("details");
  if (!card) return;
  card.open = false;
  card.querySelector("summary").focus();
});

// On a laptop the sums are in the log, beside the result.
wide.onchange = () => (document.getElementById("latest").inert = wide.matches);
wide.onchange();
