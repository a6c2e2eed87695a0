// The search page of a published book. It is no module, so that it also runs from a folder on disk.

const BEFORE = 60;
const SHOWN = 220;

const form = document.querySelector("form[role=search]");
const status = document.querySelector("[role=status]");
const list = document.querySelector(".found");

// One character for each, so that a place in the folded text is the same place in the original.
const folded = (text) =>
  text.replace(/[^]/g, (each) => each.normalize("NFKD")[0].toLowerCase()[0]).replace(/[‘’]/g, "'").replace(/[−–]/g, "-");

const articles = [...document.querySelector("template").content.children].map((item) => ({
  item,
  title: folded(item.querySelector("a").textContent),
  text: folded(item.querySelector("p").textContent),
}));

function result({ item, text }, words) {
  const copy = item.cloneNode(true);
  const passage = copy.querySelector("p");
  const whole = passage.textContent;
  const word = [words.join(" "), ...words].find((each) => text.includes(each)) ?? "";
  const at = text.indexOf(word);
  const from = at > BEFORE ? text.lastIndexOf(" ", at - BEFORE) + 1 : 0;
  const to = text.indexOf(" ", at + word.length + SHOWN - BEFORE);
  const mark = Object.assign(document.createElement("mark"), { textContent: whole.slice(at, at + word.length) });
  const rest = to < 0 ? whole.slice(at + word.length) : `${whole.slice(at + word.length, to)}…`;
  passage.replaceChildren(from ? "…" : "", whole.slice(from, at), mark, rest);
  return copy;
}

function search() {
  const words = folded(form.q.value.normalize()).split(/\s+/).filter(Boolean);
  const holds = (text) => words.every((word) => text.includes(word));
  const rank = ({ title, text }) => [title === words.join(" "), holds(title), text.includes(words.join(" ")), true].indexOf(true);
  const found = words.length ? articles.filter(({ title, text }) => holds(`${title} ${text}`)) : [];
  list.replaceChildren(...found.sort((one, other) => rank(one) - rank(other)).map((each) => result(each, words)));
  status.textContent = found.length ? `${found.length} found` : words.length ? "Nothing holds all of those words." : "";
}

// The words are kept in the address, for Back and for a link.
const remember = () => history.replaceState(null, "", `?${new URLSearchParams({ q: form.q.value })}`);
form.addEventListener("input", search);
form.addEventListener("change", remember);
list.addEventListener("click", remember);
form.q.value = new URLSearchParams(location.search).get("q") ?? "";
search();
if (!form.q.value) addEventListener("load", () => form.q.focus());
