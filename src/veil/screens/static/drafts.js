// What this person has changed in each form, and nothing else. It outlasts a reload of the tab.

const PLACE = `drafts ${location.pathname} ${document.body.dataset.table}`; // A published game has one path for all.
const drafts = new Map(stored());

// A browser may forbid storage, or be full. Drafts then last as long as the page.
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(PLACE));
  } catch {
    return [];
  }
}

function store() {
  try {
    sessionStorage.setItem(PLACE, JSON.stringify([...drafts]));
  } catch {}
}

// A door asks for the server's key, which must not be left lying about.
export const keepsDraft = (form) => Boolean(document.body.dataset.seat && form.dataset.key);

export const draftOf = (form) => drafts.get(form.dataset.key) ?? { step: 0, fields: {} };

export function amend(form, changes) {
  if (!keepsDraft(form)) return;
  drafts.set(form.dataset.key, { ...draftOf(form), ...changes });
  store();
}

export function discard(form) {
  if (drafts.delete(form.dataset.key)) store();
}
