// The table page: taps go to the server as commands, and pushes come back as HTML.

import { request, root, seat, send, table } from "./api.js";
import { answers, prepare, showError, submit } from "./forms.js";
import { listen } from "./live.js";
import { announce, showLatest, updateLog } from "./log.js";
import { fragment, morph } from "./morph.js";

const byId = (id) => document.getElementById(id);
const [dialog, pane, tray] = ["dialog", "pane-table", "tray"].map(byId);
const here = `/t/${table}/${seat}`;

let toastTimer;
function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 7000);
}

function showPane(name) {
  document.body.dataset.pane = name;
  for (const tab of document.querySelectorAll("[data-show]")) {
    tab.setAttribute("aria-pressed", tab.dataset.show === name);
    if (tab.dataset.show === name) tab.classList.remove("unread");
  }
  showLatest();
  markMore();
}

// Phones hide scroll bars, so a cut-off passage or list must say that it goes on.
function markMore() {
  for (const box of [pane, tray]) {
    const last = [...box.children].findLast((each) => each.offsetHeight);
    box.classList.toggle("more", Boolean(last) && last.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom > 24);
  }
}
tray.addEventListener("toggle", ({ target }) => target.open && (tray.scrollTop = target.offsetTop), true);
for (const event of ["scroll", "toggle", "resize"]) addEventListener(event, markMore, true);

const asking = () => tray.querySelector(".question") ?? document.querySelector(".question");
const question = () => asking()?.textContent.trim() ?? "";
const landmark = () => byId("stage").querySelector("[data-landmark]")?.dataset.landmark;
const sequel = () => pane.querySelector(".sequel");
const title = document.title;

// A tap stays busy until its result is on the screen, so that the same button is not tapped again.
let shown = 0;
async function play(command) {
  const { seq } = await send(command);
  const patience = Date.now() + 3000;
  while (shown < seq && document.body.dataset.status === "live" && Date.now() < patience) await new Promise((resume) => setTimeout(resume, 15));
}

function update({ seq = shown, regions = {}, log: lines }) {
  shown = seq;
  const [asked, place, told, focused] = [question(), landmark(), sequel(), document.activeElement];
  for (const [id, html] of Object.entries(regions)) morph(byId(id), fragment(html));
  if (lines) updateLog(lines);
  if (landmark() !== place) {
    pane.scrollTop = 0;
    if (pane.querySelector("section.death")) showPane("table");
  }
  if (sequel() && sequel() !== told) pane.scrollTop += sequel().getBoundingClientRect().top - pane.getBoundingClientRect().top - 24;
  if (question() && question() !== asked) {
    announce(`Your decision: ${question()}`);
    tray.scrollTop = 0;
  }
  markMore();
  document.title = question() ? `● ${title}` : title;
  // The button that was pressed is gone, or has led to a question: take the keyboard along.
  const led = question() !== asked && focused.matches("[data-send]");
  if (!dialog.open && (led || !focused.isConnected)) {
    (asking() ?? pane).focus({ preventScroll: true });
  }
}

function showStatus(status) {
  document.body.dataset.status = status;
  byId("status").textContent = {
    live: "",
    lost: "Connection lost. Trying again…",
    gone: "This link no longer opens a seat. Ask the GM for a new one.",
  }[status];
}

// A form that is closed half filled in comes back as it was left.
const drafts = new Map();
dialog.addEventListener("input", ({ target }) => target.form && drafts.set(target.form.dataset.key, target.form));

async function openDialog(path, options = { method: "GET" }) {
  dialog.replaceChildren(fragment(await request(here + path, options)));
  const fresh = dialog.querySelector("form");
  const draft = drafts.get(fresh?.dataset.key);
  if (draft && draft.elements.length === fresh.elements.length) fresh.replaceWith(draft);
  prepare(dialog);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("[autofocus]")?.focus();
}

async function forecast(command, into) {
  into.textContent = "Playing the fight out…";
  dialog.scrollTop = dialog.scrollHeight;
  try {
    into.replaceChildren(fragment(await request(`${here}/forecast`, { body: command })));
    dialog.scrollTop = dialog.scrollHeight;
  } catch (error) {
    into.textContent = "";
    throw error;
  }
}

const TAPS = {
  send: (json) => play(JSON.parse(json)),
  show: showPane,
  open: (path) => openDialog(path),
  close: () => dialog.close(),
  async forecast(json, button) {
    if (json) await openDialog("/panels/forecast");
    await forecast(json ? JSON.parse(json) : await answers(button.form), dialog.querySelector(".forecast"));
  },
  async issue(path, button) {
    const issued = await request(`/api/tables/${table}${path}`, { body: {} });
    if (button.dataset.then) await openDialog(button.dataset.then);
    else await openDialog("/link", { body: { token: issued.token, who: button.dataset.who } });
  },
  async delete() {
    await request(`/api/tables/${table}`, { method: "DELETE" });
    location = `${root}/`;
  },
  copy(_, button) {
    button.parentNode.querySelector("input").select();
    // The clipboard API is missing on plain HTTP; this older call works everywhere.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  },
};

let tapping = false;
document.addEventListener("click", async (event) => {
  if (event.target === dialog && !dialog.querySelector("form")) return dialog.close();
  const button = event.target.closest("button");
  const kind = Object.keys(TAPS).find((each) => button && each in button.dataset);
  // The second half of a double tap would land on whatever the first half brought up.
  if (!kind || (kind === "send" && (tapping || event.detail > 1))) return;
  if (kind === "send") tapping = true;
  button.setAttribute("aria-busy", "true");
  toast("");
  try {
    await TAPS[kind](button.dataset[kind], button);
    if (kind === "send" && dialog.contains(button)) dialog.close();
  } catch (error) {
    const form = dialog.open && dialog.querySelector("form");
    if (form) showError(form, error);
    else dialog.close(), toast(error.message);
  } finally {
    if (kind === "send") tapping = false;
    button.removeAttribute("aria-busy");
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  submit(form, async (command) => {
    await play(command);
    drafts.delete(form.dataset.key);
    if (dialog.contains(form)) dialog.close();
    // Whatever was typed while the line was on its way is kept.
    if (form.id === "chat") form.elements.text.value = form.elements.text.value.replace(command.text, "");
  });
});

showLatest();
listen({ onUpdate: update, onStatus: showStatus });
