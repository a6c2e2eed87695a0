// The table page: taps go to the server as commands, and pushes come back as HTML.

import { here, request, root, send, table } from "./api.js";
import "./back.js";
import { askForLine, confirmed, dialog, followTable, openDialog } from "./dialog.js";
import { discard } from "./drafts.js";
import { answers, changesNothing, clearErrors, lay, resume, showError, submit } from "./forms.js";
import { listen } from "./live.js";
import { announce, showLatest, updateLog } from "./log.js";
import { fragment } from "./morph.js";
import { notePlaces } from "./motion.js";
import { openFolds, patch } from "./regions.js";
import { chime } from "./sound.js";
import { closeGaps, keepClear } from "./thumb.js";
import { letGo, showTouch, touch } from "./touch.js";
import "./tunnel.js";

const byId = (id) => document.getElementById(id);
const [pane, tray, chat] = ["pane-table", "tray", "chat"].map(byId);

let toastTimer;
function toast(text, mild = false) {
  byId("toast").classList.toggle("mild", mild);
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), mild ? 3500 : 7000);
}

addEventListener("veil-trouble", ({ detail }) => toast(detail));
addEventListener("veil-news", ({ detail }) => toast(detail, true));

function showPane(name) {
  document.body.dataset.pane = name;
  if (chat) clearErrors(chat);
  for (const tab of document.querySelectorAll("[data-show]")) {
    tab.setAttribute("aria-pressed", tab.dataset.show === name);
    if (tab.dataset.show === name) tab.classList.remove("unread");
  }
  showLatest();
  markMore();
}

// A tablet that is turned on its side shows every pane, laid out as for the table's tab.
matchMedia("(min-width: 62rem)").onchange = ({ matches }) => matches && showPane("table");

// Phones hide scroll bars, so a cut-off passage or list must say that it goes on.
function markMore() {
  for (const box of [pane, tray]) {
    const last = [...box.children].findLast((each) => each.offsetHeight && each.offsetParent === box);
    box.classList.toggle("more", Boolean(last) && last.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom > 24);
  }
}
function unfolded({ target }) {
  if (target.open) tray.scrollTop = target.offsetTop;
  keepClear(tray);
}
tray.addEventListener("toggle", unfolded, true);
dialog.addEventListener("close", () => keepClear(tray));
for (const event of ["scroll", "toggle", "resize"]) addEventListener(event, markMore, true);

const asking = () => tray.querySelector(".question") ?? document.querySelector(".question");
const question = () => asking()?.textContent.trim() ?? "";
const landmark = () => byId("stage").querySelector("[data-landmark]")?.dataset.landmark;
const sequel = () => pane.querySelector(".sequel");
const title = document.title;

// The hand follows whoever must act or, between times, whoever last did.
let lastActor;
function showGlance() {
  const glances = [...document.querySelectorAll(".glance")];
  const acting = glances.filter((each) => each.hasAttribute("data-acting"));
  const likely = acting.length ? acting : glances;
  const chosen = likely.find((each) => each.dataset.name === lastActor) ?? likely[0];
  for (const each of glances) each.hidden = each !== chosen;
}

// A draft in the tray answers one question, and goes with it.
function layTray(before) {
  const forms = [...tray.querySelectorAll("form")];
  for (const old of before) {
    const goesOn = forms.some((form) => form.dataset.key === old.dataset.key);
    if (!goesOn || (moving && !old.isConnected)) discard(old);
  }
  for (const form of forms) (before.includes(form) ? lay : resume)(form);
}

// A tap stays busy until its result is on the screen, so that the same button is not tapped again.
let shown = 0;
let moving = false;
async function play(command) {
  if (chat) clearErrors(chat);
  lastActor = command.character || lastActor;
  moving = true;
  try {
    const { seq } = await send(command);
    const patience = Date.now() + 3000;
    while (shown < seq && document.body.dataset.status === "live" && Date.now() < patience) await new Promise((wake) => setTimeout(wake, 15));
  } finally {
    moving = false;
    showGlance();
  }
}

function update({ seq = shown, regions = {}, log: lines }) {
  if (seq !== shown) followTable();
  shown = seq;
  const forms = [...tray.querySelectorAll("form")];
  const [asked, place, told, focused] = [question(), landmark(), sequel(), document.activeElement];
  if (lines?.html) notePlaces();
  const filled = patch(regions);
  connection.unfold(openFolds());
  layTray(forms);
  showTouch();
  showGlance();
  if (lines) updateLog(lines);
  if (landmark() !== place) {
    pane.scrollTop = 0;
    if (pane.querySelector("[data-urgent]")) showPane("table");
  }
  if (sequel() && sequel() !== told) pane.scrollTop += sequel().getBoundingClientRect().top - pane.getBoundingClientRect().top - 24;
  for (const id of filled) if (tray.contains(byId(id))) unfolded({ target: byId(id).closest("details") });
  if (question() && question() !== asked) {
    announce(`Your decision: ${question()}`);
    // Someone who has just moved, or is being asked already, is looking.
    if (document.hidden || !(moving || asked)) chime();
    tray.scrollTop = 0;
  }
  if (moving) closeGaps();
  [tray, pane, byId("pane-party")].forEach(keepClear);
  dispatchEvent(new Event("veil-updated"));
  markMore();
  document.title = question() ? `● ${title}` : title;
  // The button that was pressed is gone, or has led to a question: take the keyboard along.
  const led = question() !== asked && focused.matches("[data-send]");
  if (!dialog.open && (led || !focused.isConnected)) {
    (asking() ?? pane).focus({ preventScroll: true });
  }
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
  send: (json) => play(JSON.parse(json)).then(letGo),
  show: showPane,
  touch(thing, button) {
    closeGaps();
    announce(touch(thing, button) ?? "");
  },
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
  const button = event.target.closest("button");
  const kind = Object.keys(TAPS).find((each) => button && each in button.dataset);
  // The second half of a double tap would land on whatever the first half brought up.
  if (!kind || (kind === "send" && event.detail > 1)) return;
  // A tap that sets off a long run is busy until the run ends, and Stop must work meanwhile.
  if (kind === "send" && tapping && !button.closest(".way-on")) return;
  const { asks, confirm, deed = button.textContent } = button.dataset;
  if (confirm && !(await confirmed(confirm, deed))) return;
  if (asks) return askForLine(button.dataset.send, JSON.parse(asks), deed);
  if (kind === "send") tapping = true;
  button.setAttribute("aria-busy", "true");
  toast("");
  const before = shown;
  try {
    await TAPS[kind](button.dataset[kind], button);
    if (kind === "send" && dialog.contains(button)) dialog.close();
  } catch (error) {
    const form = dialog.open && dialog.querySelector("form");
    if (form) showError(form, error);
    // To be beaten to a move by a friend is no mistake.
    else dialog.close(), toast(error.message, error.status === 400 && shown > before);
  } finally {
    if (kind === "send") tapping = false;
    button.removeAttribute("aria-busy");
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form === chat && !chat.elements.text.value.trim()) return clearErrors(chat);
  submit(form, async (command) => {
    if (!changesNothing(form)) await play(command);
    discard(form);
    if (dialog.contains(form)) dialog.close();
    // Whatever was typed while the line was on its way is kept.
    if (form === chat) form.elements.text.value = form.elements.text.value.replace(command.text, "");
  }).then(followTable);
});

tray.querySelectorAll("form").forEach(resume);
showGlance();
showTouch();
showLatest();
const connection = listen({ onUpdate: update });
addEventListener("toggle", () => connection.unfold(openFolds()), true);
