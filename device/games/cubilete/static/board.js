// Cubilete on the page: a row for each player, and the hand to beat.

import { callButton, t } from "/static/connection.js";
import { fill, h, hand } from "/static/dom.js";

/**
 * As board.py sends it.
 * @typedef {object} Details
 * @property {number} patas
 * @property {string | null} to_beat
 * @property {number | null} turn
 */

const MOST_WHO_LEFT = 4;

export const cheer = "ui-carabina";

/** @returns {Board<Details>} */
export function makeBoard() {
  const element = h("div.seats");
  return {
    element,
    draw({ players, seated, score, dice, board }) {
      const left = [...players.keys()].filter((seat) => !seated.includes(seat));
      const rows = [...seated, ...left.slice(-MOST_WHO_LEFT)].map((seat) =>
        h(
          "div.seat",
          {
            "aria-current": seat === board.turn && "true",
            "data-left": left.includes(seat),
            "--share": Math.min(1, score[seat] / board.patas),
          },
          h("strong.name", {}, players[seat]),
          hand(dice[seat]),
          h("output", {}, score[seat]),
        ),
      );
      fill(
        element,
        rows,
        board.to_beat && h("p.to-beat", {}, `${t("ui-to-beat")}: `, h("b", {}, board.to_beat)),
      );
    },
    calls: ({ dice, over }) =>
      !over &&
      dice.some(Boolean) && [
        callButton("call-0", t("ui-still-my-turn"), 0),
        callButton("call-1", t("ui-had-stopped"), 1),
      ],
  };
}
