// Becomes the page that its address names. That page's own scripts run unchanged: their `fetch` and `WebSocket` lead to the worker.

const ROOT = "page.html?at=";
const HEARTBEAT = 20_000;

function shellOf(other) {
  try {
    return other?.veilShell;
  } catch {} // Another site's window.
}
const shell = shellOf(parent) ?? shellOf(opener?.parent);

// Pages write `page.html?at=/path?query`, as if all before the path were a server's address.
function read(address) {
  const query = new URLSearchParams(new URL(address, location).search.slice(1).replace("?", "&"));
  const path = query.get("at") ?? shell?.path ?? "/";
  query.delete("at");
  const rest = query.toString();
  return { path, query, address: `${path}?${rest}`, search: `?at=${encodeURI(path)}${rest && `&${rest}`}` };
}

function call(message) {
  const { port1, port2 } = new MessageChannel();
  shell.worker.postMessage(message, [port2]);
  return port1;
}

async function ask(address, { method = "GET", body = "", wholePage = false } = {}) {
  const port = call({ method, address: read(address).address, body: await new Blob([body]).arrayBuffer(), wholePage });
  const { data } = await new Promise((resolve) => (port.onmessage = resolve));
  port.close();
  return JSON.parse(data);
}

async function fetchFromWorker(address, options) {
  const { body, status, type } = await ask(address, options);
  return new Response(body, { status, headers: { "Content-Type": type } });
}

class Line {
  constructor(address) {
    const { path, query } = read(address);
    this.port = call({ live: path.split("/")[3], open: query.get("open") });
    this.port.onmessage = ({ data }) => (data ? this.onmessage?.({ data }) : this.onclose?.({ code: 1000 }));
    this.beating = setInterval(() => this.onmessage?.({ data: '{"heartbeat":true}' }), HEARTBEAT);
    addEventListener("pagehide", () => this.close());
  }

  send(text) {
    this.port.postMessage(text);
  }

  close() {
    clearInterval(this.beating);
    this.send("");
  }
}

function save({ body, type, file }) {
  const href = URL.createObjectURL(new Blob([body], { type }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
}

async function download(event) {
  const address = event.target.closest("a[download]")?.getAttribute("href");
  if (!address?.startsWith(ROOT)) return;
  event.preventDefault();
  const reply = await ask(address);
  if (reply.file) save(reply);
  else alert(JSON.parse(reply.body).detail);
}

async function become({ path, search }) {
  history.replaceState(history.state, "", search + location.hash);
  const reply = await ask(location, { wholePage: true });
  if (reply.file) return save(reply), location.replace(`${ROOT}/`);
  Object.assign(window, { fetch: fetchFromWorker, WebSocket: Line });
  document.open();
  document.write(reply.body);
  document.addEventListener("click", download);
  // The page was not there when the browser looked for its #part.
  addEventListener("load", () => location.hash && location.replace(location.href));
  document.close();
  if (parent === window) return;
  shell.path = path;
  shell.shown(search);
}

if (shell) become(read(location));
else location.replace(`index.html${read(location).search}${location.hash}`);
