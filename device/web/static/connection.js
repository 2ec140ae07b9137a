// The connection to the referee: what it last said, and how to ask it things.

import { button, find, h, isolated, sheet } from "./dom.js";
import { ownName, randomName } from "./storage.js";

const SILENCE_MS = 4000; // the referee sends something every second
const ANSWER_MS = 15000;
const DOUBLE_TAP_MS = 500;
const RETRY_MS = 1000;
const AGAIN_MS = 400; // how often a tab polls when the browser's other tabs hold its streams
const TOAST_MS = 4000;

/**
 * The last of each thing that the referee sent. Each change fires an event of the same name.
 * No event fires before the state and the wording have arrived, so listeners may rely on both.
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

/**
 * The key of the match that a version belongs to.
 * @param {string} version
 */
export const keyIn = (version) => version.split("/")[0];

let leaving = new AbortController();

/**
 * Removes the previous view's listeners. The new view's `on` draws at once, and again at each event.
 * @returns {{on: On, signal: AbortSignal}}
 */
export function nextView() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  /** @type {On} */
  const on = (event, draw) => {
    latest.addEventListener(event, draw);
    signal.addEventListener("abort", () => latest.removeEventListener(event, draw));
    draw();
  };
  return { on, signal };
}

/**
 * As a view's `on`, but it listens until the dialog closes.
 * @param {HTMLDialogElement} dialog
 * @returns {On}
 */
export const whileOpen = (dialog) => (event, draw) => {
  latest.addEventListener(event, draw);
  dialog.addEventListener("close", () => latest.removeEventListener(event, draw));
  draw();
};

export function showWhenOffline() {
  const offline = find("#offline");
  latest.addEventListener("state", () => {
    offline.hidden = true;
  });
  latest.addEventListener("offline", () => {
    offline.textContent = t("ui-offline") || "…";
    offline.hidden = false;
  });
}

/** @type {EventSource | undefined} */
let source;
let timer = 0;
let toastTimer = 0;
/** @type {Record<string, string>} The raw data of the last event of each name. */
let heard = {};

export function connect() {
  /** @type {(after: number, then: () => void) => void} */
  const next = (after, then) => {
    clearTimeout(timer);
    timer = setTimeout(then, after);
  };
  const lost = () => {
    source?.close();
    heard = {};
    latest.dispatchEvent(new Event("offline"));
    next(RETRY_MS, connect);
  };
  source?.close();
  source = new EventSource(`/api/live?browser=${ownName("localStorage")}`);
  source.onerror = lost;
  source.addEventListener("again", () => {
    source?.close();
    next(AGAIN_MS, connect);
  });
  next(SILENCE_MS, lost);
  for (const name of ["state", "lights", "oled", "beat"]) {
    source.addEventListener(name, async ({ data }) => {
      next(SILENCE_MS, lost);
      if (heard[name] === data) return;
      heard[name] = data;
      Object.assign(latest, { [name]: JSON.parse(data) });
      const language = latest.state?.language;
      if (name === "state" && latest.wording?.language !== language) {
        /** @type {Reply<Wording>} */
        const reply = await ask("/api/wording");
        if (!reply.ok) return lost();
        latest.wording = { ...reply.data, language };
        latest.dispatchEvent(new Event("wording"));
      }
      if (latest.wording) latest.dispatchEvent(new Event(name));
    });
  }
}

/**
 * As `AbortSignal.timeout`, which needs Safari 16.
 * @param {number} ms
 */
export function abortedAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

const securePage = () => `https://${location.host}${location.pathname}`;

/**
 * POSTs the body, or GETs if there is none. Never throws.
 * @template Data
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<Reply<Data>>}
 */
export async function ask(path, body) {
  if (path === "/api/unlock" && !isSecureContext) {
    location.replace(`${securePage()}#${body}`); // never send the code over plain HTTP
    return { ok: false, status: 0, data: { error: "" } };
  }
  const post =
    body instanceof Blob
      ? { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body }
      : {
          method: "POST",
          headers: { "Content-Type": "application/json" },
          body: JSON.stringify(body),
          signal: abortedAfter(ANSWER_MS),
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
  note.textContent = isolated(text);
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
    if (!isSecureContext) {
      const link = h("a.link-button", { href: securePage() + location.hash }, t("ui-secure"));
      const notice = sheet(t("ui-code"), t("ui-close"), h("p", {}, t("ui-secure-help")), link);
      return notice.addEventListener("close", () => resolve(false));
    }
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

/** Lets this browser in by the code that a QR link carries, and takes the code out of the address. */
export async function takeCode() {
  const code = location.hash.match(/^#(\d{6})$/)?.[1];
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  const reply = await ask("/api/unlock", code);
  if (!reply.ok) toast(reply.data.error);
}

/**
 * As `ask`, but it asks for the table's code if that is needed.
 * @type {typeof ask}
 */
export async function askWithCode(path, body) {
  const reply = await ask(path, body);
  return reply.status === 401 && (await unlock()) ? ask(path, body) : reply;
}

/**
 * Asks a question in a sheet, and resolves to whether the answer was yes.
 * @param {string} question
 * @param {string[]} options No, then yes.
 * @returns {Promise<boolean>}
 */
function agree(question, [no, yes]) {
  return new Promise((resolve) => {
    const answers = h(
      "div.row",
      {},
      button("leave", no, () => dialog.close()),
      button("agree", yes, () => dialog.close("yes"), { class: "primary" }),
    );
    const dialog = sheet(t("ui-correct-anyway"), t("ui-close"), h("p.ruling", {}, question), answers);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** The last order that got no answer. A retry reuses its id, so the referee does not carry it out twice. */
let unanswered = { what: "", id: "" };

/**
 * @param {Record<string, unknown>} body
 * @returns {Promise<boolean>}
 */
async function send(body) {
  const what = JSON.stringify(body);
  const id = unanswered.what === what ? unanswered.id : randomName();
  const reply = await ask("/api/order", { ...body, id });
  unanswered = { what: reply.status ? "" : what, id };
  if (reply.ok) return true;
  const { error, agreeing, options } = reply.data;
  if (reply.status === 401) return (await unlock()) && send(body);
  if (options) return (await agree(error, options)) && send({ ...body, ...agreeing });
  toast(error);
  return false;
}

/** The last order, while it is on its way or a double tap could repeat it. */
let last = { what: "" };

/**
 * Sends an order, and resolves to whether it was carried out. The second tap of a double tap is ignored.
 * @param {Record<string, unknown>} body A command of match/events.py: its name in `do`, in lower case, and its fields.
 */
export async function order(body) {
  if (body.do === "pressed" || body.do === "aim") return send(body); // these are meant to repeat
  // `paused` is left out, since the first tap turns Pause into Play on.
  const what = JSON.stringify({ ...body, version: null, paused: null });
  if (last.what === what) return false;
  const given = { what };
  last = given;
  const sent = send(body);
  const instant = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  sent.then((done) => done && instant).then(() => Object.assign(given, { what: "" }));
  return sent;
}

/**
 * A button that does what a side's button on the device does.
 * @param {string} key
 * @param {Child} label
 * @param {number} side
 */
export const callButton = (key, label, side) =>
  button(key, label, () => order({ do: "call", side, version: latest.state.version }));
