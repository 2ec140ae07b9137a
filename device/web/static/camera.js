// Aiming the camera: what it sees, what it reads, and what would help.

import { ask, latest, order, t, unlock } from "./connection.js";
import { button, fill, h } from "./dom.js";
import { marked } from "./photo.js";

const STEP_MS = 500;

/** @type {View} */
export function camera(on, signal) {
  const picture = h("div");
  const advice = h("div.stack", { "aria-live": "polite" });
  const line = latest.wording.games[latest.state.game].sided;
  let advised = "";

  /** @param {Seen & {advice: Record<string, string>}} seen */
  async function show(seen) {
    const image = h("img", { src: `/api/camera.jpg?${Date.now()}`, alt: t("ui-photo") });
    await image.decode().then(
      () => fill(picture, marked(image, seen, { line })),
      () => {},
    );
    // A screen reader would say it again each time that it was redrawn.
    if (advised === JSON.stringify(seen.advice)) return;
    advised = JSON.stringify(seen.advice);
    fill(
      advice,
      Object.entries(seen.advice).map(([name, text]) => h("p.advice", { "data-name": name }, text)),
    );
  }

  async function look() {
    if (signal.aborted) return;
    if (!document.hidden) {
      /** @type {Reply<Seen & {advice: Record<string, string>}>} */
      const reply = await ask("/api/camera.json");
      if (reply.status === 401) {
        fill(
          picture,
          button("unlock", t("ui-show-photo"), async () => (await unlock()) && look()),
        );
        return;
      }
      await ask("/api/order", { do: "aim" });
      if (reply.ok) await show(reply.data);
      else if (reply.status) fill(picture, h("p.advice", {}, t("ui-no-camera")));
    }
    setTimeout(look, STEP_MS);
  }

  const counting = h("div.stack.counting", { "aria-live": "polite" });
  let drawn = "";
  on("state", () => {
    const { aiming, paused } = latest.state;
    // The clock ticks every second; a button redrawn under a finger would lose the tap.
    if (drawn === `${aiming} ${paused}`) return;
    drawn = `${aiming} ${paused}`;
    const pause = button("pause", t(paused ? "ui-resume" : "ui-pause"), () =>
      order({ do: "pause", paused: !paused }),
    );
    const said = paused ? "ui-aim-paused" : aiming ? "ui-aiming" : "ui-aim-counts";
    fill(counting, h("p", {}, t(said)), (paused || !aiming) && pause);
  });

  look();
  const help = h("p.help", {}, t("ui-camera-help"), line && ` ${t("ui-camera-line")}`);
  return h("section.stack", {}, h("h1", {}, t("ui-camera")), counting, picture, advice, help);
}
