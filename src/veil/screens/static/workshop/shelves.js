// Adding a pack from the workshop. It goes as its own bytes, so a zip of many pictures fits.

import { requestOnce, table } from "../api.js";
import "./publish.js";

const [chooser, news] = ["pack-file", "news"].map((id) => document.getElementById(id));

document.getElementById("add-pack").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", async () => {
  const [file] = chooser.files;
  if (!file) return;
  try {
    await requestOnce(`/api/tables/${table}/pack?${new URLSearchParams({ name: file.name })}`, { body: file, headers: { "Content-Type": "application/octet-stream" } });
    news.className = "house";
    news.textContent = `${file.name} is added. Its entries are listed under each kind, as from the table’s packs.`;
  } catch (error) {
    news.className = "error";
    news.textContent = error.message;
  }
  chooser.value = "";
});
document.querySelector(".shelves [aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
