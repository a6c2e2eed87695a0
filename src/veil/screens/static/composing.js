// The Enter that confirms a Japanese or Chinese word, and the Escape that drops one, are the input method's alone.

// Safari ends the composition before the key arrives, and marks it only by this code.
const TAKEN_BY_INPUT_METHOD = 229;

addEventListener(
  "keydown",
  (event) => {
    const composing = event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD;
    if (!composing || !["Enter", "Escape"].includes(event.key)) return;
    event.stopImmediatePropagation();
    // In a box of many lines Enter submits nothing, and some phones mark every new line like this.
    if (!(event.key === "Enter" && event.target.matches("textarea"))) event.preventDefault();
  },
  true,
);
