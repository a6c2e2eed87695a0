// What moves when a result plays. It is all drawn over the table, and takes no taps.

const [flying, pane] = ["flying", "pane-table"].map((id) => document.getElementById(id));
const EASE = "cubic-bezier(0.2, 0.9, 0.3, 1)";

const moving = new Set();
function move(element, frames, timing) {
  const animation = element.animate(frames, timing);
  moving.add(animation);
  animation.onfinish = animation.oncancel = () => moving.delete(animation);
  return animation;
}

export function clearStage() {
  for (const animation of moving) animation.cancel();
  flying.replaceChildren();
}

const figures = () => [...document.querySelectorAll("[data-who]:not(dialog *)")].filter((each) => each.getClientRects().length);
const figureOf = (name) => figures().findLast((each) => each.dataset.who === name && flying.contains(each)) ?? figures().find((each) => each.dataset.who === name);
const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

// A figure also holds smaller emblems, such as that of its intent.
const portraitOf = (figure) => [...figure.querySelectorAll(".emblem")].sort((a, b) => b.clientHeight - a.clientHeight)[0];

// Someone who falls has left the page by the time that it is shown, so places are noted first.
const places = new Map();
const leavers = new Set();
export function notePlaces() {
  for (const figure of figures().reverse()) {
    // A hand has no face, but its holder has one elsewhere, if only out of sight.
    const drawn = [figure, ...document.querySelectorAll("[data-who]")].find((each) => each.dataset.who === figure.dataset.who && portraitOf(each));
    places.set(figure.dataset.who, { box: figure.getBoundingClientRect(), emblem: drawn && portraitOf(drawn), meter: drawn?.querySelector(".meter") });
  }
  foes = foesInSight();
}

const foesInSight = () => figures().filter((each) => each.matches(".foe")).map((each) => each.dataset.who);
let foes = [];

// A mark that names nobody is for every foe, and fells those who have left.
function spread(mark) {
  const standing = foesInSight();
  const marks = foes.map((who) => ({ ...mark, who, touch: mark.touch === "fall" && !standing.includes(who) ? "fall" : "harm" }));
  if (mark.touch === "fall") foes = foes.filter((who) => standing.includes(who));
  return marks;
}

function make(className, ...content) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...content);
  return element;
}

function fly(element, { x, y }, frames, duration) {
  flying.append(element);
  const half = element.offsetWidth / 2;
  Object.assign(element.style, { left: `${Math.min(Math.max(x, half), innerWidth - half)}px`, top: `${y}px` });
  move(element, frames, duration).addEventListener("finish", () => element.remove());
}

// A place noted in an earlier fight is no longer anyone's, so only those who fall in this run keep theirs.
export function noteLeavers(beats) {
  leavers.clear();
  for (const beat of beats) beat.marks = beat.marks.flatMap((mark) => (mark.who ? [mark] : spread(mark)));
  for (const mark of beats.flatMap((beat) => beat.marks)) if (mark.touch === "fall") leavers.add(mark.who);
}

// A fight leaves the stage with its last blow. So that blow plays on a curtain, among copies.
export function drawCurtain(beats) {
  const names = new Set(beats.flatMap((beat) => [beat.striker, ...beat.marks.map((mark) => mark.who)]));
  const cast = [...places].filter(([name]) => names.has(name)).sort(([, a], [, b]) => a.box.y - b.box.y || a.box.x - b.box.x);
  if (!cast.length || !pane.offsetHeight || flying.querySelector(".curtain")) return;
  const curtain = make("curtain");
  for (const [name, { emblem, meter }] of cast) {
    const copy = make("copy", emblem?.cloneNode(true) ?? "", make("name", name), meter?.cloneNode(true) ?? "");
    copy.dataset.who = name;
    curtain.append(copy);
  }
  const { x, y, width, height } = pane.getBoundingClientRect();
  Object.assign(curtain.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  flying.prepend(curtain);
}

// What lies behind the curtain, such as a reward, cannot have been meant: a tap there only lifts it.
let blind = false;
function noteBlindTap({ clientX: x, clientY: y }) {
  const box = flying.querySelector(".curtain")?.getBoundingClientRect();
  blind = Boolean(box) && x > box.left && x < box.right && y > box.top && y < box.bottom;
}
addEventListener("pointerdown", noteBlindTap, { capture: true, passive: true });
addEventListener("click", (event) => blind && event.detail && (event.preventDefault(), event.stopImmediatePropagation()), true);

export function liftCurtain() {
  const curtain = flying.querySelector(".curtain");
  if (curtain) move(curtain, { opacity: 0 }, 350).addEventListener("finish", () => curtain.remove());
}

// Cards turn over one by one, and dice bounce in.
export function land(thrown, words) {
  thrown.querySelectorAll(".card, .die").forEach((piece, at) => {
    const frames = piece.matches(".card")
      ? [{ transform: "scale(0, 1.4)", filter: "brightness(0.4)" }, { transform: "scale(1.4)", filter: "none", offset: 0.35 }, { transform: "scale(1.4)", offset: 0.6 }, {}]
      : [{ transform: "translate(-2rem, -2rem) rotate(-260deg) scale(2)", opacity: 0 }, { transform: "scale(1.5)", opacity: 1, offset: 0.45 }, { transform: "translateY(-0.4rem) rotate(14deg) scale(1.4)", offset: 0.65 }, {}];
    move(piece, frames, { duration: 440, delay: Math.min(at * 50, 180), fill: "backwards", easing: "ease-out" });
  });
  move(words, [{ opacity: 0, translate: "0 0.5rem" }, {}], { duration: 200, easing: EASE });
}

// A meter already has its last value. It is held at its first until the blows that move it play.
const HOLD = 10_000;
const holds = new Map();
const barOf = (name) => figureOf(name)?.querySelector(".meter rect");
function setBar(name, from, to, timing) {
  const bar = barOf(name);
  if (!bar) return;
  for (const animation of bar.getAnimations()) animation.cancel();
  move(bar, [{ width: `${from}%` }, { width: `${to}%` }], timing);
}
function hold(name) {
  const next = holds.get(name)?.[0];
  if (next) setBar(name, next.bar[0], next.bar[0], HOLD);
}
export function holdBars(beats) {
  const names = new Set(holds.keys());
  holds.clear();
  for (const mark of beats.flatMap((beat) => beat.marks).filter((mark) => mark.bar)) {
    holds.set(mark.who, [...(holds.get(mark.who) ?? []), mark]);
  }
  for (const name of names) if (!holds.has(name)) barOf(name)?.getAnimations().forEach((each) => each.cancel());
  for (const name of holds.keys()) hold(name);
}
function dropBar({ who, bar }) {
  holds.get(who)?.shift();
  // A copy on the curtain has no last value of its own to settle on.
  const stays = holds.get(who)?.length > 0 || flying.contains(barOf(who) ?? null);
  setBar(who, ...bar, { duration: 450, easing: EASE, ...(stays && { fill: "forwards", endDelay: HOLD }) });
}

const SHAKE = [0, -7, 6, -4, 2, 0].map((x, at) => ({ translate: `${x}px 0`, filter: at === 1 ? "brightness(1.9)" : "none" }));
const SWELL = [{}, { scale: 1.06, filter: "brightness(1.35)", offset: 0.3 }, {}];
const SWAY = [{}, { translate: "9px 0", rotate: "2deg", offset: 0.3 }, {}];
const REACTIONS = { harm: SHAKE, fall: SHAKE, heal: SWELL, named: SWELL, miss: SWAY };
const RISE = [
  { opacity: 0, scale: 0.4 },
  { opacity: 1, scale: 1.3, offset: 0.12 },
  { opacity: 1, scale: 1, transform: "translateY(-0.5rem)", offset: 0.3 },
  { opacity: 1, transform: "translateY(-1.2rem)", offset: 0.75 },
  { opacity: 0, transform: "translateY(-2rem)" },
];
const TOPPLE = [
  { filter: "brightness(2)", scale: 1.1 },
  { filter: "none", opacity: 1, transform: "rotate(-6deg)", offset: 0.45 },
  { filter: "grayscale(1) blur(3px)", opacity: 0, transform: "translateY(3rem) rotate(70deg) scale(0.7)" },
];

// Others have closed the gap, so it is as large and as solid as the figure was.
function ghostOf(name, { box, emblem }) {
  const ghost = make("fallen", emblem?.cloneNode(true) ?? "", name);
  Object.assign(ghost.style, { width: `${box.width}px`, height: `${box.height}px` });
  return ghost;
}

function touch(mark, duration) {
  const figure = figureOf(mark.who) ?? null;
  const place = figure ? { box: figure.getBoundingClientRect() } : pane.offsetHeight && leavers.has(mark.who) && places.get(mark.who);
  if (!place) return;
  const at = middle(place.box);
  if (mark.touch === "fall" && flying.contains(figure)) move(figure, TOPPLE, { duration: 900, fill: "forwards" });
  else if (figure) move(figure, REACTIONS[mark.touch], 380);
  else fly(ghostOf(mark.who, place), at, ...(mark.touch === "fall" ? [TOPPLE, 900] : [[{}, {}], duration]));
  if (mark.bar) dropBar(mark);
  if (mark.text) fly(make(`mark ${mark.touch}`, mark.text), at, RISE, 950);
}

function lunge(figure, target) {
  const [from, to] = [figure, target ?? pane].map((each) => middle(each.getBoundingClientRect()));
  const step = 16 / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  move(figure, [{}, { translate: `${(to.x - from.x) * step}px ${(to.y - from.y) * step}px`, offset: 0.3 }, {}], { duration: 300, easing: "ease-out" });
}

function announce({ banner, cue, line }, words, duration) {
  const cards = [...line.querySelectorAll(".card")].map((card) => card.cloneNode(true));
  const headline = make("headline", banner);
  const band = make(`banner ${cue}`, make("fan", ...cards), headline, make("under", words === banner ? "" : words));
  const box = (pane.offsetHeight ? pane : document.body).getBoundingClientRect();
  band.style.width = `${box.width}px`;
  fly(band, middle(box), [{ opacity: 0 }, { opacity: 1, offset: 0.1 }, { opacity: 1, offset: 0.86 }, { opacity: 0 }], duration);
  move(headline, [{ scale: 1.7, opacity: 0 }, { scale: 1, opacity: 1, offset: 0.2, easing: "linear" }, { scale: 1.06 }], { duration, fill: "both" });
  cards.forEach((card, at) => {
    const lean = at - (cards.length - 1) / 2;
    const fanned = `translateY(${lean * lean * 0.2}rem) rotate(${lean * 8}deg)`;
    move(card, [{ transform: "translateY(3rem) scale(0, 0.6)" }, { transform: `${fanned} scale(1.25)`, offset: 0.55 }, { transform: fanned }], { duration: 380, delay: at * 70, fill: "both", easing: "ease-out" });
  });
}

export function stage(beat, words, duration) {
  const striker = figureOf(beat.striker);
  if (striker) lunge(striker, figureOf(beat.marks[0]?.who));
  if (beat.banner) announce(beat, words, duration);
  for (const mark of beat.marks) touch(mark, duration);
}
