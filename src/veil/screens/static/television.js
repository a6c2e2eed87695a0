// Nobody scrolls or taps a television: its stage shrinks until it fits, and takes no input.

const large = matchMedia("(min-width: 62rem)");
const pane = document.getElementById("pane-table");
const SMALLEST = 0.4;

function fit() {
  for (const button of document.querySelectorAll("#pane-table :is(button, summary, a), #log a")) button.inert = large.matches;
  let scale = 1;
  do {
    document.body.style.setProperty("--fit", scale);
    scale -= 0.05;
  } while (large.matches && scale >= SMALLEST && overflows());
}

// By layout alone, as a figure in flight would count towards the scroll height.
const overflows = () => [...pane.children].some((each) => each.offsetParent === pane && each.getBoundingClientRect().bottom > pane.getBoundingClientRect().bottom);

new MutationObserver(fit).observe(pane, { childList: true, characterData: true, subtree: true });
// A push puts back each attribute that the server wrote, and no other.
addEventListener("veil-updated", fit);
new ResizeObserver(fit).observe(pane);
// A picture takes its room only when it has come.
pane.addEventListener("load", fit, true);
