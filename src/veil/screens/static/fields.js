// One field of form.html: its answer, and a person's change laid over what the server sent.
// Limits come from the markup: no rule lives here.

import "./picture.js";

export const all = (within, selector) => [...within.querySelectorAll(selector)];
export const typedNumber = (input) => Number(input.value.replace(/[−–]/g, "-").trim() || NaN);

const inputs = (field) => all(field, "input, textarea");
const ticked = (field) => all(field, "input:checked").filter((input) => input.value);
export const chosen = (field) => ticked(field).map((input) => JSON.parse(input.value));

const READERS = {
  flag: (field) => field.querySelector("input").checked,
  choice: (field) => chosen(field)[0],
  choices: chosen,
  spread: (field) => Object.fromEntries(inputs(field).map((input) => [input.name, typedNumber(input)])),
  cards: (field) => chosen(field).join(" "),
  async picture(field) {
    await field.querySelector("veil-picture").uploading?.catch(() => {});
    return field.querySelector("input").value;
  },
  async file(field) {
    const [file] = field.querySelector("input").files;
    return file && { name: file.name, base64: await base64Of(file) };
  },
};

// The bytes go as they are: the browser would put "\ufffd" for what is not UTF-8, and say nothing.
const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be read; choose it again.`));
    reader.readAsDataURL(file);
  });

// A number goes as typed, so that the server can say what is wrong with it.
function readText(field) {
  const [{ value }] = inputs(field);
  return value.trim() === "" && !field.hasAttribute("data-required") ? undefined : value;
}

export const answer = (field) => (READERS[field.dataset.kind] ?? readText)(field);

export function unanswered(field) {
  const { kind, total } = field.dataset;
  if (kind === "spread") {
    const left = pointsLeft(field);
    if (left < 0) return `That is ${-left} too many. Lower ${left === -1 ? "one" : "some"} first.`;
    return left ? "Place all the points first." : "";
  }
  if (kind === "cards") return chosen(field).length === Number(total) ? "" : `Tap exactly ${total}.`;
  if (!field.hasAttribute("data-required") || kind === "flag") return "";
  if (kind === "choice") return chosen(field).length ? "" : "Choose one.";
  if (kind === "choices") return chosen(field).length ? "" : "Choose at least one.";
  return inputs(field)[0].value.trim() ? "" : "This needs an answer.";
}

// The field's entry in a draft after `input` was changed, or nothing if it is as the server sent it.
export function changeTo(field, input, earlier) {
  if (input.type === "file") return undefined;
  if (input.type === "radio") return { picked: input.value };
  if (input.type === "checkbox") {
    const ticks = { ...earlier?.ticks, [input.value]: input.checked };
    if (input.checked === input.defaultChecked) delete ticks[input.value];
    return Object.keys(ticks).length ? { ticks } : undefined;
  }
  if (inputs(field).every((each) => each.value === each.defaultValue)) return undefined;
  return { texts: inputs(field).map((each) => each.value), base: earlier?.base ?? input.defaultValue };
}

// A pick that is no longer offered leaves none: to fall back on the default would aim at someone else.
export function layField(field, { picked, ticks = {}, texts = [] } = {}) {
  inputs(field).forEach((input, at) => {
    if (input.type === "radio" || input.type === "checkbox") {
      const wanted = picked === undefined ? (ticks[input.value] ?? input.defaultChecked) : input.value === picked;
      input.checked = wanted && !input.disabled;
    } else if (input.type !== "file") {
      const text = texts[at] ?? input.defaultValue;
      if (input.value !== text) input.value = text;
    }
  });
  field.querySelector("veil-picture")?.show?.();
}

const goesWith = (when, earlier) => Object.entries(when).every(([name, values]) => values.some((value) => JSON.stringify(value) === earlier[name]));

export function rehint(field, earlier) {
  const hint = field.querySelector("[data-hints]");
  if (hint) write(hint, JSON.parse(hint.dataset.hints).find(({ when }) => goesWith(when, earlier))?.label ?? hint.dataset.hint);
}

// Offers only the choices that go with earlier answers, given as JSON by the name of their field.
export function narrow(field, earlier) {
  const picks = all(field, ".pick input").filter((input) => input.value);
  for (const input of picks) {
    input.disabled = !goesWith(JSON.parse(input.dataset.when ?? "{}"), earlier);
    input.parentNode.hidden = input.disabled;
  }
  field.hidden = picks.every((input) => input.disabled);
}

export const pointsLeft = (spread) => inputs(spread).reduce((left, input) => left - typedNumber(input), Number(spread.dataset.total));

export function refreshSpread(spread) {
  const floors = JSON.parse(spread.closest("form").querySelector("[data-floors]:checked")?.dataset.floors ?? "{}");
  const parts = inputs(spread);
  const put = (input, value) => (input.value = String(value).replace("-", "−"));
  for (const input of parts) {
    input.dataset.low = floors[input.name] ?? spread.dataset.low;
    put(input, Math.max(typedNumber(input), input.dataset.low));
  }
  // Until a person has placed any, the points that a class needs come from the highest of the rest.
  while (!spread.classList.contains("touched") && pointsLeft(spread) < 0) {
    const [highest] = parts.filter((input) => typedNumber(input) > input.dataset.low).sort((a, b) => typedNumber(b) - typedNumber(a));
    if (!highest) break;
    put(highest, typedNumber(highest) - 1);
  }
  const left = pointsLeft(spread);
  for (const input of parts) {
    const [less, more] = all(input.parentNode, "button");
    less.setAttribute("aria-disabled", typedNumber(input) <= input.dataset.low);
    more.setAttribute("aria-disabled", typedNumber(input) >= input.dataset.high || left <= 0);
  }
  write(spread.querySelector(".left"), left < 0 ? `${-left} too many` : left ? `${left} left to place` : "0 left. Lower one to raise another.");
  write(spread.querySelector(".warning"), JSON.parse(spread.dataset.notes)[parts.map(typedNumber).join()] ?? "");
}

// A screen reader repeats a live region whenever it is written to.
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
