// Builds an entry's form from its blueprint (screens/workshop/blueprint.py), and reads it back.
// A field that holds others also gives `at(key, unfolding)`: the one inside it by that step of a path.

import { button, changed, isTable, make, newId, same, titled } from "./elements.js";
import { INPUTS, choicesOf, valueOf } from "./inputs.js";

const HOLDERS = { struct, variant, list, table, rules };
const LONG_LIST = 20;
const isPart = (node) => node.kind === "struct" || node.kind === "variant";
const isEmpty = (value) => value === undefined || value === "" || (typeof value === "object" && !Object.keys(value).length);

function build(node, value, scope, field = {}) {
  if (node.kind in HOLDERS) return HOLDERS[node.kind](node, value, scope, field);
  const blank = field.required ? (node.section || node.among) && "Choose…" : !field.default && field.default !== 0 && "None";
  return INPUTS[node.kind](node, value, scope, blank);
}

export function entryForm(job, value, fields) {
  const listeners = [];
  const tables = new Map();
  const scope = {
    job,
    tables,
    parts: (key) => tables.get(key)?.() ?? [],
    whenPartsChange: (listener) => listeners.push(listener) && queueMicrotask(listener),
  };
  const form = fields ? group(fields, value, scope) : struct(job.root, value, { ...scope, top: true }, { required: true });
  const error = make("p", { class: "error" });
  form.element.prepend(error);
  form.element.addEventListener("input", () => listeners.forEach((listener) => listener()));
  const parts = () => [...tables].flatMap(([key, rows]) => rows().map((row) => [key, row]));
  return { ...form, error, parts };
}

// The deepest field along a path.
export function fieldAt(form, path, unfolding) {
  let found = form;
  for (const key of path) {
    const inner = found.at?.(key, unfolding);
    if (!inner) break;
    found = inner;
  }
  return found;
}

function labelled(field, input) {
  const id = newId();
  const help = field.help && make("small", { id: `${id}-help` }, field.help);
  const error = make("p", { class: "error", id: `${id}-error` });
  const kind = `field is-${field.node.moment ? "moment" : field.node.kind}${input.control ? "" : " holds"}`;
  if (!input.control) return { ...input, error, element: make("fieldset", { class: kind }, make("legend", {}, field.label), help, error, input.element) };
  input.control.id = id;
  input.control.setAttribute("aria-describedby", `${id}-error${help ? ` ${id}-help` : ""}`);
  return { ...input, error, element: make("div", { class: kind }, make("label", { for: id }, field.label), input.element, help, error) };
}

const keyFor = (field, value) => (typeof value === "string" && field.node.pasted_as) || field.key;

function needsSaying(field, value) {
  if (value === undefined) return false;
  if (field.required) return true;
  if (field.default !== null) return !same(value, field.default);
  return isPart(field.node) || !isEmpty(value);
}

function group(fields, written, scope) {
  const value = isTable(written) ? written : {};
  const inputs = new Map();
  const moment = fields.find((each) => each.node.moment);
  const inside = { ...scope, top: false, ...(moment && { moment: () => inputs.get(moment.key).read() }) };
  if (scope.top) inside.personal = fields.some((each) => each.node.adding);
  const [shown, folded] = [[], []];
  for (const field of fields) {
    const start = value[field.key] ?? value[field.node.pasted_as] ?? (field.required ? field.node.start : field.default) ?? undefined;
    const input = labelled(field, build(field.node, start === "" ? undefined : start, inside, { ...field, top: scope.top }));
    inputs.set(field.key, input);
    if (field.node.kind === "unasked") continue;
    const holdsParts = scope.top && field.node.item && isPart(field.node.item);
    const isLook = scope.top && (field.key === "text" || ["emblem", "picture"].includes(field.node.kind));
    const inSentence = moment && (field.required || field.node.kind === "formula");
    const upFront = field.key in value || holdsParts || isLook || (moment ? inSentence : field.common);
    (upFront ? shown : folded).push([field, input]);
  }
  if (folded.length === 1) shown.push(folded.pop());
  // Single values come first, and what bends the rules comes last, so that a foe opens on its numbers.
  // Scores of scenes would hide whatever followed them.
  const isLong = (field) => Object.keys(value[field.key] ?? {}).length > LONG_LIST;
  const rank = ([field, input]) => (input.control ? 0 : isLong(field) ? 4 : field.node.kind === "rules" ? 3 : field.key === "triggers" ? 2 : 1);
  const laid = (rows) => [...rows].sort((a, b) => rank(a) - rank(b)).map(([, input]) => input.element);
  const hint = folded.map(([field]) => field.label.toLowerCase()).join(", ");
  const more = folded.length && make("details", { class: "more" }, make("summary", {}, `More: ${hint}`), make("div", { class: "fields" }, ...laid(folded)));
  const read = () => {
    const entries = fields.map((field) => [field, inputs.get(field.key).read()]);
    return Object.fromEntries(entries.filter(([field, now]) => needsSaying(field, now)).map(([field, now]) => [keyFor(field, now), now]));
  };
  return { element: make("div", { class: "fields" }, ...laid(shown), more), read, at: (key) => inputs.get(key) };
}

// One that may be left out, such as an item's weapon, is added and removed whole.
function struct(node, value, scope, field) {
  const fields = scope.job.structs[node.struct];
  if (field.required || field.default) return group(fields, value, scope);
  const element = make("div", { class: "stack" });
  let inner;
  const show = (start) => {
    inner = start && group(fields, start, scope);
    const words = `${inner ? "Remove" : "+ Add"} ${field.label.toLowerCase()}`;
    element.replaceChildren(...(inner ? [inner.element] : []), button(words, () => show(inner ? undefined : {}), { class: "add" }));
    changed(element);
  };
  show(value);
  return { element, read: () => inner?.read(), at: (key) => inner?.at(key) };
}

// One of several kinds, such as an effect. Changing the kind keeps the answers that both ask for.
function variant(node, value, scope) {
  const options = [...node.options].sort((a, b) => a[1].localeCompare(b[1]));
  const kind = labelled({ label: "What happens", node: { kind: "choice" } }, INPUTS.choice({ choices: options }, value?.[node.tag] ?? node.options[0][0], scope));
  const fieldsNow = () => scope.job.structs[options.find(([tag]) => tag === kind.read())?.[2]] ?? [];
  let inner = group(fieldsNow(), value, scope);
  const element = make("div", { class: "fields variant" }, kind.element, inner.element);
  kind.control.addEventListener("input", () => {
    const next = group(fieldsNow(), inner.read(), scope);
    inner.element.replaceWith(next.element);
    inner = next;
  });
  return { element, read: () => ({ [node.tag]: kind.read(), ...inner.read() }), at: (key) => (key === node.tag ? kind : inner.at(key)) };
}

// Rows that can be added, moved and removed. `adder` adds them.
function rowsOf(most, ordered) {
  const rows = [];
  const box = make("div", { class: "rows" });
  const element = make("div", { class: "stack" }, box);
  const settle = () => {
    if (element.lastChild !== box) element.lastChild.hidden = rows.length >= (most ?? Infinity);
    changed(element);
  };
  const add = (row) => {
    const raise = () => {
      const place = rows.indexOf(row);
      rows.splice(place - 1, 2, row, rows[place - 1]);
      box.insertBefore(frame, frame.previousSibling);
      settle();
    };
    const remove = () => {
      const place = rows.indexOf(row);
      rows.splice(place, 1);
      frame.remove();
      settle();
      const restore = () => {
        rows.splice(place, 0, row);
        box.insertBefore(frame, box.children[place] ?? null);
        settle();
      };
      element.dispatchEvent(new CustomEvent("removed", { bubbles: true, detail: restore }));
    };
    const tools = make("span", { class: "tools" }, ordered && button("↑", raise, { class: "bare raise", "aria-label": "Move up" }), button("×", remove, { class: "bare", "aria-label": "Remove" }));
    row.error ??= make("p", { class: "error" });
    const frame = make("div", { class: `item ${row.folds ? "folds" : ""}` }, row.element, tools, row.error);
    rows.push(row);
    box.append(frame);
    settle();
    return row;
  };
  return { rows, element, add };
}

const focusIn = (row) => row.element.querySelector("input, textarea, select")?.focus() ?? row.element.focus();

// A large part is built only once it is opened, so that an adventure of 200 scenes opens at once.
function foldedPart(node, value, scope, one, open) {
  let inner;
  const read = () => inner?.read() ?? value;
  const title = () => {
    const now = read();
    const words = [now.name, now.label, row.sentence, now.text].find((each) => typeof each === "string" && each);
    const moment = scope.job.moments.find((each) => each.id === now.when);
    const [key, named] = Object.entries(now).find(([, each]) => typeof each === "string") ?? [];
    const section = scope.job.structs[node.struct].find((field) => field.key === key)?.node.section;
    const entry = scope.job.names[section]?.find(([id]) => id === named);
    return words ?? (moment ? `When ${moment.words}…` : (entry?.[1] ?? titled(named ?? one)));
  };
  const summary = make("summary");
  const element = make("details", { class: "part-of", toggle: () => element.open && unfold(), input: () => retitle() }, summary);
  const retitle = () => (summary.textContent = title());
  const unfold = () => {
    if (!inner) element.append((inner = build(node, value, scope, { required: true })).element);
    element.open = true;
  };
  const at = (key, unfolding) => {
    if (unfolding) unfold();
    return inner?.at(key);
  };
  const row = { element, read, at, title, unfold, folds: true, say: (sentence) => ((row.sentence = sentence), retitle()) };
  if (open) unfold();
  retitle();
  return row;
}

const freshPart = (fields) => Object.fromEntries(fields.filter((each) => each.node.fresh).map((each) => [each.key, each.node.fresh]));

function rowFor(node, value, scope, field, isNew) {
  if (node.kind === "struct") {
    const start = isTable(value) ? value : isNew ? freshPart(scope.job.structs[node.struct]) : {};
    return foldedPart(node, start, scope, field.one, isNew);
  }
  const row = build(node, value ?? node.start, scope, { ...field, required: true, top: false, one: node.item ? "one" : field.one });
  row.control?.setAttribute("aria-label", titled(field.one));
  return row;
}

function adder(node, field, add) {
  const words = node.item.among ? `to ${field.label.toLowerCase()}` : node.item.kind === "variant" ? "effect" : field.one;
  return button(`+ Add ${words}`, () => focusIn(add()), { class: "add" });
}

function list(node, value, scope, field) {
  const { rows, element, add } = rowsOf(node.most, true);
  for (const each of [value ?? []].flat()) add(rowFor(node.item, each, scope, field, false));
  const addNew = () => add(rowFor(node.item, undefined, scope, field, true));
  if (field.required && !rows.length) addNew();
  element.append(adder(node, field, addNew));
  return { element, read: () => rows.map((row) => row.read() ?? ""), at: (place) => rows[place - 1], addNew };
}

const keyFrom = (name) => name.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 70).replace(/^-|-$/g, "");

function table(node, value, scope, field) {
  const written = Object.entries(isTable(value) ? value : {});
  if (node.key.kind === "choice") {
    const all = choicesOf(node.key, scope).map(([id, label]) => ({ id, label, node: node.item }));
    return picked(all, written, scope, field, node.most);
  }
  // A part keeps the key that it was saved under, so nothing that names it breaks when its name changes.
  const { rows, element, add } = rowsOf(node.most, true);
  const keyed = (row, saved) => {
    const stem = () => keyFrom(row.title?.() ?? "") || "part";
    const key = () => {
      if (saved) return saved;
      const others = rows.filter((each, at) => each !== row && (each.saved || at < rows.indexOf(row)));
      const taken = new Set(others.map((each) => each.key()));
      let free = stem();
      for (let count = 2; taken.has(free); count++) free = `${stem()}-${count}`;
      return free;
    };
    return add(Object.assign(row, { key, saved }));
  };
  for (const [key, each] of written) keyed(rowFor(node.item, each, scope, field, false), key);
  const addNew = (key) => keyed(rowFor(node.item, key && { name: titled(key) }, scope, field, true), key);
  element.append(adder(node, field, addNew));
  if (field.top) scope.tables.set(field.key, () => rows);
  const read = () => Object.fromEntries(rows.map((row) => [row.key(), row.read()]));
  return { element, read, at: (key) => rows.find((row) => row.key() === key), addNew };
}

// A value for each of some things, which are picked from a list.
function picked(all, written, scope, field, most) {
  const { rows, element, add } = rowsOf(most, false);
  const addOne = (id, value) => {
    const thing = all.find((each) => each.id === id) ?? { label: `${titled(id)} (missing)`, node: { kind: "text", whole: true } };
    const input = build(thing.node, value ?? thing.node.start, scope, { required: true, label: thing.label, one: "one" });
    return add({ ...labelled(thing, input), key: () => id });
  };
  for (const [id, value] of written) addOne(id, value);
  const pick = () => {
    const id = valueOf(all[menu.selectedIndex - 1].id);
    menu.selectedIndex = 0;
    focusIn(rows.find((row) => row.key() === id) ?? addOne(id));
  };
  const menu = make("select", { class: "add", "aria-label": `Add to ${field.label}`, change: pick }, new Option("+ Add…"), ...all.map((each) => new Option(each.label)));
  element.append(menu);
  element.classList.add("picked");
  return { element, read: () => Object.fromEntries(rows.map((row) => [row.key(), row.read() ?? ""])), at: (key) => rows.find((row) => row.key() === key) };
}

function rules(node, value, scope, field) {
  const written = isTable(value) ? value : {};
  const step = { kind: "number", low: -1000, high: 1000, start: 1 };
  const usable = scope.job.rules.filter((each) => each.id in written || ((each.personal || !scope.personal) && (each.adds || !node.adding)));
  const all = usable.map((each) => (node.adding ? { ...each, node: step } : each)).sort((a, b) => a.label.localeCompare(b.label));
  return picked(all, Object.entries(written), scope, field);
}
