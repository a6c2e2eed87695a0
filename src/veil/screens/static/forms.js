// A form on the screen is the server's latest, with this person's draft laid over it.

import { amend, discard, draftOf, keepsDraft } from "./drafts.js";
import { all, answer, changeTo, layField, narrow, refreshSpread, rehint, typedNumber, unanswered, write } from "./fields.js";

const fields = (within) => all(within, "[data-field]");
const changeOf = (field) => draftOf(field.closest("form")).fields[field.dataset.field];
const isSent = (field) => !field.hidden && (!field.closest("[data-edits]") || changeOf(field));

export function lay(form) {
  if (form.hasAttribute("aria-busy")) return;
  const earlier = {};
  for (const field of fields(form)) {
    const { kind, field: name } = field.dataset;
    const change = changeOf(field);
    if (kind === "choice" || kind === "choices") narrow(field, earlier);
    rehint(field, earlier);
    if (keepsDraft(form)) layField(field, change);
    if (kind === "choice" || kind === "flag") earlier[name] = JSON.stringify(answer(field));
    field.classList.toggle("touched", Boolean(change));
    if (field.dataset.base) {
      const overtaken = change && change.base !== field.querySelector("input, textarea").defaultValue;
      write(field.querySelector(".warning"), overtaken ? "This has been changed since you began. Saving keeps both changes." : "");
    }
  }
  all(form, "[data-kind=spread]").forEach(refreshSpread);
  if (form.hasAttribute("data-stepwise")) layStep(form);
  nameButton(form);
}

function nameButton(form) {
  const button = form.querySelector("[data-last]");
  if (!button) return;
  const last = form.querySelector("[data-submit]:checked")?.dataset.submit ?? button.dataset.last;
  write(button, stepOf(form) < steps(form).length - 1 ? "Next" : last);
}

// For a form that has just come onto the screen. No part of an old draft may be sent unseen.
export function resume(form) {
  lay(form);
  const touched = all(form, ".touched");
  for (const field of touched) field.closest("form details")?.setAttribute("open", "");
  form.querySelector(".resumed")?.toggleAttribute("hidden", !touched.length);
}

function touch(input) {
  const field = input.closest("[data-field]");
  if (!field) return;
  const { form } = input;
  const putBack = input.type === "radio" && input.defaultChecked && form.hasAttribute("data-edits");
  const change = putBack ? undefined : changeTo(field, input, changeOf(field));
  amend(form, { fields: { ...draftOf(form).fields, [field.dataset.field]: change } });
  clearErrors(form);
  lay(form);
}

export async function answers(form) {
  const command = JSON.parse(form.dataset.command ?? "{}");
  const put = (name, value) => {
    if (value === undefined) return;
    const path = name.split(".");
    const last = path.pop();
    const holder = path.reduce((into, key) => (into[key] ??= {}), command);
    holder[last] = value?.constructor === Object ? { ...holder[last], ...value } : value;
  };
  for (const field of fields(form).filter(isSent)) {
    put(field.dataset.field, await answer(field));
    if (field.dataset.base) put(field.dataset.base, changeOf(field)?.base ?? field.querySelector("input, textarea").defaultValue);
  }
  return command;
}

export const changesNothing = (form) => form.hasAttribute("data-edits") && !fields(form).some(isSent);

export function clearErrors(form) {
  for (const note of all(form, ".error")) note.textContent = "";
  for (const input of all(form, "[aria-invalid]")) input.removeAttribute("aria-invalid");
}

export function showError(form, { message, field: path = "" }) {
  const owns = ({ hidden, dataset }) => !hidden && (`${path}.`.startsWith(`${dataset.field}.`) || dataset.field.endsWith(`.${path}`));
  const [field] = fields(form).filter(owns).sort((a, b) => b.dataset.field.length - a.dataset.field.length);
  const note = (field ?? form).querySelector(":scope > .error");
  note.textContent = message;
  if (!field) return note.scrollIntoView({ block: "center" });
  field.closest("details")?.setAttribute("open", "");
  if (field.closest(".step")) showStep(form, steps(form).indexOf(field.closest(".step")));
  const input = field.querySelector("input:enabled, textarea");
  input?.setAttribute("aria-invalid", "true");
  input?.focus({ preventScroll: true });
  note.scrollIntoView({ block: "center" });
}

// True when the form is ready to send. Otherwise it moves on a step, or says what is missing.
function advance(form) {
  clearErrors(form);
  const at = stepOf(form);
  const last = at >= steps(form).length - 1;
  for (const field of fields(last ? form : steps(form)[at]).filter(isSent)) {
    const message = unanswered(field);
    if (message) return showError(form, { message, field: field.dataset.field });
  }
  if (last) return true;
  showStep(form, at + 1);
}

const steps = (form) => all(form, ".step");
export const stepOf = (form) => Math.min(draftOf(form).step, steps(form).length - 1);

function layStep(form) {
  const at = stepOf(form);
  steps(form).forEach((step, index) => (step.hidden = index !== at));
  form.querySelector("[data-back]").hidden = at === 0;
}

export function showStep(form, step) {
  amend(form, { step });
  layStep(form);
  nameButton(form);
  form.closest("dialog")?.scrollTo(0, 0);
  steps(form)[stepOf(form)].querySelector("input:checked, textarea, input:not([readonly]), button:enabled")?.focus();
  form.dispatchEvent(new Event("step", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => target.form && touch(target));

document.addEventListener("click", ({ target }) => {
  // Tapping what is already picked sends no `input` event, but it is a choice all the same.
  if (target.type === "radio") return touch(target);
  const button = target.closest("button");
  if (!button?.form || button.getAttribute("aria-disabled") === "true") return;
  const { form, dataset } = button;
  if (dataset.by) {
    const input = button.parentNode.querySelector("input");
    const value = (typedNumber(input) || 0) + Number(dataset.by);
    input.value = Math.min(Math.max(value, input.dataset.low), input.dataset.high);
    touch(input);
  } else if (dataset.face) {
    const field = button.closest("[data-field]");
    const input = field.querySelector("input");
    const faces = input.value.split(/[\s,]+/).filter(Boolean);
    input.value = [...(faces.length < field.dataset.total ? faces : []), dataset.face].join(" ");
    touch(input);
  } else if ("back" in dataset) {
    showStep(form, stepOf(form) - 1);
  } else if ("afresh" in dataset) {
    discard(form);
    clearErrors(form);
    resume(form);
    if (form.hasAttribute("data-stepwise")) showStep(form, 0);
    else form.querySelector("[type=submit]").focus({ preventScroll: true });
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
    lay(form);
  }
}
