// Brings part of the page up to date in place, so focus and open folds survive a push.

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;
// What the person at this screen has set, which the server cannot know.
const LOCAL = new Set(["open", "aria-invalid", "aria-busy", "hidden", "style"]);

export function fragment(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(into, wanted) {
  const spare = new Map();
  for (const node of into.childNodes) {
    if (!node.classList?.contains("fading")) spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  }
  const pairs = [...wanted.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  // Leavers go first: moving a node that stays would take its focus away.
  for (const node of [...spare.values()].flat()) leave(node);
  let cursor = into.firstChild;
  for (const [old, node] of pairs) {
    while (cursor?.classList?.contains("fading")) cursor = cursor.nextSibling;
    if (old) update(old, node);
    if (old && old === cursor) cursor = cursor.nextSibling;
    else into.insertBefore(old ?? node, cursor);
  }
}

function update(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  // A slot is a region with pushes of its own, and the page's scripts write what is local.
  if (old.matches("[data-slot], [data-local]") || old.isEqualNode(node)) return;
  for (const name of old.getAttributeNames()) {
    if (!node.hasAttribute(name) && !LOCAL.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (!LOCAL.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, node);
}

function leave(node) {
  if (!node.hasAttribute?.("data-fades")) return node.remove();
  node.classList.add("fading");
  Promise.allSettled(node.getAnimations().map((each) => each.finished)).then(() => node.remove());
}
