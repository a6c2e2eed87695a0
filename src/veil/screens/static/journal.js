// The journal's page: an entry or a question is sent, and the latest entries are read again.

import { here, request, send } from "./api.js";
import { discard } from "./drafts.js";
import { resume, submit } from "./forms.js";
import { fragment, morph } from "./morph.js";

const entries = document.getElementById("entries");

async function reread() {
  const page = fragment(await request(`${here}/log?tone=journal`, { method: "GET" }));
  morph(entries, page.getElementById("entries"));
  entries.firstElementChild.scrollIntoView({ block: "nearest" });
}

for (const form of document.querySelectorAll(".writing form")) {
  resume(form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(form, async (command) => {
      await send(command);
      discard(form);
      form.querySelector(".resumed").hidden = true;
      await reread();
    });
  });
}

for (const spark of document.querySelectorAll(".sparks button")) {
  spark.addEventListener("click", () => send(JSON.parse(spark.dataset.send)).then(reread, (error) => alert(error.message)));
}
