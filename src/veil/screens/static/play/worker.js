// Runs the engine in Pyodide. Each request, and each live line, comes with a port for its answers.

import * as kept from "./storage.js";

const site = new URL("../../", import.meta.url);
const FOLDER = "/engine";

async function download({ address }, onBytes) {
  const reply = await fetch(new URL(address, site));
  if (!reply.ok) throw new Error(`${address.split("?")[0]} did not come (error ${reply.status}).`);
  const counter = new TransformStream({ transform: (chunk, onward) => (onBytes(chunk.length), onward.enqueue(chunk)) });
  return new Response(reply.body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

async function startPython({ python, lock, downloads }) {
  const total = Object.values(downloads).reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const count = (bytes) => postMessage({ arrived: (arrived += bytes), total });
  const [wasm, stdlib, engine, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    ...["wasm", "stdlib", "engine"].map((name) => download(downloads[name], count)),
    ...["pyodide", "pyodide.asm"].map((name) => import(new URL(`runtime/${name}.js?v=${python}`, site))),
  ]);
  postMessage({ step: "python" });
  // Pyodide fetches these two by name, and has no other way to be handed them.
  const network = self.fetch;
  self.fetch = async (address) => (String(address).endsWith(".wasm") ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } }) : new Response(stdlib));
  const pyodide = await loadPyodide({ indexURL: site.href, packageBaseUrl: site.href, lockFileContents: lock, createPyodideModule, env: { PYTHONPATH: FOLDER } });
  self.fetch = network;
  postMessage({ step: "engine" });
  pyodide.unpackArchive(engine, "zip", { extractDir: FOLDER });
  pyodide.pyimport("importlib").invalidate_caches();
  return pyodide;
}

function otherTabs() {
  try {
    return new BroadcastChannel("veil-saves");
  } catch {
    return { postMessage() {} }; // Firefox refuses this wherever it refuses storage.
  }
}

async function start(manifest) {
  kept.works().then((works) => postMessage({ refused: !works }));
  const pyodide = await startPython(manifest);
  const tabs = otherTabs();
  const announced = (change) => async (table, ...rest) => {
    const outcome = await change(table, ...rest);
    tabs.postMessage(table);
    return outcome;
  };
  const storage = { ...kept, write: announced(kept.write), erase: announced(kept.erase), warn: (unsaved) => postMessage({ unsaved }) };
  async function picture(id) {
    const reply = await fetch(new URL(`pictures/${id}.webp`, site)).catch(() => null);
    return pyodide.toPy(new Uint8Array(reply?.ok ? await reply.arrayBuffer() : 0));
  }
  const host = pyodide.pyimport(manifest.entry).start(storage, picture, site.pathname);
  tabs.onmessage = async ({ data }) => await host.games.refresh(data);
  return { pyodide, host };
}

let started;
onmessage = async ({ data, ports: [port] }) => {
  if (data.manifest) {
    started = start(data.manifest);
    return started.catch((error) => postMessage({ failed: error.message }));
  }
  const { pyodide, host } = await started;
  if (data.live) {
    const line = host.listen(data.live, data.open, (text) => port.postMessage(text));
    port.onmessage = ({ data }) => (data ? line.unfold(JSON.parse(data).open) : (line.close(), line.destroy(), port.close()));
    return;
  }
  const body = pyodide.toPy(new Uint8Array(data.body));
  port.postMessage(await host.answer(data.method, data.address, body, data.wholePage));
  body.destroy();
  port.close();
};
