// The connection to the referee: what it last said, and how to ask it things.

import { h, sheet } from "./dom.js";

const SILENCE_MS = 12000; // the referee sends something every five seconds
const RETRY_MS = 1000;
const TOAST_MS = 4000;

export const table = Object.assign(new EventTarget(), { state: null, lights: null, oled: null, wording: null });
export const t = (key) => table.wording?.words[key] ?? "";

let source, timer, toastTimer;

export function connect() {
  const again = (after) => {
    clearTimeout(timer);
    timer = setTimeout(connect, after);
  };
  source?.close();
  source = new EventSource("/api/live");
  again(SILENCE_MS);
  source.onerror = () => {
    source.close();
    table.dispatchEvent(new Event("offline"));
    again(RETRY_MS);
  };
  for (const name of ["state", "lights", "oled", "beat"]) {
    source.addEventListener(name, async ({ data }) => {
      again(SILENCE_MS);
      table[name] = JSON.parse(data);
      const language = table.state?.language;
      if (name === "state" && table.wording?.language !== language) {
        const reply = await ask("/api/wording");
        if (!reply.ok) return again(RETRY_MS);
        table.wording = { ...reply.data, language };
        table.dispatchEvent(new Event("wording"));
      }
      if (table.wording) table.dispatchEvent(new Event(name));
    });
  }
}

export async function ask(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(path, body === undefined ? {} : post);
    return { ok: response.ok, status: response.status, data: await response.json() };
  } catch {
    return { ok: false, status: 0, data: { error: t("ui-offline") } };
  }
}

export function toast(text) {
  const note = document.getElementById("toast");
  note.textContent = text;
  note.hidePopover?.();
  note.showPopover?.(); // so that it shows over an open dialog
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    note.textContent = "";
    note.hidePopover?.();
  }, TOAST_MS);
}

// Resolves to whether the right code was given.
export function unlock() {
  return new Promise((resolve) => {
    const input = h("input.code", { inputmode: "numeric", autocomplete: "one-time-code", maxlength: 7, required: true, "aria-label": t("ui-code") });
    const error = h("p.error", { role: "alert" });
    const onsubmit = async (event) => {
      event.preventDefault();
      const reply = await ask("/api/unlock", input.value);
      if (reply.ok) dialog.close("unlocked");
      else error.textContent = reply.data.error;
    };
    const form = h("form.stack", { onsubmit }, h("p.help", {}, t("ui-code-help")), input, error, h("button.primary", {}, t("ui-unlock")));
    const dialog = sheet(t("ui-code"), t("ui-close"), form);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "unlocked"));
    input.focus();
  });
}

// Resolves to whether it was carried out.
export async function order(body) {
  let reply = await ask("/api/order", body);
  if (reply.status === 401) {
    if (!(await unlock())) return false;
    reply = await ask("/api/order", body);
  }
  if (!reply.ok) toast(reply.data.error);
  return reply.ok;
}
