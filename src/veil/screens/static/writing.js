// The notebook's own page: the editor, its preview, and what can be done with a page.

import { here, request, root, send, table } from "./api.js";
import { Autosave, sendLeftovers } from "./autosave.js";
import { discard } from "./drafts.js";
import { lay, submit } from "./forms.js";
import { morph } from "./morph.js";
import { notebookPart, seek } from "./shelves.js";

const [editor, preview, status, trouble] = ["editor", "preview", "saving", "trouble"].map((id) => document.getElementById(id));
const page = new URLSearchParams(location.search).get("page") ?? "";
const boxes = () => [...editor.querySelectorAll("[name]")];
const LOOK_FOR_NEWS = 5000;

const read = () => Object.fromEntries(boxes().filter((box) => box.type !== "radio" || box.checked).map((box) => [box.name, box.value]));

// Another's words go in as the smallest change, so that the caret stays with what it was beside.
function replaceText(box, words) {
  const old = box.value;
  let [start, end] = [0, 0];
  while (start < old.length && old[start] === words[start]) start++;
  while (end < Math.min(old.length, words.length) - start && old.at(-1 - end) === words.at(-1 - end)) end++;
  if (old !== words) box.setRangeText(words.slice(start, words.length - end), start, old.length - end, "preserve");
}

function write(fields) {
  for (const box of boxes().filter((each) => each.name in fields)) {
    if (box.type === "radio") box.checked = box.value === fields[box.name];
    else replaceText(box, fields[box.name]);
  }
  editor.querySelector("veil-picture")?.show();
}

function tell(words, failed = false) {
  if (status.textContent !== words) status.textContent = words;
  status.classList.toggle("failed", failed);
}

async function fill(fold) {
  fold.lastElementChild.replaceChildren(await notebookPart(fold.dataset.fetches, { page }));
  for (const time of fold.querySelectorAll("time")) time.textContent = new Date(time.dataset.at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

async function showPreview() {
  const listed = () => [...preview.querySelectorAll(".leaflet > header, .tag, .page-deeds")].map((part) => part.textContent).join();
  const before = listed();
  morph(preview, await notebookPart("preview", { page }));
  preview.querySelectorAll("form").forEach(lay);
  document.querySelector("[data-fetches=versions]")?.removeAttribute("hidden");
  if (listed() !== before) await showList();
}

async function showList() {
  await seek(document.querySelector("[data-seek]"));
  markOpenPage();
}

function markOpenPage() {
  for (const link of document.querySelectorAll(".shelves a")) if (link.dataset.page === page) link.setAttribute("aria-current", "page");
}

const autosave = editor && new Autosave(page, { read, write, tell, saved: showPreview });

// What is on the screen is saved first, so that it is what gets shown, or kept as a version.
async function act(deed, leaves = false) {
  if (autosave && !(await autosave.save())) throw new Error("Nothing was done, as this page is not saved yet.");
  await deed();
  if (leaves) return location.assign(`${root}${here}/notebook`);
  if (autosave) await autosave.save();
  else if (page) await showPreview();
  await Promise.all([showList(), ...[...document.querySelectorAll("[data-fetches][open]")].map(fill)]);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-send], [data-drop]");
  if (!button || button.hasAttribute("aria-busy") || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  const { drop } = button.dataset;
  button.setAttribute("aria-busy", "true");
  trouble?.replaceChildren();
  try {
    await act(() => (drop ? request(`/api/tables/${table}/pictures/${drop}`, { method: "DELETE" }) : send(JSON.parse(button.dataset.send))), "leaves" in button.dataset);
  } catch (error) {
    if (trouble) trouble.textContent = error.message;
    else alert(error.message);
  } finally {
    button.removeAttribute("aria-busy");
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target, (command) => act(() => send(command).then(() => discard(event.target))));
});

for (const fold of document.querySelectorAll("[data-fetches]")) {
  fold.ontoggle = () => fold.open && fill(fold).catch((error) => (fold.lastElementChild.textContent = error.message));
}

function startEditor() {
  let box = editor.querySelector("[name=text]");
  // Unlike setting its value, this keeps the browser's own undo.
  function insert(words, from = box.selectionStart, to = box.selectionEnd) {
    box.focus();
    box.setSelectionRange(from, to);
    document.execCommand("insertText", false, words);
  }
  function style({ wrap, begin }) {
    const { value, selectionStart: from, selectionEnd: to } = box;
    if (begin) {
      const start = from ? value.lastIndexOf("\n", from - 1) + 1 : 0;
      return insert(begin + value.slice(start, to).replaceAll("\n", `\n${begin}`), start, to);
    }
    // A double click selects the space after a word too, which would spoil the marks.
    const [, before, words, after] = value.slice(from, to).match(/^(\s*)(.*?)(\s*)$/s);
    insert(before + wrap + words + wrap + after);
    box.setSelectionRange(from + before.length + wrap.length, from + before.length + wrap.length + words.length);
  }
  editor.addEventListener("focusin", ({ target }) => target.matches("textarea") && (box = target));
  editor.addEventListener("focusout", () => autosave.unsaved && autosave.save());
  editor.addEventListener("compositionstart", () => (autosave.composing = true));
  editor.addEventListener("compositionend", () => (autosave.composing = false));
  editor.addEventListener("input", ({ target }) => {
    if (target.name) return autosave.typed();
    if (!target.matches("[data-link]") || !target.value) return;
    const words = box.value.slice(box.selectionStart, box.selectionEnd);
    insert(`[[${target.value}${words && `|${words}`}]]`);
    target.value = "";
  });
  editor.querySelector(".tools").addEventListener("click", ({ target }) => target.closest("button") && style(target.closest("button").dataset));
  editor.addEventListener("keydown", (event) => {
    const deed = (event.ctrlKey || event.metaKey) && { b: () => style({ wrap: "**" }), i: () => style({ wrap: "*" }), s: () => autosave.save() }[event.key];
    if (!deed) return;
    event.preventDefault();
    deed();
  });
  autosave.isNew = !preview.children.length;
  setInterval(() => document.hidden || autosave.unsaved || autosave.save(), LOOK_FOR_NEWS);
}

markOpenPage();
if (editor) startEditor();
const left = await sendLeftovers();
if (left.pages.includes(page) && autosave) {
  const stuck = left.stuck.find(({ edits }) => edits[0].command.page === page);
  if (stuck && !autosave.unsaved) autosave.adopt(stuck);
  if (!stuck) autosave.isNew = false;
  autosave.save();
}
if (left.pages.length) showList();
