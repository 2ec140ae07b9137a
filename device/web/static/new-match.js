// The form for a new match. It opens on the present one, so the same again is one tap.

import { latest, order, t } from "./connection.js";
import { button, fill, h } from "./dom.js";

/** @typedef {Event & {target: HTMLInputElement}} Edit */
/** @typedef {[value: string, label: string]} Choice */

/** @type {(label: string, control: Child) => HTMLElement} */
const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @type {(values: unknown[]) => Choice[]} */
const named = (values) => values.map((value) => [String(value), t(`value-${value}`)]);

/** @type {(key: string, options: Choice[], chosen: unknown, set: (value: string) => void) => HTMLElement} */
const select = (key, options, chosen, set) =>
  h(
    "select",
    { "data-key": key, onchange: (/** @type {Edit} */ event) => set(event.target.value) },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** @type {View} */
export function newMatch() {
  const { state, wording } = latest;
  const plan = {
    game: state.game,
    players: [...state.players],
    rules: { ...state.rules },
    ...state.kit,
    language: state.language,
  };
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const { language, rules, ...rest } = plan;
    if (!(await order({ do: "new", ...rest, rules: Object.entries(rules).map((rule) => rule.join("=")) })))
      return;
    if (language !== latest.state.language) await order({ do: "speak", language });
    location.hash = "#match";
  };
  const form = h("form.stack", { onsubmit });
  /** @param {Partial<typeof plan>} changes */
  const change = (changes) => {
    Object.assign(plan, changes);
    draw();
  };
  /** @param {string} name */
  const chooseGame = (name) => {
    const { presets, dice, seats } = wording.games[name];
    change({
      game: name,
      rules: { ...Object.values(presets)[0] },
      dice: dice[0],
      players: plan.players.slice(0, seats[1]),
    });
  };
  /** @param {[string, Choices]} rule */
  const rule = ([name, valid]) => {
    const now = plan.rules[name];
    /** @param {boolean | string} value */
    const set = (value) => change({ rules: { ...plan.rules, [name]: value } });
    const label = t(`rule-${name}`);
    if (typeof now === "boolean") {
      const onchange = (/** @type {Edit} */ event) => set(event.target.checked);
      return field(label, h("input", { type: "checkbox", "data-key": name, checked: now, onchange }));
    }
    if (Array.isArray(valid)) return field(label, select(name, named(valid), now, set));
    // Not through `set`, since drawing the form again would move the cursor.
    const oninput = (/** @type {Edit} */ event) => {
      plan.rules[name] = event.target.value;
    };
    const limits = { min: valid.least, max: valid.most, required: true };
    return field(label, h("input", { type: "number", "data-key": name, value: now, ...limits, oninput }));
  };
  let rulesOpen = false;

  function draw() {
    const game = wording.games[plan.game];
    const preset = Object.keys(game.presets).find(
      (name) => JSON.stringify(game.presets[name]) === JSON.stringify(plan.rules),
    );
    /** @type {Choice[]} */
    const presets = [...Object.keys(game.presets), ...(preset ? [] : [t("ui-own")])].map((name) => [
      name,
      name,
    ]);
    /** @type {(value: string, seat: number) => HTMLElement} */
    const name = (value, seat) =>
      h("input", {
        value,
        required: true,
        maxlength: 40,
        "data-key": `player-${seat}`,
        "aria-label": `${t("ui-player")} ${seat + 1}`,
        oninput: (/** @type {Edit} */ event) => {
          plan.players[seat] = event.target.value;
        },
      });
    const count = plan.players.length;
    fill(
      form,
      h("h1", {}, t("ui-new-match")),
      field(
        t("ui-game"),
        select(
          "game",
          Object.entries(wording.games).map(([key, one]) => [key, one.name]),
          plan.game,
          chooseGame,
        ),
      ),
      h(
        "fieldset.stack",
        {},
        h("legend", {}, t("ui-players")),
        plan.players.map(name),
        game.seats[0] < game.seats[1] &&
          h(
            "div.row",
            {},
            button("add", t("ui-add-player"), () => change({ players: [...plan.players, ""] }), {
              disabled: count >= game.seats[1],
            }),
            button("remove", t("ui-remove-player"), () => change({ players: plan.players.slice(0, -1) }), {
              disabled: count <= game.seats[0],
            }),
          ),
      ),
      game.dice.length > 1 &&
        field(
          t("ui-dice"),
          select("dice", named(game.dice), plan.dice, (dice) => change({ dice })),
        ),
      game.sided &&
        field(
          t("ui-sets"),
          select("sets", named(["auto", "1", "2"]), plan.sets, (sets) => change({ sets })),
        ),
      field(
        t("ui-preset"),
        select("preset", presets, preset ?? t("ui-own"), (chosen) =>
          change({ rules: { ...(game.presets[chosen] ?? plan.rules) } }),
        ),
      ),
      h(
        "details",
        {
          open: rulesOpen,
          ontoggle: (/** @type {{target: HTMLDetailsElement}} */ event) => {
            rulesOpen = event.target.open;
          },
        },
        h("summary", { "data-key": "rules" }, t("ui-house-rules")),
        h("div.stack", {}, Object.entries(game.choices).map(rule)),
      ),
      field(
        t("ui-language"),
        select(
          "language",
          [
            ["es", "Español"],
            ["en", "English"],
          ],
          plan.language,
          (language) => change({ language }),
        ),
      ),
      h("button.primary", { "data-key": "start" }, t("ui-start")),
    );
  }
  draw();
  return form;
}
