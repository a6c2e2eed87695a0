// Writing is kept in this browser from each keystroke until the server has it.
// An edit is a write_page command that names the words it began from, so edits from any tab merge.

import { newKey, request, seat, table } from "./api.js";

const PLACE = `unsaved ${table} ${seat} `;
const TEXTS = ["text", "notes"];
const PAUSE = 700;
const LONGEST_WAIT = 3000;
const RETRY = 2000;

const post = ({ command, key }) => request(`/api/tables/${table}/commands`, { body: command, headers: { "Idempotency-Key": key }, patience: 8000 });
// A refusal of the words themselves is final. One for want of a seat or of patience is not.
const isFinal = (error) => [400, 403, 413].includes(error.status);

function leftBehind() {
  try {
    return Object.keys(localStorage).filter((place) => place.startsWith(PLACE)).map((place) => [place, JSON.parse(localStorage[place])]);
  } catch {
    return [];
  }
}

// Sends what a closed or crashed tab had not saved. Gives the pages that it was for, and what did not go through.
export async function sendLeftovers() {
  const [left, stuck] = [leftBehind(), []];
  for (const [place, edits] of left) {
    try {
      for (const edit of edits) await post(edit);
      localStorage.removeItem(place);
    } catch {
      stuck.push({ place, edits });
    }
  }
  return { pages: left.map(([, edits]) => edits[0].command.page), stuck };
}

export class Autosave {
  // `read` gives the fields as they stand, `write` sets some, and `tell` hears how saving goes.
  constructor(page, { read, write, tell, saved }) {
    Object.assign(this, { page, read, write, tell, saved, base: read(), place: PLACE + newKey(), sent: [] });
    addEventListener("online", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => this.unsaved && !this.kept && event.preventDefault());
  }

  // What has changed since the last edit was sent, if anything has.
  edit() {
    const now = this.read();
    const changed = Object.keys(now).filter((name) => now[name] !== this.base[name] && (name !== "title" || now.title.trim()));
    if (!changed.length) return undefined;
    const command = { type: "write_page", page: this.page, base_text: this.base.text };
    for (const name of changed) command[name] = now[name];
    if ("notes" in command) command.base_notes = this.base.notes;
    if (this.isNew) command.title = now.title.trim() || "Untitled";
    return { command, key: newKey(), from: this.base, to: { ...now, title: now.title.trim() ? now.title : this.base.title } };
  }

  get unsaved() {
    return this.sent.length > 0 || Boolean(this.edit());
  }

  keep() {
    const edits = [...this.sent, this.edit()].filter(Boolean);
    try {
      if (edits.length) localStorage.setItem(this.place, JSON.stringify(edits));
      else localStorage.removeItem(this.place);
      this.kept = true;
    } catch {
      this.kept = false;
    }
  }

  // Takes over what another tab left unsent, as if it had been typed here.
  adopt({ place, edits }) {
    this.sent.push(...edits);
    this.base = edits.at(-1).to;
    this.write(this.base);
    this.keep();
    if (this.kept) localStorage.removeItem(place);
  }

  typed() {
    this.keep();
    if (!this.failing) this.tell("Saving…");
    this.since ??= Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), Math.min(PAUSE, this.since + LONGEST_WAIT - Date.now()));
  }

  // Resolves to whether all is saved.
  save() {
    this.saving = (this.saving ?? Promise.resolve()).then(() => this.flush());
    return this.saving;
  }

  async flush() {
    clearTimeout(this.timer);
    this.since = undefined;
    try {
      // An edit whose answer was lost is sent again as it was: a longer one would be merged with it.
      await this.deliver();
      const edit = this.edit();
      if (edit) {
        this.sent.push(edit);
        this.base = edit.to;
        this.keep();
        await this.deliver();
      }
    } catch (error) {
      this.failing = true;
      const meanwhile = this.kept ? "Your words are kept in this browser" : "Keep this tab open";
      this.tell(isFinal(error) ? `Not saved. ${error.message}` : `Not saved yet. ${error.status ? error.message : "The server does not answer."} ${meanwhile}, and Veil keeps trying.`, true);
      if (!isFinal(error)) this.timer = setTimeout(() => this.save(), RETRY);
      return false;
    }
    this.failing = false;
    if (this.isNew) return true;
    await this.takeIn().catch(() => {});
    if (!this.unsaved) this.tell("Saved");
    return true;
  }

  async deliver() {
    while (this.sent.length) {
      try {
        await post(this.sent[0]);
      } catch (error) {
        if (isFinal(error)) this.base = this.sent.splice(0)[0].from;
        throw error;
      }
      this.sent.shift();
      this.isNew = false;
      this.keep();
    }
  }

  // Shows what others have written, in each field that has nothing unsent.
  async takeIn() {
    const stored = await request(`/api/tables/${table}/page?${new URLSearchParams({ page: this.page })}`, { method: "GET" });
    const theirs = { notes: "", picture: "", kind: "note", ...stored };
    const tidy = (name, words) => (TEXTS.includes(name) ? words.trim() : words.trim().replace(/\s+/g, " ").normalize());
    for (const [name, words] of Object.entries(this.read())) {
      const untitled = name === "title" && !words.trim() && theirs.title === "Untitled";
      if (words !== this.base[name] || tidy(name, words) === theirs[name] || untitled || this.composing) continue;
      this.base = { ...this.base, [name]: theirs[name] };
      this.write({ [name]: theirs[name] });
    }
    await this.saved();
  }
}
