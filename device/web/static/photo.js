// A picture of the table with the dice marked on it.

import { badgePlaces } from "./badges.js";
import { t } from "./connection.js";
import { h } from "./dom.js";

const MARGIN_DICE = 1.6;
const BADGE_SHARE = 0.022; // a badge's radius as a share of the visible width, on a small phone
const [NARROWEST, WIDEST] = [1.4, 2.2]; // width over height

/**
 * The part worth looking at: a box around all the dice, of a shape that suits a phone.
 * @param {Seen} seen
 */
function around({ dice, width, height }) {
  if (!dice.length) return { left: 0, top: 0, wide: width, tall: height };
  const margin = MARGIN_DICE * Math.max(...dice.map((one) => one.size));
  /** @param {"x" | "y"} axis */
  const span = (axis) => [
    Math.min(...dice.map((one) => one[axis])) - margin,
    Math.max(...dice.map((one) => one[axis])) + margin,
  ];
  const [[x0, x1], [y0, y1]] = [span("x"), span("y")];
  const wide = Math.min(width, Math.max(x1 - x0, NARROWEST * (y1 - y0)));
  const tall = Math.min(height, Math.max(y1 - y0, wide / WIDEST));
  /** @type {(middle: number, length: number, limit: number) => number} */
  const start = (middle, length, limit) => Math.max(0, Math.min(limit - length, middle - length / 2));
  return { left: start((x0 + x1) / 2, wide, width), top: start((y0 + y1) / 2, tall, height), wide, tall };
}

/**
 * @param {HTMLImageElement} image
 * @param {Seen} seen
 * @param {{ontap?: (die: SeenDie) => void, zoom?: boolean, line?: boolean}} options
 */
export function marked(image, seen, { ontap, zoom, line } = {}) {
  const { left, top, wide, tall } = around(zoom ? seen : { ...seen, dice: [] });
  const badges = badgePlaces(seen.dice, BADGE_SHARE * wide, { left, top, wide, tall });
  /** @type {(one: SeenDie, n: number) => HTMLElement} */
  const mark = (one, n) =>
    h(
      ontap ? "button.mark" : "span.mark",
      {
        "--x": one.x / seen.width,
        "--y": one.y / seen.height,
        "--size": one.size / seen.width,
        "data-doubtful": !one.sure,
        "aria-label": ontap && `${t("ui-die")} ${one.face}`,
        onclick: ontap && (() => ontap(one)),
      },
      h(
        "b",
        { "--across": (badges[n].x - one.x) / one.size, "--down": (badges[n].y - one.y) / one.size },
        one.face + (one.sure ? "" : "?"),
      ),
    );
  return h(
    "div.photo",
    { "--shape": wide / tall },
    h(
      "div.whole",
      { "--zoom": seen.width / wide, "--left": left / wide, "--top": top / tall },
      image,
      line && h("span.line", { "--x": seen.line }),
      seen.dice.map(mark),
    ),
  );
}
