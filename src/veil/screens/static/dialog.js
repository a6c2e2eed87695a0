// What opens over the table: panels, forms that follow the table, and "are you sure?".

import { here, request } from "./api.js";
import { lay, resume, showStep, stepOf } from "./forms.js";
import { fragment, morph } from "./morph.js";
import { keepClear } from "./thumb.js";

export const dialog = document.getElementById("dialog");

let shownPath = "";
const openForm = () => (dialog.open ? dialog.querySelector("form[data-key]") : null);
const stepwiseForm = () => (dialog.open ? dialog.querySelector("form[data-stepwise]") : null);

function show(content) {
  dialog.replaceChildren(content);
  if (!dialog.open) dialog.showModal();
  dialog.querySelectorAll("form").forEach(resume);
  dialog.querySelector("[autofocus]")?.focus();
  // With a keyboard at hand, an amount is typed at once. On a phone the keys would cover its buttons.
  const amount = matchMedia("(pointer: fine)").matches && dialog.querySelector("form > .field:not(.field ~ *) .stepper input:not([readonly])");
  if (amount) amount.focus(), amount.select();
  const stepwise = stepwiseForm();
  // Android's Back button would close the dialog, and never reach the history.
  dialog.setAttribute("closedby", stepwise ? "none" : "closerequest");
  if (stepwise && stepOf(stepwise) > 0) showStep(stepwise, stepOf(stepwise));
  matchHistory();
  keepClear(dialog);
}

export async function openDialog(path, options = { method: "GET" }) {
  const content = fragment(await request(here + path, options));
  shownPath = path;
  show(content);
}

// Brings an open form up to date. Pushes that come meanwhile share one more request.
let fetching = false;
let behind = false;
export async function followTable() {
  behind = true;
  if (fetching) return;
  fetching = true;
  while (behind && openForm() && !openForm().hasAttribute("aria-busy")) {
    behind = false;
    await refresh(openForm());
  }
  fetching = false;
}

async function refresh(form) {
  const note = form.querySelector(".moved-on");
  try {
    const fresh = fragment(await request(here + shownPath, { method: "GET" }));
    if (form !== openForm() || form.hasAttribute("aria-busy")) return;
    morph(dialog, fresh);
    note.textContent = "";
    lay(openForm());
  } catch (error) {
    if (error.settled) note.textContent = error.message;
  }
}

// An option that needs one line of words becomes a form of one field.
export function askForLine(command, { name, label, hint = "", choices = [] }, title) {
  const panel = document.getElementById("asking").content.cloneNode(true);
  for (const [part, text] of Object.entries({ h2: title, label, small: hint })) panel.querySelector(part).textContent = text;
  panel.querySelector("form").dataset.command = command;
  panel.querySelector(".field").dataset.field = name;
  for (const choice of choices) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "offer", textContent: choice.label });
    button.dataset.send = JSON.stringify({ ...JSON.parse(command), [name]: choice.value });
    panel.querySelector(".ready-answers").append(button);
  }
  show(panel);
}

// Whether the person agrees to the sentence. Either way, what was open before comes back.
export async function confirmed(sentence, deed) {
  const before = dialog.open ? [...dialog.childNodes] : [];
  const panel = document.getElementById("confirm").content.cloneNode(true);
  const [yes, no] = panel.querySelectorAll("button");
  panel.querySelector("p").textContent = sentence;
  yes.textContent = deed;
  show(panel);
  const agreed = await new Promise((resolve) => {
    yes.onclick = ({ detail }) => detail < 2 && resolve(true);
    no.onclick = ({ detail }) => detail < 2 && resolve(false);
    dialog.onclose = () => dialog.open || resolve(false);
  });
  if (before.length && dialog.open) dialog.replaceChildren(...before);
  else dialog.close();
  return agreed;
}

// Each step of a stepwise form is an entry in the browser's history, so that Back is one step.
let rewinding = false;
function matchHistory() {
  if (rewinding) return;
  const wanted = stepwiseForm() ? stepOf(stepwiseForm()) : -1;
  const at = history.state?.step ?? -1;
  for (let step = at + 1; step <= wanted; step++) history.pushState({ path: shownPath, step }, "");
  rewinding = wanted < at;
  if (rewinding) history.go(wanted - at);
}

async function obeyHistory() {
  const { path, step } = history.state ?? {};
  if (!path) return stepwiseForm() && dialog.close();
  if (stepwiseForm()) return showStep(stepwiseForm(), step);
  await openDialog(path).catch(matchHistory);
}

addEventListener("popstate", () => {
  if (!rewinding) return obeyHistory();
  rewinding = false;
  matchHistory();
});
dialog.addEventListener("step", matchHistory);
dialog.addEventListener("close", matchHistory);
document.addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && stepwiseForm() && dialog.close());
dialog.addEventListener("click", ({ target }) => target === dialog && !dialog.querySelector("form") && dialog.close());
obeyHistory();
