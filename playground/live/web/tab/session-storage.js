// Small values that last as long as the tab. A browser may forbid them, and then none is kept.

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`neural-playground:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`neural-playground:${name}`, JSON.stringify(value));
  } catch {
    // After a reload the tab is then taken for a new one, and is offered its work back.
  }
}

/** `crypto.randomUUID` is withheld on a classroom's plain http. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
