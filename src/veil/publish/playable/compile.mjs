// Runs `bytecode.py` under Pyodide, in Node. The folder holds Pyodide's files and engine.zip.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const at = (name) => join(process.argv[2], name);
const { loadPyodide } = await import(pathToFileURL(at("pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: process.argv[2], env: { PYTHONPATH: "/engine" } });
pyodide.unpackArchive(new Uint8Array(readFileSync(at("engine.zip"))), "zip", { extractDir: "/engine" });
pyodide.pyimport("importlib").invalidate_caches();
pyodide.pyimport("veil.publish.playable.bytecode").write("/compiled.zip");
writeFileSync(at("compiled.zip"), pyodide.FS.readFile("/compiled.zip"));
