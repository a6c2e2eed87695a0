// The log, and what a screen reader hears.

import { showResults } from "./moments.js";
import { fragment, morph } from "./morph.js";

const [log, voice, tab] = ["log", "voice", "tab-log"].map((id) => document.getElementById(id));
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

export function showLatest() {
  log.scrollTop = log.scrollHeight;
  showResults();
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
  showResults([...list.children].filter((line) => line.dataset.seq > known));
}
