// The page that stays. It holds the worker, so that Python starts once, and shows every other page in a frame.

const [frame, loading, bar, note, warning] = ["page", "loading", "progress", "step", "warning"].map((id) => document.getElementById(id));
const STEPS = { python: [0.75, "Starting the engine…"], engine: [0.88, "Reading the rules…"] };
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function fail(sentence) {
  bar.hidden = true;
  note.textContent = sentence;
  note.className = "error";
}

let unsavedMoves = false;
function hear({ data: { arrived, total, step, failed, refused, unsaved } }) {
  if (total) [bar.value, note.textContent] = [(0.7 * arrived) / total, `Fetching the game: ${megabytes(arrived)} of ${megabytes(total)} MB`];
  if (step) [bar.value, note.textContent] = STEPS[step];
  if (failed) fail(`The game could not start. ${failed.trim().split("\n").at(-1)} Reload the page to try again.`);
  if (refused) warning.hidden = false;
  if (unsaved !== undefined) warning.hidden = !(unsavedMoves = unsaved);
}

function start() {
  note.textContent = "Fetching the game…";
  const worker = new Worker(document.body.dataset.worker, { type: "module" });
  worker.onmessage = hear;
  worker.onerror = () => fail("The game could not start. Reload the page, or try a newer browser.");
  worker.postMessage({ manifest: JSON.parse(document.body.dataset.manifest) });
  window.veilShell = {
    worker,
    path: "/",
    // The address bar follows the frame, so that a reload comes back to the same page.
    shown(search) {
      history.replaceState(null, "", search === "?at=/" ? location.pathname : search);
      loading.hidden = true;
      frame.classList.remove("waiting");
      frame.contentWindow.focus();
    },
  };
  frame.contentWindow.location.replace(new URL(`page.html${location.search}${location.hash}`, location));
}

note.classList.remove("late");
addEventListener("beforeunload", (event) => unsavedMoves && event.preventDefault());
if (window.WebAssembly && window.DecompressionStream) start();
else fail("This browser is too old to play the game. The book still reads.");
