// A journey's own behaviour: the map's scroll, and what this browser remembers of its runs.

import { root } from "./api.js";

const keyOf = (game, journey) => `veil-journey-${game}-${journey}`;
const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

// A browser that stores nothing still plays; it only forgets.
function recordOf(game, journey) {
  const blank = { runs: 0, wins: 0, hardest: 0, endings: [], latest: [] };
  try {
    return { ...blank, ...JSON.parse(localStorage.getItem(keyOf(game, journey))) };
  } catch {
    return blank;
  }
}

function remember({ game, journey, difficulty, ending, won, run }) {
  const record = recordOf(game, journey);
  if (record.latest.includes(run)) return record;
  record.latest = [run, ...record.latest].slice(0, 50);
  record.runs += 1;
  if (won) record.wins += 1;
  if (won) record.hardest = Math.max(record.hardest, difficulty);
  if (!record.endings.includes(ending)) record.endings.push(ending);
  try {
    localStorage.setItem(keyOf(game, journey), JSON.stringify(record));
  } catch {}
  return record;
}

function told({ runs, wins, hardest, endings }) {
  if (!runs) return "";
  const best = hardest ? `, up to difficulty ${hardest}` : "";
  return `You have won ${wins} of ${counted(runs, "run")}${best}. Endings found: ${endings.join(", ")}.`;
}

customElements.define(
  "veil-outset",
  class extends HTMLElement {
    connectedCallback() {
      const { game, journey } = this.dataset;
      const record = recordOf(game, journey);
      const query = new URLSearchParams(location.search);
      const shared = query.get("journey") === journey;
      const rungs = [...this.querySelectorAll("[type=radio]")];
      const rung = (shared && rungs[query.get("difficulty") - 1]) || rungs[record.hardest] || rungs.at(-1);
      if (rung) rung.checked = true;
      if (shared) this.querySelector("[name=seed]").value = query.get("seed")?.slice(0, 40) ?? "";
      rungs.forEach((each, n) => each.parentNode.classList.toggle("won", n < record.hardest));
      this.querySelector(".record").textContent = told(record);
      this.onchange = () => this.querySelectorAll(".twists li").forEach((twist, n) => (twist.hidden = n >= this.chosen.difficulty));
      this.onchange();
    }

    get chosen() {
      return { difficulty: Number(this.querySelector(":checked")?.value ?? 1), seed: this.querySelector("[name=seed]").value };
    }
  },
);

// The button that begins the journey takes the card's answers along, just before it is sent.
document.addEventListener(
  "click",
  ({ target }) => {
    const button = target.closest(".for-begin[data-send]");
    const command = button && JSON.parse(button.dataset.send);
    const card = [...document.querySelectorAll("veil-outset")].find((each) => each.dataset.journey === command?.adventure);
    if (card && command.type === "begin_adventure") button.dataset.send = JSON.stringify({ ...command, ...card.chosen });
  },
  true,
);

customElements.define(
  "veil-keepsake",
  class extends HTMLElement {
    connectedCallback() {
      const result = JSON.parse(this.dataset.result);
      const { game, journey, seed, difficulty } = result;
      this.querySelector("input").value = new URL(`${root}/?${new URLSearchParams({ game, journey, seed, difficulty })}`, location);
      if ("played" in this.dataset) this.querySelector(".record").textContent = told(remember(result));
    }
  },
);

customElements.define(
  "veil-map",
  class extends HTMLElement {
    connectedCallback() {
      // The page puts a new scene's top in sight, but a map is read from where the party stands.
      requestAnimationFrame(() => (this.querySelector(".stop.here") ?? this.querySelector(".stop.next"))?.closest(".stops").scrollIntoView({ block: "end" }));
    }
  },
);
