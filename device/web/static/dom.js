// Builds elements. Text only ever goes in as text, so no name can become markup.

import { settle } from "./steady.js";

const [REOPEN_TRIES, REOPEN_MS] = [30, 100];

/**
 * An element from "tag.class.class". A property is a listener (on...), a CSS variable (--...) or an attribute.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} tag
 * @param {Record<string, unknown>} props
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(/** @type {Tag} */ (name));
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(props)) {
    if (value === false || value == null) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), /** @type {EventListener} */ (value));
    else if (key.startsWith("--")) element.style.setProperty(key, String(value));
    else element.setAttribute(key, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function present(child) {
  if (Array.isArray(child)) return child.flatMap(present);
  if (child instanceof Node) return [child];
  return child || child === 0 ? [isolated(String(child))] : [];
}

const DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const RIGHT_TO_LEFT = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const RIGHT_TO_LEFT_RUN = new RegExp(String.raw`${RIGHT_TO_LEFT}(?:[\s\p{M}\p{Cf}]*${RIGHT_TO_LEFT})*`, "gu");

/**
 * Isolates right-to-left text, which can only be a name, so that it does not reorder the dice or the score.
 * @param {string} text
 */
export const isolated = (text) =>
  text.replace(DIRECTION_MARKS, "").replace(RIGHT_TO_LEFT_RUN, "\u2067$&\u2069");

/**
 * An element that index.html has.
 * @param {string} selector
 */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Replaces the children, and keeps the focus on the control with the same data-key.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  parent.replaceChildren(...present(children));
  const same = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
  return parent;
}

/**
 * @param {string} key
 * @param {Child} label
 * @param {() => unknown} onclick
 */
export const button = (key, label, onclick, props = {}) =>
  h("button", { type: "button", "data-key": key, onclick, ...props }, label);

/** A sheet adds a history entry, so that Back closes it. This is that entry's address while it is current. */
let guarded = "";

function guardBack() {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  guarded = location.href;
}

addEventListener("popstate", () => {
  const wentBack = guarded === location.href && !history.state?.sheet;
  guarded = history.state?.sheet ? location.href : "";
  if (!wentBack) return;
  const open = [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
  if (!open.length) return history.back(); // the sheet was already closed, so Back leaves the page
  open.pop()?.close();
  if (open.length) guardBack();
});

/** The key of the control that was last pressed. */
let tapped = "";
addEventListener(
  "click",
  ({ target }) => {
    tapped = (target instanceof Element && target.closest("[data-key]")?.getAttribute("data-key")) || "";
  },
  true,
);

/** Closes every sheet, and opens each again once the control that opened it has been drawn anew. */
export async function reopenSheets() {
  const open = [...document.querySelectorAll("dialog")];
  for (const dialog of open) dialog.close();
  for (const key of open.map((dialog) => dialog.dataset.opener ?? "")) {
    let opener = null;
    for (let tries = 0; tries < REOPEN_TRIES && !opener; tries++) {
      await new Promise((resolve) => setTimeout(resolve, REOPEN_MS));
      opener = [...document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].pop();
    }
    if (!(opener instanceof HTMLElement)) return;
    opener.click();
  }
}

/**
 * Opens a dialog over the page. Back closes it.
 * @param {string} title
 * @param {string} closeLabel
 * @param {Child[]} children
 * @returns {HTMLDialogElement}
 */
export function sheet(title, closeLabel, ...children) {
  const dialog = h("dialog", { "aria-label": title, "data-opener": tapped });
  dialog.addEventListener("close", () => {
    dialog.remove();
    settle();
  });
  const close = button("close", "✕", () => dialog.close(), { class: "quiet", "aria-label": closeLabel });
  dialog.append(h("header", {}, h("h2", {}, title), close), ...present(children));
  document.body.append(dialog);
  dialog.showModal();
  settle();
  guardBack();
  return dialog;
}

/** @type {Record<string, number[] | undefined>} Cells of a 3x3 grid. */
const PIPS = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
  // Spanish-style poker dice: seven black pips for the nine, and eight red for the ten.
  9: [0, 2, 3, 4, 5, 6, 8],
  T: [0, 1, 2, 3, 5, 6, 7, 8],
};

/** @param {string} face */
export const faceName = (face) => ({ T: "gallegos (10)", 9: "negros (9)" })[face] ?? face;

/** @param {string | null} face */
export function die(face) {
  if (!face) return h("span.die.empty");
  const pips = PIPS[face]?.map((cell) =>
    h("i", { "--row": Math.floor(cell / 3) + 1, "--column": (cell % 3) + 1 }),
  );
  const drawn = pips ?? h("b", {}, face);
  return h("span.die", { role: "img", "aria-label": faceName(face), "data-face": face }, drawn);
}

/**
 * The biggest group first, as a player would line them up.
 * @param {string} dice
 */
export const grouped = (dice) => [...dice].sort((a, b) => dice.split(b).length - dice.split(a).length);

/** @param {string | null} dice */
export const hand = (dice) => h("div.hand", {}, (dice ? grouped(dice) : Array(5).fill(null)).map(die));
