// The latest result in a few words. New results play in order, after the page itself is current.

import { teach } from "./lesson.js";
import { clearStage, drawCurtain, holdBars, land, liftCurtain, noteLeavers, stage } from "./motion.js";
import { sound } from "./sound.js";

const [log, row, sums] = ["log", "recent", "sums"].map((id) => document.getElementById(id));
const [thrown, gists] = [".thrown", ".gists"].map((part) => row.querySelector(part));
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const [BRIEF, BEAT, BANNER] = [300, 650, 1500];
const MOST_BEATS = 6;
const SUMS = 20;
const ECHOES = ["harm", "trigger"];

const beatOf = (line) => ({ line, marks: [], ...JSON.parse(line.dataset.moment) });
const beatsOf = (lines) => lines.filter((line) => line.dataset.moment).map(beatOf);
const firstSentence = (text) => text.match(/^[^“]{12,}?[.!?](?= \p{Lu})/u)?.[0] ?? text;
const wordsOf = (beat) => beat.gist ?? firstSentence(beat.line.querySelector(".said").textContent);

const endsFight = (beat) => ["fight-end", "death"].includes(beat.line.dataset.kind);

function weightOf({ banner, cue, marks }) {
  if (banner) return 4;
  if (cue === "fall" || cue === "dread") return 3;
  // Of two wounds, the deeper.
  if (marks.length) return 2 + Math.max(...marks.map(({ bar: [before, after] = [0, 0] }) => Math.max(before - after, 0) / 101));
  return cue ? 1 : 0;
}
function lengthOf({ banner, cue, marks }) {
  if (banner) return BANNER;
  return cue === "gain" && !marks.length ? BRIEF : BEAT;
}
const lastingOf = (beat) => (["pass", "fail", "triumph"].includes(beat.cue) ? Math.max(weightOf(beat), 2.15) : weightOf(beat));
const weightiest = (beats, count) => beats.toReversed().sort((a, b) => weightOf(b) - weightOf(a)).slice(0, count);

// A scene, a page or a session's card tells its own story, so under it goes only what getting there cost or won.
const TELLING = ["scene", "page", "session", "session-end"];
function recentLines() {
  const lines = [...log.querySelectorAll("li")].slice(-SUMS);
  const since = Number(lines.findLast((line) => TELLING.includes(line.dataset.kind))?.dataset.seq ?? 0);
  return lines.filter((line) => line.dataset.seq >= since);
}

function show(beat, before) {
  row.hidden = !beat;
  row.className = beat?.line.className.replace("line", "") ?? "";
  thrown.replaceChildren(...[...(beat?.line.querySelectorAll(".cards, .dice") ?? [])].map((each) => each.cloneNode(true)));
  gists.replaceChildren(...[before, beat].filter(Boolean).map((each) => Object.assign(document.createElement("span"), { textContent: wordsOf(each), dir: "auto" })));
  if (beat) requestAnimationFrame(makeRoom);
}

// A result's number comes last, so a long one takes both lines, and then smaller type, rather than lose it.
function makeRoom() {
  const [before, last] = gists.children;
  if (last && [before, last].some((each) => each.scrollWidth > each.clientWidth)) before.remove();
  const only = gists.lastElementChild;
  if (only && only.scrollHeight > only.clientHeight + 4) only.className = "long";
}

let queue = [];
let timer;

// At rest the row holds the last result, under the one that mattered most in the same move.
function rest() {
  clearTimeout(timer);
  [queue, timer] = [[], undefined];
  delete row.dataset.playing;
  const beats = beatsOf(recentLines());
  // A status is in sight on whoever bears it, so it gives way to what brought it about.
  const move = beats.filter((each) => each.line.dataset.seq === beats.at(-1).line.dataset.seq);
  while (move[1] && move.at(-1).line.dataset.kind === "status" && !move.at(-1).cue) move.pop();
  // A burn or a charm often comes last, and must not hide a roll, or the blow that halved a bar.
  const sure = ECHOES.includes(move.at(-1)?.line.dataset.kind) ? [] : move.splice(-1);
  const best = move.toReversed().sort((a, b) => lastingOf(b) - lastingOf(a)).slice(0, 2 - sure.length);
  const shown = [...move.filter((each) => best.includes(each)), ...sure];
  const [last, before] = shown.at(-1)?.line.dataset.kind === "trigger" ? shown : shown.reverse();
  show(last, before);
}

function skip() {
  clearStage();
  if (timer) rest();
}

function playNext() {
  const beat = queue.shift();
  if (!beat || ![beat, ...queue].some(endsFight)) liftCurtain();
  if (!beat) return rest();
  row.dataset.playing = "";
  show(beat);
  land(thrown, gists);
  stage(beat, wordsOf(beat), lengthOf(beat));
  sound(beat.cue, beat.line.querySelector(".cards, .dice")?.classList[0]);
  timer = setTimeout(playNext, lengthOf(beat));
}

// A long run keeps its first result, which is the player's own, its last, and the best between.
function cutShort(beats) {
  const kept = new Set([beats[0], beats.at(-1), ...weightiest(beats.slice(1, -1), MOST_BEATS - 2)]);
  return beats.filter((beat) => kept.has(beat));
}

function showSums() {
  const list = sums.firstElementChild;
  list.replaceChildren(...beatsOf(recentLines()).map(({ line }) => line.cloneNode(true)));
  list.scrollTop = list.scrollHeight;
}

// `fresh` are the lines that this page has not had before; a reload has none.
export function showResults(fresh = []) {
  // A line that was undone, erased or forgotten must not play on.
  if (queue.some((beat) => !log.contains(beat.line))) skip();
  const beats = document.hidden ? [] : beatsOf(fresh).filter((beat) => weightOf(beat) || beat.line.querySelector(".cards, .dice"));
  if (calm.matches) {
    sound(weightiest(beats, 1)[0]?.cue);
  } else if (beats.length) {
    queue = cutShort([...queue, ...beats]);
    noteLeavers(queue);
    if (queue.some(endsFight)) drawCurtain(queue);
    holdBars(queue);
    if (!timer) playNext();
  }
  if (!timer) rest();
  if (sums.matches(":popover-open")) showSums();
  teach(recentLines());
}

// Nothing here stops the event: the tap that skips also does what it was meant to do.
for (const event of ["pointerdown", "keydown"]) addEventListener(event, skip, { capture: true, passive: true });
sums.addEventListener("toggle", ({ newState }) => (newState === "open" ? showSums() : sums.firstElementChild.replaceChildren()));
