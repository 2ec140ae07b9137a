// The "Judge these dice" sheet: the dice as they were read, to be corrected if need be and confirmed.

import { latest, t } from "./connection.js";
import { correct, pickFace } from "./correcting.js";
import { button, die, fill, h, sheet } from "./dom.js";

export function judgeSheet() {
  const body = h("div.stack.judge");
  /** @type {Reading} A copy, which does not change if the dice are moved meanwhile. */
  let reading;
  const look = () => {
    reading = JSON.parse(JSON.stringify(latest.state.reading));
    draw();
  };
  const yes = async () => {
    const hands = reading.hands.map(({ seat, dice }) => [seat, dice.map(({ id, face }) => [id, face])]);
    if (await correct({ do: "judge", ...reading, hands })) dialog.close();
  };
  /** @type {(part: object, changes: object) => void} */
  const change = (part, changes) => {
    Object.assign(part, changes);
    draw();
  };
  const swap = () => {
    const [first, second] = reading.hands;
    [first.seat, second.seat] = [second.seat, first.seat];
    reading.hands.reverse();
    draw();
  };

  /** @param {Reading["hands"][number]} hand */
  function row(hand) {
    const { players, seated, faces } = latest.state;
    const dice = hand.dice.map((one, n) => {
      const fix = () => pickFace(faces, (face) => change(one, { face, sure: true }));
      const props = {
        class: "bare",
        "data-doubtful": !one.sure,
        "aria-label": !one.face && t("ui-missing-die"),
      };
      return button(`read-${hand.seat}-${n}`, die(one.face), fix, props);
    });
    const seats = seated.map((seat) =>
      button(`whose-${seat}`, h("span.name", {}, players[seat]), () => change(hand, { seat }), {
        "aria-pressed": String(seat === hand.seat),
      }),
    );
    const whose = reading.hands[1]
      ? h("strong.name", {}, players[hand.seat])
      : h("div.choices-of", {}, seats);
    return [whose, h("div.hand", {}, dice)];
  }

  function draw() {
    const whole = reading.hands.every((hand) => hand.dice.every((one) => one.face));
    fill(
      body,
      h("p.help", {}, t(whole ? "ui-judge-help" : "ui-judge-blank")),
      reading.hands.map(row),
      button("judge-yes", t("ui-judge-yes"), yes, { class: "primary", disabled: !whole }),
      h(
        "div.row",
        {},
        button("look", t("ui-look-again"), look),
        reading.hands[1] && button("swap", t("ui-judge-swap"), swap),
      ),
    );
  }

  look();
  const dialog = sheet(t("ui-judge-these"), t("ui-close"), body);
}
