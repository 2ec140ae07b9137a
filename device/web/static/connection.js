// The connection to the referee: what it last said, and how to ask it things.

import { button, find, h, sheet } from "./dom.js";

const SILENCE_MS = 12000; // the referee sends something every five seconds
const RETRY_MS = 1000;
const TOAST_MS = 4000;

/**
 * The last of each thing that the referee sent, and an event of the same name when it changes.
 * No event comes before the state and the wording have, so what draws may count on them.
 */
export const latest =
  /** @type {EventTarget & {state: State, wording: Wording, lights?: Lights, oled?: string | null}} */ (
    new EventTarget()
  );

/**
 * Words in the table's language.
 * @param {string} key
 */
export const t = (key) => latest.wording?.words[key] ?? "";

/** @type {EventSource | undefined} */
let source;
let timer = 0;
let toastTimer = 0;

export function connect() {
  /** @param {number} after */
  const again = (after) => {
    clearTimeout(timer);
    timer = setTimeout(connect, after);
  };
  source?.close();
  source = new EventSource("/api/live");
  again(SILENCE_MS);
  source.onerror = () => {
    source?.close();
    latest.dispatchEvent(new Event("offline"));
    again(RETRY_MS);
  };
  for (const name of ["state", "lights", "oled", "beat"]) {
    source.addEventListener(name, async ({ data }) => {
      again(SILENCE_MS);
      Object.assign(latest, { [name]: JSON.parse(data) });
      const language = latest.state?.language;
      if (name === "state" && latest.wording?.language !== language) {
        /** @type {Reply<Wording>} */
        const reply = await ask("/api/wording");
        if (!reply.ok) return again(RETRY_MS);
        latest.wording = { ...reply.data, language };
        latest.dispatchEvent(new Event("wording"));
      }
      if (latest.wording) latest.dispatchEvent(new Event(name));
    });
  }
}

/**
 * Posts the body, or gets if there is none. It never throws.
 * @template Data
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<Reply<Data>>}
 */
export async function ask(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(path, body === undefined ? {} : post);
    return { ok: response.ok, status: response.status, data: await response.json() };
  } catch {
    return { ok: false, status: 0, data: { error: t("ui-offline") } };
  }
}

/** @param {string} text */
export function toast(text) {
  const note = find("#toast");
  note.textContent = text;
  note.hidePopover?.();
  note.showPopover?.(); // so that it shows over an open dialog
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    note.textContent = "";
    note.hidePopover?.();
  }, TOAST_MS);
}

/** @returns {Promise<boolean>} Whether the right code was given. */
export function unlock() {
  return new Promise((resolve) => {
    const input = h("input.code", {
      inputmode: "numeric",
      autocomplete: "one-time-code",
      maxlength: 7,
      required: true,
      "aria-label": t("ui-code"),
    });
    const error = h("p.error", { role: "alert" });
    const form = h(
      "form.stack",
      {},
      h("p.help", {}, t("ui-code-help")),
      input,
      error,
      h("button.primary", {}, t("ui-unlock")),
    );
    const dialog = sheet(t("ui-code"), t("ui-close"), form);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const reply = await ask("/api/unlock", input.value);
      if (reply.ok) dialog.close("unlocked");
      else error.textContent = reply.data.error;
    });
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "unlocked"));
    input.focus();
  });
}

/**
 * Resolves to whether it was carried out.
 * @param {Record<string, unknown>} body One of the orders in orders.py.
 */
export async function order(body) {
  let reply = await ask("/api/order", body);
  if (reply.status === 401) {
    if (!(await unlock())) return false;
    reply = await ask("/api/order", body);
  }
  if (!reply.ok) toast(reply.data.error);
  return reply.ok;
}

/**
 * A button that does what a side's button on the device does.
 * @param {string} key
 * @param {string} label
 * @param {number} side
 */
export const callButton = (key, label, side) =>
  button(key, label, () => order({ do: "call", side, version: latest.state.version }));
