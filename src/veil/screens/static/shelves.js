// The notebook's list of pages, which follows what is typed above it.

import { here, request } from "./api.js";
import { fragment, morph } from "./morph.js";

export const notebookPart = async (part, asked = {}) => fragment(await request(`${here}/notebook/${part}?${new URLSearchParams(asked)}`, { method: "GET" }));

export async function seek(box) {
  const [q, shelves] = [box.value, box.parentNode.nextElementSibling];
  try {
    const found = await notebookPart("found", { q });
    if (box.value === q) morph(shelves, found);
  } catch (error) {
    shelves.textContent = error.message;
  }
}

let timer;
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-seek]")) return;
  clearTimeout(timer);
  timer = setTimeout(seek, 120, target);
});
