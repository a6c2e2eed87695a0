// Keeps the page current: by a WebSocket while one speaks, and by asking over HTTP while none does.

import { here, request, root, seat, table } from "./api.js";

const ASKING = 1500; // Between questions, and the time that a new socket has before the first.
const OPENING = 10_000; // A socket can hang while it opens.
const SILENCE = 45_000; // A socket can die without closing. This is two missed heartbeats.
// A page left open through an upgrade has the old scripts and styles, which new HTML may not fit.
const BUILD = new URL(import.meta.url).searchParams.get("v");
const OUTDATED = 4426;
const LOST = "Connection lost. Trying again…";
const ENDINGS = {
  401: "This link no longer opens a seat. Ask the GM for a new one.",
  404: "This table has been deleted.",
};

function show(status, sentence = "") {
  const note = document.getElementById("status");
  document.body.dataset.status = status;
  if (note.textContent !== sentence) note.textContent = sentence;
}

// On one socket, null stands for what a region held before its last change.
function spellingOut() {
  const held = new Map();
  return (update) => {
    for (const [id, html] of Object.entries(update.regions ?? {})) {
      const [now, before] = held.get(id) ?? [];
      held.set(id, [(update.regions[id] = html ?? before), now]);
    }
    return update;
  };
}

export function listen({ onUpdate }) {
  let socket, opened, heard, version, timer;
  let messages = 0, asking = false, askAgain = false, gone = false;
  // The folds that are open on this page, and those that the socket has been told of.
  let open = "", told = "";

  function hangUp() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = heard = undefined;
  }

  function connect() {
    if (gone) return;
    hangUp();
    const url = new URL(`${root}/api/tables/${table}/live?seat=${seat}&open=${open}&build=${BUILD}`, location);
    url.protocol = url.protocol.replace("http", "ws");
    [opened, told] = [Date.now(), open];
    socket = new WebSocket(url);
    const spelt = spellingOut();
    socket.onmessage = ({ data }) => {
      [heard, version] = [Date.now(), undefined];
      messages++;
      show("live");
      tell();
      onUpdate(spelt(JSON.parse(data)));
    };
    socket.onclose = ({ code }) => (code === OUTDATED ? location.reload() : (hangUp(), check()));
    checkLater();
  }

  function tell() {
    if (told !== open) socket.send(JSON.stringify({ open: (told = open) }));
  }

  function unfold(ids) {
    if (ids.join() === open) return;
    [open, version] = [ids.join(), undefined];
    if (heard) tell();
    else if (!socket || Date.now() - opened > ASKING) check();
  }

  function checkLater() {
    clearTimeout(timer);
    timer = setTimeout(check, ASKING);
  }

  async function check() {
    if (gone) return;
    if (heard && Date.now() - heard > SILENCE) hangUp();
    askAgain = asking;
    if (asking) return;
    // Firefox waits longer after each socket that fails, so none is tried until HTTP answers.
    if (!heard && (await ask()) && Date.now() - opened > OPENING) connect();
    if (askAgain) check();
    else checkLater();
  }

  // True if the server answered, and no socket did meanwhile: its word would be the newer.
  async function ask() {
    const [before, asked] = [messages, open];
    asking = true;
    const news = await request(`${here}/news?has=${version ?? ""}&open=${open}`, { method: "GET", patience: OPENING }).catch((error) => error);
    asking = false;
    if (messages !== before) return false;
    if (news instanceof Error) {
      gone = news.status in ENDINGS;
      show(gone ? "gone" : "lost", ENDINGS[news.status] ?? LOST);
      return false;
    }
    if (asked === open) version = news.version;
    show("live");
    if (news.update) onUpdate(JSON.parse(news.update));
    return true;
  }

  addEventListener("veil-sent", check);
  addEventListener("offline", () => (hangUp(), check()));
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
  return { unfold };
}
