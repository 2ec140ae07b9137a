// What the browser remembers.

/** @type {Record<string, string | undefined>} */
const untilReload = {};

/**
 * The browser's storage, or a plain object where storage is blocked.
 * @param {"localStorage" | "sessionStorage"} kind
 * @returns {Record<string, string | undefined>}
 */
export function stored(kind) {
  try {
    return window[kind] ?? untilReload;
  } catch {
    return untilReload;
  }
}

export const randomName = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/**
 * A name that this browser or this tab made up for itself, and keeps through a reload.
 * @param {"localStorage" | "sessionStorage"} kind
 */
export function ownName(kind) {
  stored(kind).name ??= randomName();
  return String(stored(kind).name);
}
