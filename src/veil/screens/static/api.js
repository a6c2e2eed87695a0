// Requests to the server. What must act only once keeps one key through every resend.

export const { root, table, seat } = document.body.dataset;
export const here = `/t/${table}/${seat}`;

export class Refused extends Error {
  constructor(sentence, field = "", status = 0) {
    super(sentence);
    Object.assign(this, { field, status, settled: status > 0 && status < 500 });
  }
}

// crypto.randomUUID does not exist on plain HTTP, which is how a home network is reached.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function request(path, { method = "POST", body, headers = {}, tries = 1, patience = 20_000 } = {}) {
  let reply, answer;
  for (let tried = 1; answer === undefined; tried++) {
    try {
      reply = await fetch(root + path, {
        method,
        body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
        headers: { "Content-Type": "application/json", ...(seat && { "Veil-Seat": seat }), ...headers },
        signal: AbortSignal.timeout?.(body instanceof Blob ? 300_000 : patience),
      });
      const isJson = reply.headers.get("Content-Type")?.includes("json");
      answer = isJson && reply.status !== 204 ? await reply.json() : await reply.text();
    } catch {
      const promise = headers["Idempotency-Key"] ? ", so that may not be saved. Try it again; it will not count twice." : ". Try again.";
      if (tried >= tries) throw new Refused(`The server did not answer${promise}`);
      await new Promise((resume) => setTimeout(resume, 400 * tried));
    }
  }
  if (reply.ok) return answer;
  // Veil gives every refusal a sentence. A proxy's or a tunnel's own error settles nothing.
  if (!answer.detail) throw new Refused(`Something between you and the server stopped that (error ${reply.status}), so it may not be saved.`);
  throw new Refused(answer.detail, answer.field, reply.status);
}

let unsettled;

export async function requestOnce(path, { body, headers }) {
  const asked = JSON.stringify([path, body instanceof File ? [body.name, body.size] : body]);
  const key = unsettled?.asked === asked ? unsettled.key : newKey();
  unsettled = undefined;
  try {
    return await request(path, { body, headers: { ...headers, "Idempotency-Key": key }, tries: 3 });
  } catch (error) {
    if (!error.settled) unsettled = { asked, key };
    throw error;
  }
}

export async function send(command) {
  const stored = await requestOnce(`/api/tables/${table}/commands`, { body: command });
  dispatchEvent(new Event("veil-sent"));
  return stored;
}
