// The browser's Back puts away whatever lies over the table, the topmost first.
// Each such thing has an entry in the history. One that was closed by hand leaves its entry for the
// next, because a rewind would cancel a link that was followed meanwhile.

// Topmost last. dialog.js gives a stepwise form an entry for each of its steps.
const COVERS = ["details.about[open]", "[popover]:popover-open", "#shop-door[open]", "#dialog[open]:not(:has([data-stepwise]))"];
const covers = () => COVERS.map((each) => document.querySelector(each)).filter(Boolean);
const isStep = () => Boolean(history.state?.path);

let depth = history.state?.covers ?? 0;

function addEntries() {
  while (!isStep() && depth < covers().length) history.pushState({ covers: ++depth }, "");
}

function putAway(cover) {
  if (cover.popover) cover.hidePopover();
  else if (cover.close) cover.close();
  else cover.open = false;
}

addEventListener("popstate", () => {
  if (isStep()) return;
  const before = depth;
  depth = history.state?.covers ?? 0;
  if (depth >= before) return addEntries();
  if (covers().length) putAway(covers().at(-1));
  else history.go(-depth - 1);
});

new MutationObserver(addEntries).observe(document.body, { subtree: true, attributeFilter: ["open"] });
addEventListener("toggle", addEntries, true);
