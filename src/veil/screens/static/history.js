// The whole log, where a line can be taken back after it has left the table page.

import { send } from "./api.js";

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("li [data-send]") || !confirm(target.dataset.confirm)) return;
  try {
    await send(JSON.parse(target.dataset.send));
    target.closest("li").remove();
  } catch (error) {
    alert(error.message);
  }
});
