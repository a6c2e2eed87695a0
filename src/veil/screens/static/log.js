// The log, the few latest lines that a phone shows beside the table, and what a screen reader hears.

import { fragment, morph } from "./morph.js";

const [log, recent, voice, tab] = ["log", "recent", "voice", "tab-log"].map((id) => document.getElementById(id));
const KEPT_LINES = 300;
const RECENT_LINES = 20;

// The log keeps to its end unless the reader has scrolled up, even as the tray changes its height.
let following = true;
let lastTop = 0;
log.addEventListener("scroll", () => {
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
  following = atEnd || (following && log.scrollTop >= lastTop);
  lastTop = log.scrollTop;
});
new ResizeObserver(() => following && showLatest()).observe(log);

export function announce(text) {
  voice.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (voice.children.length > RECENT_LINES) voice.firstChild.remove();
}

function showRecent() {
  let lines = [...log.querySelectorAll("li")].slice(-RECENT_LINES);
  // The scene on the stage already tells the story, so under it goes only what that cost or won.
  const since = lines.findLast((line) => line.matches(".story"))?.dataset.seq ?? 0;
  lines = lines.filter((line) => Number(line.dataset.seq) >= since && !line.matches(".story, .heading"));
  const copies = document.createDocumentFragment();
  copies.append(...lines.map((line) => line.cloneNode(true)));
  morph(recent, copies);
  recent.scrollTop = recent.scrollHeight;
}

export function showLatest() {
  log.scrollTop = log.scrollHeight;
  showRecent();
}

export function updateLog({ reset, html }) {
  const list = log.firstElementChild;
  const known = Number(list.lastElementChild?.dataset.seq ?? 0);
  const lines = fragment(html);
  // What was read out earlier may since have been taken back or forgotten.
  if (reset) voice.replaceChildren();
  for (const line of [...lines.children].filter((each) => each.dataset.seq > known).slice(-RECENT_LINES)) {
    announce(line.querySelector(".said").textContent);
    if (line.matches(".chat, .whisper") && document.body.dataset.pane !== "log") tab.classList.add("unread");
  }
  if (reset) morph(list, lines);
  else list.append(lines);
  while (following && list.children.length > KEPT_LINES) list.firstElementChild.remove();
  if (following) log.scrollTop = log.scrollHeight;
  showRecent();
}
