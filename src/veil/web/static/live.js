// Keeps one WebSocket open, through sleeping phones and restarted servers.

import { root, seat, table } from "./api.js";

const SILENCE = 45_000; // Two missed heartbeats.
const GONE = [4401, 4404]; // The link, the seat or the table is no more.

export function listen({ onUpdate, onStatus }) {
  let socket, heard, retry, failures = 0, gone = false;

  function connect() {
    clearTimeout(retry);
    if (gone) return;
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    const url = new URL(`${root}/api/tables/${table}/live?seat=${seat}`, location);
    url.protocol = url.protocol.replace("http", "ws");
    heard = Date.now();
    socket = new WebSocket(url);
    socket.onmessage = ({ data }) => {
      heard = Date.now();
      failures = 0;
      onStatus("live");
      onUpdate(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      gone = GONE.includes(code);
      onStatus(gone ? "gone" : "lost");
      retry = setTimeout(connect, Math.min(300 * 2 ** failures++, 4000));
    };
  }

  // A socket can die without closing, so silence counts as a lost connection.
  setInterval(() => {
    if (gone || Date.now() - heard < SILENCE) return;
    onStatus("lost");
    connect();
  }, 2000);
  addEventListener("offline", () => onStatus("lost"));
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
