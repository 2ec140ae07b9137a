// Aiming the camera: what it sees, what it reads, and what would help.

import { button, fill, h } from "./dom.js";
import { marked } from "./photo.js";
import { ask, t, table, unlock } from "./table.js";

const STEP_MS = 500;

export function camera(_, signal) {
  const picture = h("div");
  const advice = h("div.stack", { "aria-live": "polite" });
  let said;
  const look = async () => {
    if (signal.aborted) return;
    const { ok, status, data } = document.hidden ? {} : await ask("/api/camera.json");
    if (status === 401) return fill(picture, button("unlock", t("ui-show-photo"), async () => (await unlock()) && look()));
    if (ok) {
      const image = h("img", { src: `/api/camera.jpg?${Date.now()}`, alt: t("ui-photo") });
      await image.decode().then(() => fill(picture, marked(image, data, { line: table.state.game === "futbol" })), () => {});
      if (said !== (said = JSON.stringify(data.advice))) {
        fill(advice, Object.entries(data.advice).map(([name, text]) => h("p.advice", { "data-name": name }, text)));
      }
    } else if (status) fill(picture, h("p.advice", {}, t("ui-no-camera")));
    setTimeout(look, STEP_MS);
  };
  look();
  return h("section.stack", {}, h("h1", {}, t("ui-camera")), picture, advice, h("p.help", {}, t("ui-camera-help")));
}
