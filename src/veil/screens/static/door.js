// The pages that lead to a table: starting one, importing one, an invite and a personal link.

import { request, requestOnce, root } from "./api.js";
import { submit } from "./forms.js";

// Secrets travel after the #, which no server log, referrer or link preview ever sees.
const secret = location.hash.slice(1).replace(/[^\w-]+$/, "");
const tableId = document.querySelector("[data-door]")?.dataset.door;
const enter = ({ id = tableId, seat }) => location[secret ? "replace" : "assign"](`${root}/t/${id}/${seat}`);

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
