// The GM's palette. Its entries are the page's ordinary buttons and links, which a search reorders.

import { dialog, openDialog } from "./dialog.js";
import { pick, wordsOf } from "./sift.js";

const MOST_FOUND = 12;
const NEARLY = 2;

// The fewest slips (a letter added, lost, changed or swapped) that make `typed` a beginning of `word`.
function slips(typed, word) {
  const rows = [Array.from({ length: word.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= typed.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= word.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + (typed[i - 1] === word[j - 1] ? 0 : 1));
      if (i > 1 && typed[i - 1] === word[j - 2] && typed[i - 2] === word[j - 1]) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return Math.min(...rows.at(-1));
}

function distance(typed, words) {
  if (words.includes(typed)) return 0;
  const forgiven = Math.min(2, Math.floor((typed.length - 1) / 3));
  const fewest = Math.min(...words.map((word) => slips(typed, word)));
  if (fewest <= forgiven) return 3 * fewest + 0.25;
  return typed.length > 2 && words.some((word) => word.includes(typed)) ? 3 : Infinity;
}

// Lower is better. Its own label counts for more than its heading or another name for it.
function score(entry, query) {
  const costs = query.map((typed) => Math.min(distance(typed, entry.label), 1 + distance(typed, entry.around)));
  return costs.reduce((sum, cost) => sum + cost, entry.handicap);
}

function matches(entries, query) {
  const scored = query.length ? entries.filter((entry) => isNamed(entry, query)).map((entry) => [score(entry, query), entry]) : [];
  // A guess at a slip is only noise beside what was spelt right.
  const worst = Math.min(...scored.map(([cost]) => cost)) + NEARLY;
  return scored.filter(([cost]) => cost < worst).sort(([a], [b]) => a - b).slice(0, MOST_FOUND).map(([, entry]) => entry);
}

function entryOf(button) {
  const group = button.closest(".group");
  const heading = group.querySelector(".caption")?.textContent ?? "";
  const label = (button.querySelector(".words")?.firstChild ?? button).textContent;
  const around = wordsOf(`${heading} ${button.closest("[data-also]")?.dataset.also ?? ""}`);
  return { button, heading, text: label.trim(), label: wordsOf(label), around, handicap: group.matches(".sought") ? 0.5 : 0 };
}

// What a form offers to pick, such as a foe or an item, is found by its own name.
function picksOf(form) {
  const names = JSON.parse(form.button.parentNode.dataset.picks ?? "[]");
  const around = [...form.label, ...form.around];
  return names.map((name) => ({ name, form, heading: form.text, text: `${name}: ${form.text}`, label: wordsOf(name), around, handicap: 1.25 }));
}

// It takes a word of its own name, or asking for the form would list all that is in it.
const isNamed = (entry, query) => !entry.form || query.some((typed) => distance(typed, entry.label) < 1 + distance(typed, entry.around));

function pickOf({ name, form }) {
  const row = Object.assign(document.createElement("button"), { className: "offer", textContent: name, ariaHasPopup: "dialog" });
  row.onclick = () =>
    openDialog(form.button.dataset.open).then(
      () => pick(dialog, name),
      (error) => (dialog.close(), dispatchEvent(new CustomEvent("veil-trouble", { detail: error.message }))),
    );
  return row;
}

// A copy, so that a search can be cleared. A link or a custom element's button acts through its original.
function rowOf(entry) {
  const { button, heading } = entry;
  const row = button?.cloneNode(true) ?? pickOf(entry);
  row.append(Object.assign(document.createElement("small"), { className: "where", textContent: heading }));
  if (button?.closest("sound-choice")) row.onclick = () => (button.click(), dialog.close());
  return row;
}

// Takes what is typed between the shortcut and the palette's arrival. Only a real field hears every script.
const early = Object.assign(document.createElement("input"), { className: "early", ariaLabel: "Find an action" });

class Palette extends HTMLElement {
  connectedCallback() {
    this.input = this.querySelector("input");
    this.entries = [...this.querySelectorAll(".everything .group .offer")].map(entryOf).flatMap((entry) => [entry, ...picksOf(entry)]);
    this.oninput = () => this.search();
    this.onkeydown = (event) => this.steer(event);
    if (early.isConnected) this.input.value = early.value;
    this.search();
    // On a phone the keyboard would cover the list before it had been seen.
    if (early.isConnected || matchMedia("(pointer: fine)").matches) this.input.autofocus = true;
    // Closing the dialog then gives the focus back to the button.
    if (early.isConnected) document.getElementById("open-palette").focus();
  }

  search() {
    const query = wordsOf(this.input.value.slice(0, 80));
    const exact = matches(this.entries, query);
    // Little words, such as "the", may be the person's own.
    const found = exact.length ? exact : matches(this.entries, query.filter((word) => word.length > 3));
    this.querySelector(".found").replaceChildren(...found.map(rowOf));
    this.querySelector(".everything").hidden = query.length > 0;
    const verdict = found.length ? `${found.length} found. Enter: ${found[0].text}` : "Nothing by that name. Try another word, or clear this to see everything.";
    this.querySelector("[role=status]").textContent = query.length ? verdict : "";
    dialog.scrollTop = 0;
  }

  steer(event) {
    const { key, target } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const stops = [this.input, ...this.querySelectorAll(".offer")].filter((each) => each.getClientRects().length);
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) {
      // The first match is lit already, so Down goes to the second.
      const from = target === this.input && step > 0 && this.querySelector(".found > :nth-child(2)") ? 1 : stops.indexOf(target);
      stops.at((from + step) % stops.length).focus();
    } else if (key === "Enter" && target === this.input) {
      this.querySelector(".found > *")?.click();
    } else if (key === "Escape") {
      dialog.close();
    } else {
      if (key === "Backspace" || /^\S$/u.test(key)) this.input.focus();
      return;
    }
    event.preventDefault();
  }
}
customElements.define("veil-palette", Palette);

early.onblur = () => early.remove();

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "k") return;
  event.preventDefault();
  if (dialog.open && dialog.querySelector("veil-palette")) return dialog.close();
  // A form or a question that is open stays open.
  if (document.querySelector("dialog[open]")) return;
  if (!early.isConnected) document.body.append(Object.assign(early, { value: "" }));
  early.focus({ preventScroll: true });
  document.getElementById("open-palette").click();
});
