// Plans that are being made, or were last sealed, kept in this browser. So they are there to amend
// after a take-back, a reload or a save of the menu.

const KEY = `plans:${location.pathname}`;
const stored = () => JSON.parse(localStorage.getItem(KEY) ?? "{}");

/** The draft that was kept for this very decision, if there is one. */
export function keptDraft({ ship, number }) {
  const kept = stored()[ship];
  return kept?.number === number ? kept.draft : undefined;
}

export function keepDraft({ ship, number }, draft) {
  localStorage.setItem(KEY, JSON.stringify({ ...stored(), [ship]: { number, draft } }));
}

export const forgetDrafts = () => localStorage.removeItem(KEY);
