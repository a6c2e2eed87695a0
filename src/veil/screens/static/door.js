// The pages that lead to a table: starting one, importing one, an invite and a personal link.

import { request, requestOnce, root } from "./api.js";
import { submit } from "./forms.js";

// Secrets travel after the #, which no server log, referrer or link preview ever sees.
const secret = location.hash.slice(1).replace(/[^\w-]+$/, "");
const tableId = document.querySelector("[data-door]")?.dataset.door;
// A journey's seed, shared from its ending page, goes along to the new table.
const dealt = new URLSearchParams(location.search);
const enter = ({ id = tableId, seat }) => location[secret ? "replace" : "assign"](`${root}/t/${id}/${seat}${dealt.has("seed") ? location.search : ""}`);

const DOORS = {
  start: (body) => requestOnce("/api/tables", { body }),
  join: ({ name }) => requestOnce(`/api/tables/${tableId}/seats`, { body: { invite: secret, name, exact_name: true } }),
  link: () => request(`/api/tables/${tableId}/sit`, { headers: { Authorization: `Bearer ${secret}` } }),
  import: ({ key }, form) =>
    requestOnce("/api/tables/import", { body: form.querySelector("[type=file]").files[0], headers: key ? { "Veil-Key": encodeURIComponent(key) } : {} }),
};

for (const form of document.querySelectorAll("form[data-action]")) {
  const go = () => submit(form, async (answers) => enter(await DOORS[form.dataset.action](answers, form)));
  form.addEventListener("submit", (event) => (event.preventDefault(), go()));
  if (form.dataset.action === "link") go();
  if (form.dataset.action === "join") greet(form);
}

const dealtGame = dealt.has("seed") && [...document.querySelectorAll("section.game")].find((each) => each.classList.contains(dealt.get("game")));
if (dealtGame) {
  const textContent = "A friend has dealt you a journey. Play alone, or start a table with Veil as the GM, to walk the same map.";
  dealtGame.querySelector(".row").before(Object.assign(document.createElement("p"), { className: "caption", textContent }));
  dealtGame.scrollIntoView({ block: "center" });
}

async function greet(form) {
  const say = (sentences) => document.getElementById("greeting").append(...sentences.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  try {
    say(await request(`/t/${tableId}/join`, { body: { invite: secret }, tries: 3 }));
  } catch (error) {
    if (error.field !== "invite") return; // Taking a seat will say what else is wrong.
    say([secret ? error.message : "This link has lost its end, from the # on. Ask for the whole invite."]);
    form.parentNode.remove();
  }
}

// A phone would capitalise and correct the server's key, as it does a name.
for (const input of document.querySelectorAll("[data-field=key] input")) {
  for (const [name, value] of Object.entries({ autocapitalize: "none", autocorrect: "off", spellcheck: "false" })) input.setAttribute(name, value);
}

addEventListener("hashchange", () => location.reload());
