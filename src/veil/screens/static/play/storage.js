// Saves, in the browser's IndexedDB. publish/playable/saves.py says what their parts are.

const [DATABASE, PARTS] = ["veil-saves", "parts"];

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database;
async function open() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(PARTS, { keyPath: ["table", "name"] }).createIndex("name", "name");
  const opened = await result(request);
  opened.onversionchange = () => opened.close();
  return opened;
}

// What `work` gives, once it is committed, or `refused`. A connection that has been closed is opened afresh, once.
async function transact(mode, refused, work, tries = 2) {
  try {
    const transaction = (await (database ??= open())).transaction(PARTS, mode);
    const committed = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    const working = work(transaction.objectStore(PARTS));
    working.catch(() => transaction.abort()).catch(() => {});
    return (await Promise.all([working, committed]))[0];
  } catch {
    database = undefined;
    return tries > 1 ? transact(mode, refused, work, tries - 1) : refused;
  }
}

const allOf = (table) => IDBKeyRange.bound([table], [table, []]);
const stampIn = async (store, table) => Number((await result(store.get([table, "stamp"])))?.text ?? 0);
const by = (key, rows) => JSON.stringify(Object.fromEntries(rows.map((row) => [row[key], row.text])));

export const works = () => transact("readwrite", false, async () => true);
export const stamp = (table) => transact("readonly", 0, (store) => stampIn(store, table));
export const parts = (table) => transact("readonly", "{}", async (store) => by("name", await result(store.getAll(allOf(table)))));
export const named = (name) => transact("readonly", "{}", async (store) => by("table", await result(store.index("name").getAll(name))));

export const write = (table, follows, written) =>
  transact("readwrite", "refused", async (store) => {
    if ((await stampIn(store, table)) !== follows) return "overtaken";
    for (const [name, text] of Object.entries(JSON.parse(written))) store.put({ table, name, text });
    return "kept";
  });

export const erase = (table, last) =>
  transact("readwrite", false, async (store) => {
    store.delete(allOf(table));
    store.put({ table, name: "stamp", text: String(last) });
    return true;
  });
