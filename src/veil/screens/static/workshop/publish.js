// The workshop's Publish form. The zip is fetched here, so that the wait and whatever it lacks can be told.

const form = document.getElementById("publish");
const [button, news] = ["button", "[role=status]"].map((each) => form.querySelector(each));

function tell(words, look) {
  news.textContent = words;
  news.className = look;
}

async function publish() {
  const asked = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const reply = await fetch(`${form.action}?${asked}`, { headers: { Accept: "application/json" } });
  if (!reply.ok) return tell((await reply.json()).detail, "error");
  const name = decodeURIComponent(reply.headers.get("Content-Disposition").split("''").pop());
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(await reply.blob()), download: name });
  link.click();
  const lacks = decodeURIComponent(reply.headers.get("Veil-Lacks") ?? "");
  tell(`${name} is in your downloads. Put what it holds on any website, or upload it whole to itch.io. ${lacks}`, lacks ? "error" : "house");
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  tell(form.pdf.checked ? "Setting the pages. This takes a minute or two…" : "Making your book…", "quiet");
  await publish().catch(() => tell("The server did not answer. Try again.", "error"));
  button.disabled = false;
});
