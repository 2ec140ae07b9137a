// A score sheet for each player. Each game's board.css says where on it each box is drawn.

import { order, t } from "/static/connection.js";
import { button, fill, h, hand, sheet } from "/static/dom.js";

/**
 * As board.py sends it. What is in a list of lists is by seat, then by box.
 * @typedef {object} Details
 * @property {{name: string, label: string}[]} boxes
 * @property {(number | null)[][]} sheets
 * @property {(number | null)[][]} places Where in the record a filled box can be changed.
 * @property {number[]} order
 * @property {number[]} left
 * @property {number} round
 * @property {number | null} turn
 * @property {Record<string, number | undefined>} open What the dice would score in each lawful box.
 * @property {string | null} offer
 */

/**
 * Offers the other boxes for a turn. If the player has since filled that box, the two turns swap.
 * @param {State<Details>} state
 * @param {number} seat
 * @param {number} index
 */
function offerOtherBoxes({ board, players, version }, seat, index) {
  /** @param {string} box */
  const move = async (box) =>
    (await order({ do: "insert", move: `${seat + 1} picks ${box}`, index, version })) && dialog.close();
  const choices = board.boxes.map(({ name, label }, n) => {
    const [isOpen, place] = [board.sheets[seat][n] === null, board.places[seat][n]];
    const text = isOpen ? label : `${t("ui-swap-with")} ${label}`;
    return (isOpen || (place !== null && place !== index)) && button(`other-${name}`, text, () => move(name));
  });
  const title = `${players[seat]}: ${t("ui-other-box")}`;
  const dialog = sheet(title, t("ui-close"), h("div.other-boxes", {}, choices));
}

/**
 * @param {State<Details>} state
 * @param {number} seat
 * @param {number} n
 */
function cell(state, seat, n) {
  const { board, version } = state;
  const { name, label } = board.boxes[n];
  const [held, place] = [board.sheets[seat][n], board.places[seat][n]];
  const would = seat === board.turn ? board.open[name] : undefined;
  const offered = would !== undefined && name === board.offer;
  const look = held === 0 ? "scratched" : held ? "filled" : offered ? "offered" : "open";
  const content = [h("small", {}, label), h("b", {}, held === 0 ? "✕" : (held ?? would))];
  const props = { class: `cell ${look}`, "--area": `box-${name}` };
  const key = `box-${seat}-${name}`;
  if (would !== undefined)
    return button(
      key,
      content,
      () => order({ do: "play", line: `${seat + 1} scores ${name}`, version }),
      props,
    );
  if (held !== null && place !== null)
    return button(key, content, () => offerOtherBoxes(state, seat, place), props);
  return h("div", props, content);
}

/**
 * @param {State<Details>} state
 * @param {number} seat
 */
function card(state, seat) {
  const { board, players, score } = state;
  const left = board.left.includes(seat);
  return h(
    "section.card",
    { "aria-label": players[seat], "aria-current": seat === board.turn && "true", "data-left": left },
    h(
      "header",
      {},
      h("strong", {}, h("bdi", {}, players[seat]), left && h("em.tag.plain", {}, t("ui-has-left"))),
      h("output", {}, score[seat]),
    ),
    h(
      "div.boxes",
      {},
      board.boxes.map((_, n) => cell(state, seat, n)),
    ),
  );
}

/** @returns {Board<Details>} */
export function makeBoard() {
  const element = h("div.sheets");
  let drawn = "";
  return {
    element,
    draw(state) {
      const { board, dice, game, over } = state;
      // The clock ticks every second; a box redrawn under a finger would lose the tap.
      const now = JSON.stringify([state.version, state.players, board]);
      if (drawn === now) return;
      drawn = now;
      element.dataset.game = game;
      const round = h("p", {}, `${t("ui-round")} ${board.round}/${board.boxes.length}`);
      fill(
        element,
        !over && h("div.in-play", {}, round, hand(dice.find(Boolean) ?? null)),
        h(
          "div.cards",
          {},
          board.order.map((seat) => card(state, seat)),
        ),
      );
    },
    calls: () => null,
  };
}
