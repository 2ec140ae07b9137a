// The form for a new match. It opens on the present one, so the same again is one tap.

import { latest, order, t, toast } from "./connection.js";
import { button, fill, h } from "./dom.js";
import { field, houseRules, named, select } from "./house-rules.js";
import { chips, confirmed, knownPlayers } from "./people.js";

const FORMATS = ["league", "friendly", "round-robin", "knock-out"];
const MOST_NAMES = 24;

/**
 * @typedef {object} Plan
 * @property {string} game
 * @property {string[]} names Those at the table, then those who wait.
 * @property {number} seats At most so many sit.
 * @property {string} format
 * @property {HouseRules} rules
 * @property {string} dice
 * @property {string} sets
 */

/** @type {{of: string, plan: Plan} | undefined} What was filled in, kept until the table itself changes. */
let draft;

function openPlan() {
  const { game, players, seated, night, rules, kit, version } = latest.state;
  const names = [...seated.map((seat) => players[seat]), ...night.waiting];
  const of = JSON.stringify([version.split("/")[0], names.filter((name) => !isNumbered(name))]);
  const seats = night.waiting.length ? seated.length : MOST_NAMES;
  if (draft?.of !== of)
    draft = { of, plan: { game, names, seats, format: "league", rules: { ...rules }, ...kit } };
  return draft.plan;
}

/** @param {string} name */
const isNumbered = (name) => /^(Player|Jugador) \d+$/.test(name);

/** @param {Plan} plan */
const isTournament = (plan) => FORMATS.indexOf(plan.format) > 1;

/** @param {Plan} plan */
function seatsOf(plan) {
  const [least, most] = latest.wording.games[plan.game].seats;
  return isTournament(plan) ? 2 : Math.max(least, Math.min(most, plan.seats));
}

/** @param {Plan} plan */
async function start(plan) {
  const { state } = latest;
  const names = plan.names.filter((name) => name.trim());
  const [players, others] = [names.slice(0, seatsOf(plan)), names.slice(seatsOf(plan))];
  const endsTournament = state.night.tournament && state.night.next && (others.length || isTournament(plan));
  if (state.under_way || endsTournament) {
    const about = endsTournament ? "tournament" : "match";
    const help = t(`ui-replace-${about}-help`);
    if (!(await confirmed(t(`ui-replace-${about}`), help, t("ui-start-another")))) return;
  }
  const { game, format, dice, sets } = plan;
  const rules = Object.entries(plan.rules).map((rule) => rule.join("="));
  if (!(await order({ do: "new", game, players, others, format, rules, dice, sets }))) return;
  draft = undefined;
  location.hash = "#match";
}

/** @type {View} */
export function newMatch() {
  const plan = openPlan();
  /** @type {string[]} */
  let known = [];
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const wrong = form.querySelector("input:invalid");
    if (!(wrong instanceof HTMLInputElement)) return start(plan);
    wrong.closest("details")?.setAttribute("open", "");
    wrong.focus();
    toast(`${wrong.labels?.[0].textContent}: ${wrong.min}–${wrong.max}`);
  };
  const form = h("form.stack", { onsubmit, novalidate: true });
  const [rules, offered] = [houseRules(plan), h("div.chips")];

  /** @param {Partial<Plan>} changes */
  const change = (changes) => {
    Object.assign(plan, changes);
    draw();
  };
  /** @param {string} game */
  const chooseGame = (game) => {
    const { presets, dice } = latest.wording.games[game];
    change({ game, rules: { ...Object.values(presets)[0] }, dice: dice[0], seats: MOST_NAMES });
  };

  /**
   * Known players, to take the place being typed in, else the first that has no name, else a new one.
   * @param {number} [typing]
   */
  function offer(typing) {
    const free = typing ?? plan.names.findIndex((name) => !name.trim() || isNumbered(name));
    const taken = plan.names.filter((_, place) => place !== typing);
    /** @param {string} name */
    const pick = (name) => {
      plan.names[free < 0 ? plan.names.length : free] = name;
      draw();
    };
    const room = free >= 0 || plan.names.length < MOST_NAMES;
    const narrowed = typing !== undefined && chips(known, taken, plan.names[typing], pick);
    const exact = typing !== undefined && known.includes(plan.names[typing]);
    if (typing !== undefined && (exact || !(Array.isArray(narrowed) && narrowed.length))) return offer();
    fill(offered, room && (narrowed || chips(known, taken, "", pick)));
  }

  /** @type {(name: string, place: number) => Child} */
  function row(name, place) {
    const label = `${t("ui-player")} ${place + 1}`;
    const without = () => plan.names.filter((_, other) => other !== place);
    const up = () => {
      const names = without();
      names.splice(place - 1, 0, plan.names[place]);
      change({ names });
    };
    const input = h("input", {
      value: name,
      maxlength: 40,
      "data-key": `player-${place}`,
      "aria-label": label,
    });
    input.addEventListener("focus", () => isNumbered(input.value) && input.select());
    input.addEventListener("input", () => {
      plan.names[place] = input.value;
      offer(place);
    });
    return [
      !isTournament(plan) && place === seatsOf(plan) && h("li", {}, h("h3", {}, t("ui-they-wait"))),
      h(
        "li",
        {},
        input,
        button(`up-${place}`, "↑", up, { "aria-label": `${t("ui-move-up")}: ${label}`, disabled: !place }),
        button(`out-${place}`, "✕", () => change({ names: without() }), {
          "aria-label": `${t("ui-take-out")}: ${label}`,
        }),
      ),
    ];
  }

  function addPlace() {
    change({ names: [...plan.names, ""] });
    /** @type {HTMLElement | null} */ (form.querySelector("li:last-child input"))?.focus();
  }

  function draw() {
    const { games } = latest.wording;
    const game = games[plan.game];
    const [least, most] = [Math.max(2, game.seats[0]), Math.min(game.seats[1], plan.names.length)];
    const counts = Array.from({ length: most - least + 1 }, (_, n) => String(least + n));
    /** @type {(key: "game" | "format" | "dice" | "sets", options: [string, string][]) => Child} */
    const choice = (key, options) =>
      field(
        t(`ui-${key}`),
        select(key, options, plan[key], key === "game" ? chooseGame : (value) => change({ [key]: value })),
      );
    /** @param {string} count */
    const seat = (count) => change({ seats: Number(count) < most ? Number(count) : MOST_NAMES });
    offer();
    fill(
      form,
      h("h1", {}, t("ui-new-match")),
      choice(
        "game",
        Object.entries(games).map(([name, one]) => [name, one.name]),
      ),
      choice("format", named(FORMATS)),
      h(
        "fieldset.stack",
        {},
        h("legend", {}, t("ui-players")),
        h("ol.people", {}, plan.names.map(row)),
        offered,
        h(
          "div.row",
          {},
          button("add", t("ui-add-player"), addPlace, { disabled: plan.names.length >= MOST_NAMES }),
          button("clear", t("ui-clear"), () => change({ names: ["", ""] })),
        ),
      ),
      !isTournament(plan) &&
        counts.length > 1 &&
        field(
          t("ui-at-the-table"),
          select(
            "seats",
            counts.map((count) => [count, count]),
            String(Math.min(most, seatsOf(plan))),
            seat,
          ),
        ),
      game.dice.length > 1 && choice("dice", named(game.dice)),
      game.sided && choice("sets", named(["auto", "1", "2"])),
      rules(),
      h(
        "button.primary",
        { "data-key": "start" },
        t(isTournament(plan) ? "ui-start-tournament" : "ui-start"),
      ),
    );
  }
  knownPlayers().then((names) => {
    known = names;
    offer();
  });
  draw();
  return form;
}
