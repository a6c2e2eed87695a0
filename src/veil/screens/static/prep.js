// The buttons beside a table, an encounter or an adventure in the workshop.

import { here, request, root, send } from "./api.js";
import { fragment } from "./morph.js";

const trial = (panel) => ({ adventure: panel.dataset.entry, scene: panel.querySelector("[name=from]").value });

// A map is often wider than a phone, and begins wherever its first scene is.
function showStart(chart) {
  const first = chart?.querySelector("[data-stop]")?.getBoundingClientRect();
  if (first) chart.scrollLeft += first.left + first.width / 2 - chart.getBoundingClientRect().left - chart.clientWidth / 2;
}

const DEEDS = {
  async play(panel, button) {
    await send(JSON.parse(button.dataset.command));
    location = root + here;
  },
  async forecast(panel, button, outcome) {
    outcome.textContent = "Playing the fight out…";
    outcome.replaceChildren(fragment(await request(`${here}/forecast`, { body: JSON.parse(button.dataset.command), patience: 60_000 })));
  },
  async rehearse(panel, button, outcome) {
    outcome.textContent = "The bots are playing…";
    const answer = fragment(await request(`${here}/rehearsal`, { body: trial(panel), patience: 60_000 }));
    panel.querySelector(".map")?.replaceWith(answer.querySelector(".map"));
    outcome.replaceChildren(...answer.querySelectorAll("p"));
  },
  async scratch(panel) {
    const key = panel.querySelector("[name=server-key]");
    try {
      location = (await request(`${here}/scratch`, { body: { ...trial(panel), key: key.value } })).link;
    } catch (error) {
      if (error.field === "key") key.closest("label").hidden = false;
      throw error;
    }
  },
};

document.addEventListener("click", async ({ target }) => {
  const button = target.closest(".prep [data-prep]");
  if (!button || button.hasAttribute("aria-busy")) return;
  const panel = button.closest(".prep");
  const [outcome, error] = [".found", ".error"].map((part) => panel.querySelector(part));
  button.setAttribute("aria-busy", "true");
  error.textContent = "";
  try {
    await DEEDS[button.dataset.prep](panel, button, outcome);
  } catch (refusal) {
    outcome.textContent = "";
    error.textContent = refusal.message;
  } finally {
    button.removeAttribute("aria-busy");
  }
});

for (const event of ["pointerover", "focusin"]) {
  document.addEventListener(event, ({ target }) => {
    const stop = target.closest?.("[data-stop]")?.dataset.stop;
    for (const link of document.querySelectorAll(".map .link")) link.classList.toggle("lit", [link.dataset.from, link.dataset.to].includes(stop));
  });
}

showStart(document.querySelector(".prep .chart"));
