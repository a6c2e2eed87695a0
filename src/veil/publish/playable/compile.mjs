// Runs `bytecode.py` under Pyodide, in Node. The folder holds Pyodide's files and engine.zip.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, compiler] = process.argv.slice(2);
const at = (name) => join(folder, name);
const { loadPyodide } = await import(pathToFileURL(at("pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONPATH: "/engine" } });
pyodide.unpackArchive(new Uint8Array(readFileSync(at("engine.zip"))), "zip", { extractDir: "/engine" });
pyodide.pyimport("importlib").invalidate_caches();
pyodide.pyimport(compiler).write("/compiled.zip");
writeFileSync(at("compiled.zip"), pyodide.FS.readFile("/compiled.zip"));
