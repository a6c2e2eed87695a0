// The fields that hold one value. Each gives its `element`, and `read`, which is undefined when it is blank.
// `scope` holds the blueprint, and what the fields around this one know.

import "../picture.js";
import { button, changed, make, titled } from "./elements.js";

const WHOLE = /^\s*[+-]?\d{1,9}\s*$/;
const typed = (input, node) => (node.whole && WHOLE.test(input.value) ? Number(input.value) : input.value || undefined);

function text(node, value) {
  const input = make("input", { type: "text", dir: "auto", autocomplete: "off", list: node.mark && "marks" });
  input.value = value ?? "";
  return { element: input, control: input, read: () => typed(input, node) };
}

function prose(node, value) {
  const input = make("textarea", { rows: 2, dir: "auto" });
  input.value = value ?? "";
  return { element: input, control: input, read: () => input.value || undefined };
}

function lines(node, value) {
  const field = prose(node, [value ?? []].flat().join("\n"));
  field.element.rows = 8;
  // An entry may have line breaks of its own, which must outlast a form that leaves it alone.
  const opened = field.read();
  return { ...field, read: () => (field.read() === opened ? value : field.read()) };
}

const unasked = (node, value) => ({ element: "", read: () => value });

function number(node, value) {
  const input = make("input", { type: "text", inputmode: node.low >= 0 && node.low !== null && "numeric", autocomplete: "off" });
  input.value = value ?? "";
  const step = (by) => () => {
    input.value = Math.min(Math.max((Number(input.value) || 0) + by, node.low ?? -Infinity), node.high ?? Infinity);
    changed(input);
  };
  const [less, more] = [["−", -1, "Less"], ["+", 1, "More"]].map(([sign, by, label]) => button(sign, step(by), { "aria-label": label, tabindex: -1 }));
  return { element: make("span", { class: "stepper" }, less, input, more), control: input, read: () => typed(input, { whole: true }) };
}

function flag(node, value) {
  const input = make("input", { type: "checkbox", checked: Boolean(value) });
  return { element: input, control: input, read: () => input.checked };
}

// Each choice is a value and its words. A part of the entry stands for its key, which may not be settled yet.
export function choicesOf(node, scope) {
  if (node.moment) return scope.job.moments.map((each) => [each.id, each.words]);
  const named = node.among ? scope.parts(node.among).map((part) => [part, part.title()]) : (scope.job.names[node.section] ?? []);
  return [...named, ...node.choices.filter(([value]) => !named.some(([id]) => id === value))];
}

export const valueOf = (choice) => (choice?.key ? choice.key() : choice);

function choice(node, value, scope, blank) {
  const select = make("select");
  let offered = [];
  let chosen = value;
  const list = () => {
    const now = choicesOf(node, scope);
    if (blank) now.unshift([undefined, blank]);
    let place = now.findIndex(([each]) => each === chosen || valueOf(each) === chosen);
    if (place < 0 && chosen !== undefined) place = now.push([chosen, `${chosen.title?.() ?? titled(chosen)} (missing)`]) - 1;
    if (now.length !== offered.length || now.some(([, words], at) => words !== offered[at][1])) {
      select.replaceChildren(...now.map(([, words]) => new Option(words)));
    }
    offered = now;
    select.selectedIndex = Math.max(place, 0);
    chosen = now[select.selectedIndex]?.[0];
  };
  select.addEventListener("input", () => (chosen = offered[select.selectedIndex][0]));
  if (node.among) scope.whenPartsChange(list);
  else list();
  return { element: select, control: select, read: () => valueOf(chosen) };
}

function emblem(node, value) {
  const gallery = document.querySelector("#emblems");
  let chosen = value || undefined;
  const show = () => {
    const picked = [...gallery.querySelectorAll(".gallery button")].find((each) => each.value === chosen);
    opener.replaceChildren(...(picked ? [picked.firstElementChild.cloneNode(true), picked.title] : ["Choose…"]));
  };
  const opener = button("", () => {
    gallery.returnValue = "cancel";
    gallery.onclose = () => {
      if (gallery.returnValue !== "cancel") chosen = gallery.returnValue || undefined;
      show();
      changed(opener);
    };
    gallery.showModal();
  }, { class: "emblem-choice" });
  show();
  return { element: opener, control: opener, read: () => chosen };
}

function picture(node, value) {
  const element = document.querySelector("#picture-field").content.firstElementChild.cloneNode(true);
  const input = element.querySelector("input");
  input.value = value ?? "";
  return { element, control: element.querySelector("[data-pick]"), read: () => input.value || undefined };
}

const SIGNS = [["=", "is"], ["!=", "is not"], [">=", "is at least"], ["<=", "is at most"], ["and", "and"], ["or", "or"], ["not", "not"], ["+", "plus"], ["-", "minus"], ["*", "times"]];

// A condition or an amount, with every word that it may use one tap away.
function formula(node, value, scope) {
  const field = text(node, value);
  const input = field.element;
  input.setAttribute("autocapitalize", "off");
  input.spellcheck = false;
  const said = (terms) => terms.flatMap((term) => (term.choices.length ? term.choices.map((each) => [`${term.id} = ${each}`, `${term.words} is ${titled(each)}`]) : [[term.id, term.words]]));
  const list = () => {
    const moment = scope.job.moments.find((each) => each.id === scope.moment?.());
    const groups = [["At this moment", said(moment?.terms ?? [])], ["Comparing and joining", SIGNS], ["At any time", said(scope.job.terms)], ["Facts", scope.job.facts]];
    const options = (words) => words.map(([word, meaning]) => new Option(meaning, word));
    words.replaceChildren(new Option("Words…", ""), ...groups.filter(([, all]) => all.length).map(([label, all]) => make("optgroup", { label }, ...options(all))));
  };
  const insert = () => {
    const before = input.value.slice(0, input.selectionStart);
    input.setRangeText(`${/\S$/.test(before) ? " " : ""}${words.value} `, input.selectionStart, input.selectionEnd, "end");
    words.value = "";
    input.focus();
    changed(input);
  };
  const words = make("select", { "aria-label": "Words that can be used here", focus: list, pointerdown: list, change: insert }, new Option("Words…", ""));
  return { ...field, element: make("span", { class: "formula" }, input, words) };
}

export const INPUTS = { text, prose, lines, unasked, number, flag, choice, emblem, picture, formula };
