// Plays Checks at tables of five seats, each seat on its own connection.
// Usage: node load.js scripts|pages|boardgame PORT TABLES SECONDS [MOVES_A_SECOND]
// A move is over when it has been answered and all five screens have it.

const http = require("node:http");
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const { io } = require("socket.io-client");
const WebSocket = require("ws");

const kind = process.argv[2];
const [port, tableCount, seconds, pace] = process.argv.slice(3).map(Number);
const SEATS = [0, 1, 2, 3, 4];
const WARM_UP = 2;
const agent = new http.Agent({ keepAlive: true });

function post(path, body, headers = {}) {
  return new Promise((resolve, reject) => {
    headers = { "Content-Type": "application/json", ...headers };
    const request = http.request({ host: "127.0.0.1", port, path, agent, method: "POST", headers }, (reply) => {
      let text = "";
      reply.on("data", (chunk) => (text += chunk));
      reply.on("end", () => (reply.statusCode < 300 ? resolve(JSON.parse(text)) : reject(new Error(text))));
    });
    request.on("error", reject).end(JSON.stringify(body));
  });
}

class Screens {
  seen = SEATS.map(() => -1);

  show(seat, seq) {
    this.seen[seat] = seq;
    if (this.waiting && Math.min(...this.seen) >= this.waiting.seq) {
      this.waiting.resolve();
      this.waiting = null;
    }
  }

  reach(seq) {
    return Math.min(...this.seen) >= seq ? null : new Promise((resolve) => (this.waiting = { seq, resolve }));
  }
}

async function veilTable() {
  const gm = await post("/api/tables", { game: "beyond", name: "Benchmark" });
  const path = `/api/tables/${gm.id}`;
  const seats = [gm];
  let sent = 0;
  const send = (seat, command) =>
    post(`${path}/commands`, command, { Authorization: `Bearer ${seats[seat].token}`, "Idempotency-Key": ++sent });
  for (const n of SEATS.slice(1)) {
    seats.push(await post(`${path}/seats`, { invite: gm.invite, name: `Player ${n}` }));
    const attributes = { health: 5, sense: -5, determination: 4, charisma: 0 };
    await send(n, { type: "create_character", sheet: { game: "beyond", name: `Hero ${n}`, aspect: "health", attributes } });
  }
  const screens = new Screens();
  seats.forEach(({ seat, token }, n) => {
    const headers = kind === "pages" ? { Cookie: `veil-${gm.id}-${seat}=${token}` } : { Authorization: `Bearer ${token}` };
    new WebSocket(`ws://127.0.0.1:${port}${path}/live?seat=${seat}`, { headers }).on("message", (data) => {
      const seq = /^\{"seq":(\d+)/.exec(data.toString("latin1", 0, 24));
      if (seq) screens.show(n, Number(seq[1]));
    });
  });
  await screens.reach(0);
  return async (seat, type) => {
    const command = { type, character: `Hero ${seat}`, ...(type === "check" && { attribute: "health" }) };
    await screens.reach((await send(seat, command)).seq);
  };
}

async function boardgameTable() {
  const { matchID } = await post("/games/checks/create", { numPlayers: SEATS.length });
  const screens = new Screens();
  const seats = [];
  for (const n of SEATS) {
    const playerID = String(n);
    const joined = await post(`/games/checks/${matchID}/join`, { playerID, playerName: `Player ${n}` });
    const socket = io(`http://127.0.0.1:${port}/checks`, { transports: ["websocket"], forceNew: true });
    socket.on("update", (_, state) => screens.show(n, state._stateID));
    socket.emit("sync", matchID, playerID, joined.playerCredentials, SEATS.length);
    await once(socket, "sync");
    seats.push({ socket, playerID, credentials: joined.playerCredentials });
  }
  let stateID = 0;
  return async (seat, type) => {
    const { socket, playerID, credentials } = seats[seat];
    socket.emit("update", { type: "MAKE_MOVE", payload: { type, args: [], playerID, credentials } }, stateID, matchID, playerID);
    await screens.reach(++stateID);
  };
}

async function play(move, start, end, times) {
  let due = performance.now();
  for (let turn = 0; performance.now() < end; turn++) {
    if (pace) {
      // Moves fall due at random, and one that is held up counts from when it was due.
      due += -Math.log(1 - Math.random()) * 1000 * (tableCount / pace);
      if (due > end) return;
      if (due > performance.now()) {
        await sleep(due - performance.now());
        due = performance.now();
      }
    } else due = performance.now();
    await move(1 + ((turn >> 1) % 4), turn % 2 ? "accept" : "check");
    const now = performance.now();
    if (now >= start && now < end) times.push(now - due);
  }
}

async function main() {
  const tables = [];
  // Twenty at a time: one by one, the peer's tables take a minute to sit down.
  while (tables.length < tableCount) {
    const length = Math.min(20, tableCount - tables.length);
    tables.push(...(await Promise.all(Array.from({ length }, kind === "boardgame" ? boardgameTable : veilTable))));
  }
  const start = performance.now() + WARM_UP * 1000;
  const times = [];
  setTimeout(() => console.log("start"), WARM_UP * 1000);
  setTimeout(() => console.log("end"), (WARM_UP + seconds) * 1000);
  await Promise.all([sleep((WARM_UP + seconds) * 1000 + 50), ...tables.map((move) => play(move, start, start + seconds * 1000, times))]);
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * times.length)];
  console.log(JSON.stringify({ moves: times.length, p50: at(0.5), p99: at(0.99) }));
  process.exit();
}

main();
