// The notebook at the table: links open pages over it, and the GM chooses a voice.

import { sendLeftovers } from "./autosave.js";
import { openDialog } from "./dialog.js";
import "./shelves.js";

document.addEventListener("click", (event) => {
  event.target.closest("[data-put-away]")?.closest("article").setAttribute("hidden", "");
  const link = event.target.closest("a[data-page]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openDialog(`/notebook/panel?${new URLSearchParams({ page: link.dataset.page })}`).catch((error) => dispatchEvent(new CustomEvent("veil-trouble", { detail: error.message })));
});

// Read as each line is sent, since a push can take away the voice that was chosen.
const chat = document.getElementById("chat");
chat?.addEventListener("submit", () => {
  chat.dataset.command = JSON.stringify({ type: "say", as: chat.querySelector("[data-voice]")?.value || undefined });
});

sendLeftovers();
