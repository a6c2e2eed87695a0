// Small helpers for building the form. Text only ever goes in as text.

export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (words, click, attributes = {}) => make("button", { type: "button", click, ...attributes }, words);

export const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

let named = 0;
export const newId = () => `field-${++named}`;

export const titled = (word) => String(word).replace(/[-_]/g, " ").replace(/^./, (first) => first.toUpperCase());

export const isTable = (value) => value?.constructor === Object;

export function same(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => same(one[key], other[key]));
}
