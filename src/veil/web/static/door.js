// The pages that lead to a table: starting one, importing one, an invite and a personal link.

import { request, root } from "./api.js";
import { submit } from "./forms.js";

// Secrets travel after the #, which no server log, referrer or link preview ever sees.
const secret = location.hash.slice(1).replace(/[^\w-]+$/, "");
const tableId = document.querySelector("[data-door]")?.dataset.door;
const enter = ({ id = tableId, seat }) => location[secret ? "replace" : "assign"](`${root}/t/${id}/${seat}`);

const DOORS = {
  start: (body) => request("/api/tables", { body }),
  join: ({ name }) => request(`/api/tables/${tableId}/seats`, { body: { invite: secret, name } }),
  link: () => request(`/api/tables/${tableId}/sit`, { headers: { Authorization: `Bearer ${secret}` } }),
  import: ({ key }, form) =>
    request("/api/tables/import", { body: form.querySelector("[type=file]").files[0], headers: key ? { "Veil-Key": encodeURIComponent(key) } : {} }),
};

for (const form of document.querySelectorAll("form[data-action]")) {
  const go = () => submit(form, async (answers) => enter(await DOORS[form.dataset.action](answers, form)));
  form.addEventListener("submit", (event) => (event.preventDefault(), go()));
  if (form.dataset.action === "link") go();
}

addEventListener("hashchange", () => location.reload());
