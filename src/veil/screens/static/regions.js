// Puts pushed regions in their places. A slot is a region inside another; a fold is a slot that is sent only while open.

import { fragment, morph } from "./morph.js";

const latest = new Map();

// Gives the ids of the folds that have just been filled for the first time since they were opened.
export function patch(regions) {
  const pending = new Set(Object.keys(regions));
  const opened = [];
  for (const id of pending) latest.set(id, regions[id]);
  function fill(region) {
    const shut = isFold(region) && !isOpen(region);
    // Morphing can make a slot anew, with nothing in it, and the server does not repeat itself.
    if (!shut && latest.has(region.id) && (pending.delete(region.id) || !region.filled)) {
      if (isFold(region) && !region.filled) opened.push(region.id);
      morph(region, fragment(latest.get(region.id)));
      region.filled = true;
    }
    region.querySelectorAll("[data-slot]").forEach(fill);
  }
  for (const id of Object.keys(regions)) {
    const region = document.getElementById(id);
    if (region) fill(region);
  }
  return opened;
}

const isFold = (region) => region.hasAttribute("data-fold");
const isOpen = (fold) => !fold.closest("details:not([open])");

// A shut fold is no longer kept current, so it is emptied: it must never reopen on stale buttons.
export function openFolds() {
  const folds = [...document.querySelectorAll("[data-fold]")];
  for (const fold of folds) {
    if (isOpen(fold)) {
      if (!fold.filled) fold.setAttribute("aria-busy", "true");
      else fold.removeAttribute("aria-busy");
      continue;
    }
    latest.delete(fold.id);
    fold.replaceChildren();
    fold.removeAttribute("aria-busy");
    fold.filled = false;
  }
  return folds.filter(isOpen).map((fold) => fold.id);
}
