// The sheet for setting the match right. It shows how the match stands, and a tap on a value changes it.

import { latest, t } from "./connection.js";
import { correct } from "./correcting.js";
import { button, fill, h, sheet } from "./dom.js";
import { steadily } from "./steady.js";

const MOST_AT_ONCE = 21; // buttons. With more numbers, the tens are picked first and then the units

/** @type {(from: number, to: number, step?: number) => number[]} */
const range = (from, to, step = 1) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, n) => from + n * step);

/** @type {(setting: Setting, value: number) => Promise<boolean>} */
const set = ({ what, seat }, value) => correct({ do: "set", what, seat, value });

/** @type {(setting: Setting, name: string, numbers?: number[]) => void} */
function pickCount(setting, name, numbers = range(0, setting.most)) {
  const byTens = numbers.length > MOST_AT_ONCE;
  /** @param {number} number */
  const choice = (number) => {
    const last = byTens ? Math.min(number + 9, setting.most) : number;
    const pick = () => {
      picker.close();
      if (byTens) pickCount(setting, name, range(number, last));
      else set(setting, number);
    };
    const now = setting.now !== null && number <= setting.now && setting.now <= last;
    return button(`number-${number}`, byTens ? `${number}…` : number, pick, { "aria-pressed": String(now) });
  };
  const choices = h("div.numbers", {}, (byTens ? range(0, setting.most, 10) : numbers).map(choice));
  const picker = sheet(`${setting.label}: ${name}`, t("ui-close"), choices);
}

/** @param {Setting} setting */
function count(setting) {
  const name = latest.state.players[setting.seat ?? 0];
  const label = [h("small.name", {}, name), h("b", {}, setting.now)];
  return button(`${setting.what}-${setting.seat}`, label, () => pickCount(setting, name));
}

/** @param {Setting} setting */
function choices(setting) {
  const { what, now } = setting;
  return setting.choices.map(({ value, name }) =>
    button(`${what}-${value}`, h("span.name", {}, name), () => set(setting, value), {
      "aria-pressed": String(value === now),
    }),
  );
}

/** @type {(title: string, what: string, content: Child) => Child} */
const part = (title, what, content) =>
  h("fieldset", {}, h("legend", {}, title), h("div.choices-of", { "data-what": what }, content));

/** @type {(title: string, missed: boolean, disabled: boolean, done: () => void) => Child} */
function giving(title, missed, disabled, done) {
  const { seated, players } = latest.state;
  const name = missed ? "missed" : "give";
  /** @param {number} seat */
  const give = async (seat) => (await correct({ do: "give", seat, missed })) && done();
  const seats = seated.map((seat) =>
    button(`${name}-${seat}`, h("span.name", {}, players[seat]), () => give(seat), { disabled }),
  );
  return part(title, name, seats);
}

export function setRightSheet() {
  const body = h("div.stack.set-right");
  const close = () => dialog.close();
  const done = async () => (!latest.state.doubt || (await correct({ do: "agree" }))) && close();
  let drawn = "";
  const draw = steadily(body, () => {
    const { settings, may_give, players, doubt } = latest.state;
    const now = JSON.stringify([settings, may_give, players, doubt]);
    if (drawn === now) return;
    drawn = now;
    const parts = [...new Set(settings.map((one) => one.what))].map((what) => {
      const some = settings.filter((one) => one.what === what);
      return part(some[0].label, what, some[0].choices.length ? choices(some[0]) : some.map(count));
    });
    fill(
      body,
      parts,
      button("done", t(doubt ? "ui-score-is-right" : "ui-done"), done, { class: "primary" }),
      h("p.help", {}, t("ui-set-right-help")),
      may_give && [
        giving(t("ui-give"), false, !may_give.this, close),
        giving(t("ui-give-missed"), true, false, close),
      ],
    );
  });
  draw();
  const dialog = sheet(t("ui-set-right"), t("ui-close"), body);
  latest.addEventListener("state", draw);
  dialog.addEventListener("close", () => latest.removeEventListener("state", draw));
}
