// The LEDs, the OLED and the buttons, as they are on the device.

import { button, fill, h } from "./dom.js";
import { order, t, table } from "./table.js";

const [WIDTH, HEIGHT] = [128, 64];
const GLOW = [150, 226, 255, 255];

export function device(on) {
  const leds = h("div.leds");
  const canvas = h("canvas", { width: WIDTH, height: HEIGHT, role: "img", "aria-label": "OLED" });
  const secret = h("p.help", {}, t("ui-secret"));
  on("lights", () => {
    const { pitch, goals } = table.lights;
    const led = (kind) => (lit) => h(`span.led.${kind}`, { "data-lit": lit });
    fill(leds, led("red")(goals[0]), pitch.map(led("green")), led("red")(goals[1]));
  });
  on("oled", () => {
    const bits = atob(table.oled ?? "");
    const image = new ImageData(WIDTH, HEIGHT);
    for (let n = 0; n < bits.length * 8; n++) {
      if (bits.charCodeAt(n >> 3) & (128 >> (n & 7))) image.data.set(GLOW, 4 * n);
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
    secret.hidden = table.oled !== null;
  });
  const key = (name) => button(name, t(`ui-${name}`), () => order({ do: "press", button: name }), { class: "key" });
  return h("section.stack", {},
    h("h1", {}, t("ui-device")),
    h("div.box", {}, leds, canvas, secret, h("div.row", {}, ["left", "middle", "right"].map(key))),
    button("hold", t("ui-hold"), () => order({ do: "press", button: "middle", held: true })),
    h("p.help", {}, t("ui-device-help")));
}
