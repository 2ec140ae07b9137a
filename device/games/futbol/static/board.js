// Futbol on the page: the score, the pitch, and each side's dice.

import { callButton, t } from "/static/connection.js";
import { fill, h, hand } from "/static/dom.js";

/**
 * As board.py sends it.
 * @typedef {object} Details
 * @property {number} ball
 * @property {number | null} captain
 * @property {number[]} volteos
 * @property {boolean[]} rerolls
 * @property {boolean[]} may_sit_down
 */

const ZONES = 5;
const SEATS = [0, 1];

export const cheer = "ui-goal";

/** @returns {Board<Details>} */
export function makeBoard() {
  const top = h("div.scoreboard");
  // The pitch is never redrawn, so that the ball rolls from zone to zone.
  const pitch = h(
    "div.pitch",
    { role: "img" },
    Array.from({ length: ZONES }, () => h("span.zone")),
    h("span.ball"),
  );
  const hands = h("div.hands");
  return {
    element: h("div", {}, top, pitch, hands),
    draw({ players, score, clock, dice, board }) {
      const [left, right] = SEATS.map((seat) =>
        h(
          "div.player",
          {},
          h("strong.name", {}, players[seat]),
          h("span.tag", { "data-off": board.captain !== seat }, t("ui-captain")),
        ),
      );
      fill(top, left, h("div.score", {}, h("output", {}, score.join(" – ")), h("time", {}, clock)), right);
      pitch.style.setProperty("--zone", String(board.ball));
      pitch.setAttribute("aria-label", `${t("ui-pitch")}. ${t("ui-zone")} ${board.ball + 1}/${ZONES}`);
      const sides = SEATS.map((seat) => {
        const volteos = h("span", {}, `${t("ui-volteos")} `, h("b", {}, board.volteos[seat]));
        const reroll = board.rerolls[seat] && h("span.tag.plain", {}, t("ui-reroll"));
        return h("div.side", {}, hand(dice[seat]), h("p.left-over", {}, volteos, reroll));
      });
      fill(hands, sides);
    },
    calls: ({ board, players }) =>
      SEATS.map(
        (seat) =>
          board.may_sit_down[seat] &&
          callButton(`call-${seat}`, `${t("ui-sit-down")}: ${players[seat]}`, seat),
      ),
  };
}
