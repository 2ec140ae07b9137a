// Entering moves by tapping, with no camera. The referee says what is legal; this only gathers the faces.

import { keyIn, latest, order, t } from "./connection.js";
import { button, die, faceName, fill, grouped, h } from "./dom.js";

// These outlast the view, so that a half-tapped throw is still there after a change of tab or language.
let awaited = ""; // the match, and the moves that were on offer when the tapping began
let pad = 0;
/** @type {string[]} The faces tapped so far. */
let faces = [];
/** @type {{hand: number, dice: number[]}} The dice picked up, by their places. */
let picked = { hand: 0, dice: [] };
let sending = false;
let playedAt = ""; // the version of the match that our last move was made on

/** @param {On} on */
export function taps(on) {
  const element = h("div.taps");
  /** @type {Taps} */
  let offered;
  let drawn = "";

  /** @param {string} line */
  async function play(line) {
    if (sending) return;
    sending = true;
    playedAt = latest.state.version;
    const played = await order({ do: "play", line, version: playedAt });
    sending = false;
    if (played) return;
    playedAt = "";
    faces = faces.slice(0, -1);
    draw();
  }

  /**
   * Slots for the dice thrown, and the six faces to fill them from. The last tap plays the move.
   * @param {number} count
   * @param {string} line
   */
  function keypad(count, line) {
    /** @param {string} face */
    const add = (face) => {
      if (faces.length === count) return;
      faces.push(face);
      draw();
      if (faces.length === count) play(`${line} ${faces.join("")}`);
    };
    const erase = () => {
      faces.pop();
      draw();
    };
    const slots = Array.from({ length: count }, (_, n) => die(faces[n] ?? null));
    const keys = [...offered.faces].map((face) =>
      button(`tap-${face}`, die(face), () => add(face), { class: "bare", "aria-label": faceName(face) }),
    );
    const back = { class: "quiet", "aria-label": t("ui-erase"), disabled: !faces.length };
    return [h("div.slots", {}, slots, button("erase", "⌫", erase, back)), h("div.keys", {}, keys)];
  }

  /** @type {(hand: Taps["hands"][number], index: number) => Child} */
  function held(hand, index) {
    const dice = grouped(hand.dice);
    const places = picked.hand === index ? picked.dice : [];
    /** @param {number} place */
    const toggle = (place) => {
      const others = places.filter((other) => other !== place);
      const added = hand.may_reroll ? [...places, place] : [place];
      picked = { hand: index, dice: others.length < places.length ? others : added };
      faces = [];
      draw();
    };
    const keys = dice.map((face, place) =>
      button(`held-${index}-${place}`, die(face), () => toggle(place), {
        class: "bare",
        "aria-pressed": String(places.includes(place)),
        disabled: !hand.may_reroll && !hand.may_turn.includes(face),
      }),
    );
    const kept = dice.filter((_, place) => !places.includes(place)).join("");
    const face = places.length === 1 && dice[places[0]];
    const reroll = kept ? `${hand.line} keeps ${kept} throws` : `${hand.line} rerolls`;
    return [
      h("div.in-hand", {}, h("strong.name", {}, hand.name), h("div.hand", {}, keys)),
      face &&
        hand.may_turn.includes(face) &&
        button("turn", t("ui-turn-it"), () => play(`${hand.line} turns ${face}`)),
      hand.may_reroll &&
        places.length > 0 && [h("p.help", {}, t("ui-tap-new")), keypad(places.length, reroll)],
    ];
  }

  function draw() {
    const { pads, hands, calls } = offered;
    /** @param {number} index */
    const choose = (index) => {
      [pad, faces] = [index, []];
      draw();
    };
    const others = pads.map(
      ({ label }, index) => index !== pad && button(`pad-${index}`, label, () => choose(index)),
    );
    const idle = !picked.dice.length;
    const said = calls.map(({ label, line }, n) => button(`tap-call-${n}`, label, () => play(line)));
    fill(
      element,
      pads[pad] && [h("h2", {}, pads[pad].label), keypad(pads[pad].dice, pads[pad].line)],
      hands.length > 0 && idle && h("p.help", {}, t("ui-tap-held")),
      hands.map((hand, index) => (idle || index === picked.hand) && held(hand, index)),
      idle && h("div.row", {}, others, said),
    );
  }

  on("state", () => {
    const { taps: now, version, asking, paused } = latest.state;
    element.hidden = !now || !!asking || paused || !(now.pads.length + now.hands.length + now.calls.length);
    if (!now) return;
    // A half-tapped throw outlasts whatever else happens, for as long as it is still awaited.
    const lines = [now.pads, now.hands].map((some) => some.map(({ line, dice }) => [line, dice]));
    const moves = JSON.stringify([keyIn(version), lines]);
    const afresh = moves !== awaited || (playedAt && playedAt !== version);
    if (afresh) [awaited, playedAt, pad, faces, picked] = [moves, "", 0, [], { hand: 0, dice: [] }];
    if (!afresh && drawn === JSON.stringify(now)) return;
    [drawn, offered] = [JSON.stringify(now), now];
    draw();
  });
  return element;
}
