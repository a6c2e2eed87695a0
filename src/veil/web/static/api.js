// Requests to the server. A command keeps one key through every resend, so it acts once.

export const { root, table, seat } = document.body.dataset;

export class Refused extends Error {
  constructor(sentence, field = "", settled = true) {
    super(sentence);
    Object.assign(this, { field, settled });
  }
}

// crypto.randomUUID does not exist on plain HTTP, which is how a home network is reached.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function request(path, { method = "POST", body, headers = {}, tries = 1 } = {}) {
  let reply;
  for (let tried = 1; !reply; tried++) {
    try {
      reply = await fetch(root + path, {
        method,
        body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
        headers: { "Content-Type": "application/json", ...(seat && { "Veil-Seat": seat }), ...headers },
        signal: AbortSignal.timeout?.(body instanceof Blob ? 300_000 : 20_000),
      });
    } catch {
      if (tried >= tries) throw new Refused("The server did not answer, so that may not be saved. Try it again; it will not count twice.", "", false);
      await new Promise((resume) => setTimeout(resume, 400 * tried));
    }
  }
  const isJson = reply.headers.get("Content-Type")?.includes("json");
  const answer = isJson && reply.status !== 204 ? await reply.json() : await reply.text();
  if (reply.ok) return answer;
  throw new Refused(answer.detail ?? "The server could not take that, so it was not saved.", answer.field, reply.status < 500);
}

const unsettled = new Map();

export async function send(command) {
  const text = JSON.stringify(command);
  const key = unsettled.get(text) ?? newKey();
  unsettled.clear();
  try {
    return await request(`/api/tables/${table}/commands`, { body: command, headers: { "Idempotency-Key": key }, tries: 3 });
  } catch (error) {
    if (!error.settled) unsettled.set(text, key);
    throw error;
  }
}
