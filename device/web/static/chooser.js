// Chooses the camera, and shows the QR code that brings a phone to the table.

import { ask, askWithCode, t, toast } from "./connection.js";
import { button, fill, h } from "./dom.js";

const STEP_MS = 1000;
const KINDS = ["phone", "camera", "stream", "none"];

/** @param {Source} source */
function invitation({ link, for_camera, reachable, shared }) {
  if (!link || !(for_camera || reachable)) return shared && h("p.help", {}, t("ui-source-unreachable"));
  const scan = t(for_camera ? "ui-source-scan" : "ui-source-players");
  const notes = reachable ? ["ui-source-warning", "ui-source-firewall"] : ["ui-source-unreachable"];
  const qr = h("img", { src: `/api/invitation.svg?${Date.now()}`, alt: scan });
  const words = [h("p", {}, scan), h("code", {}, link), notes.map((key) => h("p.help", {}, t(key)))];
  return h("div.invitation", {}, qr, h("div.stack", {}, words));
}

/**
 * @param {AbortSignal} signal
 * @param {(source: Source) => void} [told] Called at each change, whoever made it.
 */
export function chooser(signal, told) {
  const element = h("div.stack.chooser");
  const address = h("input", {
    inputmode: "url",
    autocomplete: "off",
    autocapitalize: "none",
    required: true,
  });
  address.setAttribute("aria-label", t("ui-source-address"));
  let drawn = "";
  let typing = false; // a stream has been picked, and its address is still to come

  /** @param {{source?: string, shared?: boolean}} changed */
  async function change(changed) {
    const reply = await askWithCode("/api/source", changed);
    if (!reply.ok) return toast(reply.data.error);
    typing = false;
    address.value = "";
    refresh();
  }

  /** @param {string} kind */
  async function pick(kind) {
    if (kind !== "stream") return change({ source: kind });
    typing = true;
    await refresh();
    address.focus();
  }

  const form = h("form.row", {}, address, h("button", {}, t("ui-source-connect")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    change({ source: address.value });
  });

  /** @param {Source} source */
  function draw(source) {
    const kind = typing ? "stream" : source.kind;
    const kinds = KINDS.map((one) =>
      button(one, [t(`ui-source-${one}`), h("small", {}, t(`ui-source-${one}-help`))], () => pick(one), {
        class: "choice",
        "aria-pressed": String(one === kind),
      }),
    );
    const webcams = source.webcams.map((name, number) =>
      button(`webcam-${number}`, `${t("ui-source-webcam")} ${number + 1}`, () => change({ source: name }), {
        "aria-pressed": String(name === source.shown),
      }),
    );
    const share = h("input", {
      type: "checkbox",
      checked: source.shared,
      "data-key": "share",
      onchange: () => change({ shared: !source.shared }),
    });
    // With --host, the page is on the network whatever is chosen here.
    const mayShare = source.kind !== "phone" && (source.shared || !source.reachable);
    address.placeholder = source.kind === "stream" ? source.shown : "rtsp://";
    fill(
      element,
      h("div.choices", {}, kinds),
      kind === "camera" && webcams.length > 1 && h("div.row", {}, webcams),
      kind === "stream" && form,
      kind !== "none" && h("p.help", {}, t("ui-source-mount")),
      mayShare && h("label.share", {}, share, t("ui-source-share")),
      invitation(source),
    );
    told?.(source);
  }

  async function refresh() {
    /** @type {Reply<Source>} */
    const reply = await ask("/api/source");
    const state = JSON.stringify([reply.data, typing]);
    if (state === drawn || !reply.status) return;
    drawn = state;
    if (reply.ok) return draw(reply.data);
    const unlock = button("unlock", t("ui-unlock"), () => askWithCode("/api/source").then(refresh));
    fill(element, h("p.help", {}, reply.data.error), reply.status === 401 && unlock);
  }

  async function follow() {
    if (signal.aborted) return;
    if (!document.hidden) await refresh();
    setTimeout(follow, STEP_MS);
  }

  follow();
  return element;
}
