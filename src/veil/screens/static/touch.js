// Touching things narrows the seat's offers to one. Only names are compared: touch.py gives them.

import { keepClear } from "./thumb.js";

const ATTACK = "purpose:attack";
const all = (selector) => [...document.querySelectorAll(selector)];
const facetOf = (thing) => thing.split(":")[0];
const mark = (node, name, value) => (value === false ? node.removeAttribute(name) : node.setAttribute(name, value));

let chosen = []; // Oldest first.
let offers = [];

const offerFor = (things) => offers.find((offer) => things.every((thing) => offer.things.includes(thing)));

// The newest choice wins, and keeps as many of the older ones as go with it.
// The chip of the offer on show counts as one, so a die can be added to it.
function adding(thing) {
  const chip = offers.find(({ button }) => !button.hidden)?.things.filter((each) => facetOf(each) === "chip") ?? [];
  const older = [...chosen.filter((each) => facetOf(each) !== "chip"), ...chip].filter((each) => facetOf(each) !== facetOf(thing));
  return older.reduceRight((kept, each) => (offerFor([each, ...kept]) ? [each, ...kept] : kept), [thing]);
}

// A one-tap copy of the offer on show, turned on this thing instead. A costly offer never gets one.
// Until something is touched it is an attack, which so stays one tap whatever is suggested.
function fillQuick(place, shown) {
  const thing = place.dataset.quick;
  const model = (!chosen.length && !shown?.things.includes(ATTACK) && offerFor([ATTACK])) || shown;
  const aimed = model?.things.find((each) => facetOf(each) === facetOf(thing));
  const offer = aimed && offerFor(model.things.map((each) => (each === aimed ? thing : each)));
  if (!offer || offer.button.matches(".risky, [data-confirm], [data-asks]")) return place.replaceChildren();
  const button = place.firstChild ?? place.appendChild(document.createElement("button"));
  button.className = offer === shown ? "quick on-show" : "quick";
  button.dataset.send = offer.button.dataset.send;
  button.setAttribute("aria-label", offer.button.textContent.trim());
  button.textContent = offer.button.querySelector(".odds b")?.textContent ?? tollOf(offer, thing)?.amount ?? "";
}

const tollOf = (offer, thing) => JSON.parse(offer?.button.dataset.tolls ?? "[]").find(({ foe }) => `target:${foe}` === thing);

// Gives the button of the offer that is on show.
export function showTouch() {
  offers = all("#reach [data-of]").map((button) => ({ button, things: JSON.parse(button.dataset.of) }));
  chosen = chosen.reduceRight((kept, each) => (offerFor([each, ...kept]) ? [each, ...kept] : kept), []);
  const shown = chosen.length ? offerFor(chosen) : offers.find(({ button }) => "suggested" in button.dataset);
  for (const offer of offers) offer.button.hidden = offer !== shown;
  const live = new Set(offers.flatMap((offer) => offer.things));
  for (const node of all("[data-touch]")) {
    const { touch: thing, litBy } = node.dataset;
    mark(node, "data-live", live.has(thing) && "");
    mark(node, "aria-pressed", live.has(thing) && String(chosen.includes(thing)));
    mark(node, "aria-disabled", !live.has(thing) && !aboutOf(node) && "true");
    mark(node, "data-meant", Boolean(shown?.things.includes(thing)) && "");
    const toll = tollOf(shown, thing);
    mark(node, "data-toll", toll ? `−${toll.amount}` : false);
    mark(node, "data-fells", Boolean(toll?.fells) && "");
    mark(node, "data-lit", Boolean(shown?.things.includes(litBy)) && "");
  }
  for (const place of all("[data-quick]")) fillQuick(place, shown);
  return shown?.button;
}

// For when a move is made: the next decision starts from its own suggestion.
export function letGo() {
  chosen = [];
  showTouch();
}

const aboutOf = (node) => node.closest("[data-who]")?.querySelector("details");

export function touch(thing, node) {
  if (!("live" in node.dataset)) return void aboutOf(node)?.toggleAttribute("open");
  chosen = chosen.includes(thing) ? chosen.filter((each) => each !== thing) : adding(thing);
  const shown = showTouch();
  keepClear(document.getElementById("tray"));
  return shown?.textContent.trim();
}

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const sheet of all("details.about[open]")) sheet.open = false;
  if (!document.querySelector("dialog[open]")) letGo();
});

// What a figure says of itself lies over the stage, and any tap but on a control in it puts it away.
document.addEventListener("click", ({ target }) => {
  for (const sheet of all("details.about[open]")) {
    const isOwn = (sheet.closest("[data-who]") ?? sheet).contains(target);
    const isIdle = !target.closest("a, button, summary, form") && !document.body.matches(".gm") && getSelection().isCollapsed;
    if (target.isConnected && (!isOwn || isIdle)) sheet.open = false;
  }
});
