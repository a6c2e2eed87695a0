// The behaviour of the fields in form.html. Limits come from the markup: no rule lives here.

const all = (within, selector) => [...within.querySelectorAll(selector)];
const typedNumber = (input) => Number(input.value.replace(/[−–]/g, "-").trim() || NaN);
const chosen = (field) => all(field, "input:checked").map((input) => JSON.parse(input.value));

const READERS = {
  flag: (field) => field.querySelector("input").checked,
  choice: (field) => chosen(field)[0],
  choices: chosen,
  spread: (field) => Object.fromEntries(all(field, "input").map((input) => [input.name, typedNumber(input)])),
  cards: (field) => chosen(field).join(" "),
  async file(field) {
    const [file] = field.querySelector("input").files;
    return file && { name: file.name.slice(-80), text: await file.text() };
  },
};

// A number goes as typed, so that the server can say what is wrong with it.
const readText = (field) => {
  const { value } = field.querySelector("input, textarea");
  return value.trim() === "" && !field.hasAttribute("data-required") ? undefined : value;
};

export async function answers(form) {
  const command = JSON.parse(form.dataset.command ?? "{}");
  for (const field of all(form, "[data-field]")) {
    const value = await (READERS[field.dataset.kind] ?? readText)(field);
    if (value === undefined) continue;
    const path = field.dataset.field.split(".");
    const last = path.pop();
    const holder = path.reduce((into, key) => (into[key] ??= {}), command);
    holder[last] = value?.constructor === Object ? { ...holder[last], ...value } : value;
  }
  return command;
}

export function clearErrors(form) {
  for (const note of all(form, ".error")) note.textContent = "";
  for (const input of all(form, "[aria-invalid]")) input.removeAttribute("aria-invalid");
}

export function showError(form, { message, field: path = "" }) {
  const owns = ({ dataset }) => `${path}.`.startsWith(`${dataset.field}.`) || dataset.field.endsWith(`.${path}`);
  const [field] = all(form, "[data-field]").filter(owns).sort((a, b) => b.dataset.field.length - a.dataset.field.length);
  const note = (field ?? form).querySelector(":scope > .error");
  note.textContent = message;
  if (!field) return note.scrollIntoView({ block: "center" });
  field.closest("details")?.setAttribute("open", "");
  if (form.hasAttribute("data-stepwise")) showStep(form, steps(form).findIndex((step) => step.contains(field)));
  const input = field.querySelector("input, textarea");
  input?.setAttribute("aria-invalid", "true");
  input?.focus({ preventScroll: true });
  note.scrollIntoView({ block: "center" });
}

function unanswered(field) {
  const { kind, total } = field.dataset;
  if (kind === "spread") return pointsLeft(field) ? "Place all the points first." : "";
  if (kind === "cards") return chosen(field).length === Number(total) ? "" : `Tap exactly ${total}.`;
  if (!field.hasAttribute("data-required") || kind === "flag" || kind === "choices") return "";
  if (kind === "choice") return chosen(field).length ? "" : "Choose one.";
  return field.querySelector("input, textarea").value.trim() ? "" : "This needs an answer.";
}

// True when the form is ready to send. Otherwise it moves on a step, or says what is missing.
export function advance(form) {
  clearErrors(form);
  const stepwise = form.hasAttribute("data-stepwise");
  const at = steps(form).findIndex((step) => !step.hidden);
  for (const field of all(stepwise ? steps(form)[at] : form, "[data-field]")) {
    const message = unanswered(field);
    if (message) return showError(form, { message, field: field.dataset.field });
  }
  if (!stepwise || at === steps(form).length - 1) return true;
  showStep(form, at + 1);
}

const steps = (form) => all(form, ".step");

function showStep(form, at) {
  const last = at === steps(form).length - 1;
  steps(form).forEach((step, index) => (step.hidden = index !== at));
  form.querySelector("[data-back]").hidden = at === 0;
  const next = form.querySelector("[type=submit]");
  next.textContent = last ? next.dataset.last : "Next";
  form.closest("dialog")?.scrollTo(0, 0);
  steps(form)[at].querySelector("input:checked, textarea, input:not([readonly]), button:enabled")?.focus();
}

const pointsLeft = (spread) => all(spread, "input").reduce((left, input) => left - typedNumber(input), Number(spread.dataset.total));

function refreshSpread(spread) {
  const floors = JSON.parse(spread.closest("form").querySelector("[data-floors]:checked")?.dataset.floors ?? "{}");
  const inputs = all(spread, "input");
  for (const input of inputs) {
    input.dataset.low = floors[input.name] ?? spread.dataset.low;
    input.value = String(Math.max(typedNumber(input), input.dataset.low)).replace("-", "−");
  }
  const left = pointsLeft(spread);
  for (const input of inputs) {
    const [less, more] = all(input.parentNode, "button");
    less.setAttribute("aria-disabled", typedNumber(input) <= input.dataset.low);
    more.setAttribute("aria-disabled", typedNumber(input) >= input.dataset.high || left <= 0);
  }
  spread.querySelector(".left").textContent = left < 0 ? `${-left} too many` : left ? `${left} left to place` : "0 left. Lower one to raise another.";
  spread.querySelector(".warning").textContent = JSON.parse(spread.dataset.notes)[inputs.map(typedNumber).join()] ?? "";
}

export function prepare(within) {
  all(within, "[data-kind=spread]").forEach(refreshSpread);
}

document.addEventListener("change", ({ target }) => target.form && prepare(target.form));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button?.form || button.getAttribute("aria-disabled") === "true") return;
  const { form, dataset } = button;
  if (dataset.by) {
    const input = button.parentNode.querySelector("input");
    const value = (typedNumber(input) || 0) + Number(dataset.by);
    input.value = Math.min(Math.max(value, input.dataset.low), input.dataset.high);
    clearErrors(form);
    prepare(form);
  } else if (dataset.face) {
    const field = button.closest("[data-field]");
    const input = field.querySelector("input");
    const faces = input.value.split(/[\s,]+/).filter(Boolean);
    input.value = [...(faces.length < field.dataset.total ? faces : []), dataset.face].join(" ");
  } else if ("back" in dataset) {
    showStep(form, steps(form).findIndex((step) => !step.hidden) - 1);
  }
});

// Runs `act` on the form's answers, once at a time, and puts a refusal beside its field.
export async function submit(form, act) {
  if (form.hasAttribute("aria-busy") || !advance(form)) return;
  form.setAttribute("aria-busy", "true");
  try {
    await act(await answers(form));
  } catch (error) {
    showError(form, error);
  } finally {
    form.removeAttribute("aria-busy");
  }
}
