// The LEDs, the OLED and the buttons, as they are on the device.

import { backupButton, reportButton } from "./backup.js";
import { keyIn, latest, order, t } from "./connection.js";
import { button, fill, h } from "./dom.js";

const [WIDTH, HEIGHT] = [128, 64];
const GLOW = [150, 226, 255, 255];

/** @type {View} */
export function device(on) {
  const leds = h("div.leds");
  const canvas = h("canvas", { width: WIDTH, height: HEIGHT, role: "img", "aria-label": "OLED" });
  const secret = h("p.help", {}, t("ui-secret"));
  on("lights", () => {
    if (!latest.lights) return;
    const [left, right] = latest.lights.goals.map((lit) => h("span.led.red", { "data-lit": lit }));
    fill(
      leds,
      left,
      latest.lights.pitch.map((lit) => h("span.led.green", { "data-lit": lit })),
      right,
    );
  });
  on("oled", () => {
    const bits = atob(latest.oled ?? "");
    const image = new ImageData(WIDTH, HEIGHT);
    for (let n = 0; n < bits.length * 8; n++) {
      if (bits.charCodeAt(n >> 3) & (128 >> (n & 7))) image.data.set(GLOW, 4 * n);
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    secret.hidden = latest.oled !== null;
  });
  /** @param {string} name */
  const key = (name) =>
    button(name, t(`ui-${name}`), () => order({ do: "pressed", button: name }), { class: "key" });
  return h(
    "section.stack",
    {},
    h("h1", {}, t("ui-device")),
    h("div.box", {}, leds, canvas, secret, h("div.row", {}, ["left", "middle", "right"].map(key))),
    button("hold", t("ui-hold"), () => order({ do: "pressed", button: "middle", held: true })),
    h("p.help", {}, t("ui-device-help")),
    backupButton(),
    reportButton(() => keyIn(latest.state.version)),
  );
}
