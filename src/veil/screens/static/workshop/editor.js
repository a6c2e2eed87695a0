// The page of one entry: its form, its live card, its mistakes, and what is typed but not yet saved.

import { here, request, requestOnce, root, send, table } from "../api.js";
import { button, make, same } from "./elements.js";
import { entryForm, fieldAt } from "./form.js";

const PAUSE = 200;
const RETRY = 3000;
const byId = (id) => document.getElementById(id);
const bench = byId("bench");
const job = JSON.parse(bench.dataset.job);
const query = new URLSearchParams(location.search);
const { section, id } = job;

// A tab's own draft comes first. The shared one outlasts a closed tab. Either store may be forbidden or full.
const PLACE = `workshop ${JSON.stringify([table, section, id, query.get("copy"), query.get("version")])}`;
const stores = (act) => ["sessionStorage", "localStorage"].map((name) => {
  try {
    return act(window[name]);
  } catch {
    return undefined;
  }
});
const draft = stores((store) => JSON.parse(store.getItem(PLACE))).find(Boolean);
const base = draft ? draft.base : job.base;
let kept = draft && JSON.stringify(draft);
const forget = () => stores((store) => store.getItem(PLACE) === kept && store.removeItem(PLACE));

const form = entryForm(job, draft?.entry ?? job.entry);
const use = job.use && entryForm(job, {}, job.use.fields);
const opened = form.read();
let [marked, part, tried, asked, timer, leaving] = [[], [], false, 0, 0, false];

function tell(words, ...more) {
  byId("news").replaceChildren(words, ...more);
}

// What is still blank is no mistake until a save has been tried.
function mark(problems, unfolding) {
  for (const field of marked) {
    field.error.textContent = "";
    field.control?.removeAttribute("aria-invalid");
  }
  marked = [];
  for (const { path, cause } of problems) {
    const field = fieldAt(form, path, unfolding);
    if (!tried && field.control && field.read() === undefined) continue;
    field.error.textContent = `${field.error.textContent}\n${cause}`.trim();
    field.control?.setAttribute("aria-invalid", "true");
    marked.push(field);
  }
}

function reveal(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  element.scrollIntoView({ block: "center" });
}

async function preview() {
  const mine = ++asked;
  try {
    const found = await request(`${here}/workshop/preview`, { body: { section, id, part, entry: form.read() } });
    if (mine !== asked) return;
    if (found.card) byId("proof").innerHTML = found.card;
    byId("proof").classList.toggle("stale", !found.card);
    mark(found.problems, false);
    for (const [path, sentence] of found.sentences) {
      const rows = fieldAt(form, path.slice(0, -1), false);
      if (rows.addNew) rows.at(path.at(-1))?.say(sentence);
    }
    if (!found.problems.length) byId("keep").hidden = true;
    if (bench.dataset.offline || (tried && !found.problems.length && !leaving)) tell("Not saved yet.");
    delete bench.dataset.offline;
  } catch (error) {
    if (mine !== asked) return;
    if (error.settled) return tell(error.message);
    bench.dataset.offline = "true";
    tell("No connection. What you type is kept in this browser, and is not saved yet.");
    timer = setTimeout(preview, RETRY);
  }
}

function soon() {
  clearTimeout(timer);
  timer = setTimeout(preview, PAUSE);
}

function edited() {
  const entry = form.read();
  if (!draft && same(entry, opened)) forget();
  else {
    kept = JSON.stringify({ base, entry });
    const safe = stores((store) => store.setItem(PLACE, kept) ?? true).includes(true);
    if (!bench.dataset.offline) tell(safe ? "Not saved yet." : "Not saved yet, and this browser cannot keep it.");
  }
  soon();
}

// `after` gives the address to go on to.
async function write(fields, after) {
  if (leaving) return;
  leaving = true;
  bench.setAttribute("aria-busy", "true");
  try {
    const saved = await requestOnce(`${here}/workshop/save`, { body: { section, id, ...fields } });
    if (!saved.problems.length) {
      forget();
      return location.assign(root + (await after(saved.id)));
    }
    [tried, asked] = [true, asked + 1];
    clearTimeout(timer);
    mark(saved.problems, true);
    reveal(marked[0].error);
    marked[0].control?.focus({ preventScroll: true });
    byId("keep").hidden = false;
    tell(`Not saved: ${saved.problems.length === 1 ? "one thing needs" : `${saved.problems.length} things need`} mending.`);
  } catch (error) {
    tell(error.message);
  }
  leaving = false;
  bench.removeAttribute("aria-busy");
}

const entryPage = (saved) => `${here}/workshop/entry?${new URLSearchParams({ section, id: saved })}`;
const shelf = () => `${here}/workshop?section=${section}`;
const save = (more, after) => write({ entry: form.read(), base, ...more }, after);
// Once saved, these have a roll, a forecast or a map on their own page.
const TRIED_OUT = ["tables", "encounters", "adventures", "journeys"];
const onward = (saved) => (query.has("part") || TRIED_OUT.includes(section) ? entryPage(saved) : shelf());

// The entry is saved by now, so a refusal is told on its own page, where trying again makes no second one.
async function putInPlay(saved) {
  try {
    await send({ ...job.use.command, ...use.read(), [job.use.naming]: saved });
    return here;
  } catch (error) {
    stores((store) => store === sessionStorage && store.setItem("workshop news", `It is saved, but not in play. ${error.message}`));
    return entryPage(saved);
  }
}

byId("fields").append(form.element, make("datalist", { id: "marks" }, ...job.facts.map(([fact]) => new Option(fact))));
byId("use")?.append(use.element);
byId("resumed").hidden = !draft;
for (const time of document.querySelectorAll("time[data-at]")) {
  time.textContent = new Date(1000 * time.dataset.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

byId("fields").addEventListener("input", edited);
byId("fields").addEventListener("removed", ({ detail: restore }) => tell("Removed. ", button("Put it back", restore, { class: "bare" })));
byId("fields").addEventListener("focusin", ({ target }) => {
  const within = form.parts().find(([, row]) => row.element.contains(target));
  const now = within ? [within[0], within[1].key()] : [];
  if (!same(now, part)) soon();
  part = now;
});
// Enter in a field, which may only be confirming a composed word, saves nothing.
bench.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && event.target.matches("input") && event.preventDefault());
bench.addEventListener("submit", (event) => event.preventDefault());
byId("save").addEventListener("click", () => save({}, onward));
byId("keep").addEventListener("click", () => save({ unfinished: true }, onward));
byId("save-and-use")?.addEventListener("click", () => save({}, putInPlay));
byId("delete")?.addEventListener("click", () => write({ delete: true }, shelf));
byId("discard").addEventListener("click", () => {
  forget();
  location.reload();
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

stores((store) => {
  if (store.getItem("workshop news")) tell(store.getItem("workshop news"));
  store.removeItem("workshop news");
});
const [within, key] = query.get("part")?.split(/\.(.*)/) ?? [];
const wanted = within && (form.at(within)?.at?.(key) ?? ((key || !draft) && form.at(within)?.addNew?.(key || undefined)));
if (wanted?.unfold) {
  wanted.unfold();
  wanted.element.querySelector("input, textarea")?.focus({ preventScroll: true });
  wanted.element.scrollIntoView();
} else if (!id) form.at("name")?.control.focus();
preview();
