// Aiming the camera: what it sees, what it reads, where it takes each player to sit, and what would help.

import { adviceList, aimingCheck, countingStatus } from "./aiming.js";
import { chooser } from "./chooser.js";
import { ask, latest, t, unlock } from "./connection.js";
import { button, fill, h } from "./dom.js";
import { marked } from "./photo.js";

const STEP_MS = 500;

/** @param {CameraView["seats"][number]} seat */
function nameTag({ name, x, y }) {
  return h("bdi.name-tag", { "--x": Math.min(1, Math.max(0, x)), "--y": Math.min(1, Math.max(0, y)) }, name);
}

/**
 * The newest frame with its marks, and the advice.
 * @param {AbortSignal} signal
 * @param {(seen: CameraView) => void} [told] Called with each frame.
 */
export function cameraPicture(signal, told) {
  const picture = h("div");
  const [advice, advise] = adviceList();
  const [check, showCheck] = aimingCheck();
  const help = h("p.help");
  const offer = h(
    "a.link-button",
    { href: `https://${location.host}/phone`, hidden: true },
    t("ui-phone-use"),
  );

  /** @param {CameraView} seen */
  async function show(seen) {
    const image = h("img", { src: `/api/camera.jpg?${Date.now()}`, alt: t("ui-photo") });
    try {
      await image.decode();
    } catch {
      return showNothing(t("ui-no-camera"));
    }
    const known = seen.seats.length >= latest.state.players.length;
    const line = latest.wording.games[latest.state.game].sided && !known;
    const photo = marked(image, seen, { line });
    photo.append(...seen.seats.map(nameTag));
    fill(picture, photo);
    advise(seen.advice);
    showCheck(seen.check);
    told?.(seen);
    const notes = ["ui-camera-help", seen.seats.length && "ui-camera-seats", line && "ui-camera-line"];
    help.textContent = notes.flatMap((key) => (key ? t(key) : [])).join(" ");
    offer.hidden = true;
  }

  /** @param {string} why */
  function showNothing(why, wantsPhone = false) {
    fill(picture);
    advise({ fault: why });
    showCheck(null);
    help.textContent = "";
    offer.hidden = !wantsPhone;
  }

  async function look() {
    if (signal.aborted) return;
    if (!document.hidden) {
      /** @type {Reply<CameraView>} */
      const reply = await ask("/api/camera.json");
      if (reply.status === 401) {
        advise({});
        fill(
          picture,
          button("unlock", t("ui-show-photo"), async () => (await unlock()) && look()),
        );
        return;
      }
      await ask("/api/order", { do: "aim" });
      if (reply.ok) await show(reply.data);
      else showNothing(reply.data.error, "phone" in reply.data && reply.data.phone === true);
    }
    setTimeout(look, STEP_MS);
  }

  look();
  return h("div.stack", {}, picture, check, advice, offer, help);
}

/** @type {View} */
export function camera(on, signal) {
  const change = h("details", {}, h("summary", {}, t("ui-source-change")));
  change.append(
    chooser(signal, ({ kind, for_camera }) => {
      change.open ||= kind === "none" || for_camera;
    }),
  );
  return h(
    "section.stack",
    {},
    h("h1", {}, t("ui-camera")),
    countingStatus(on),
    cameraPicture(signal),
    change,
  );
}
