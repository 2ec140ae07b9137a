// The form for a new match. It is filled in from the present match, so a rematch takes one tap.

import { keyIn, latest, order, t, toast } from "./connection.js";
import { button, fill, h } from "./dom.js";
import { field, houseRules, named, select } from "./house-rules.js";
import { chips, knownPlayers, mayReplaceMatch, namesakeButton, whoIs } from "./people.js";

const MATCHES = ["league", "friendly"];
const CHAMPIONSHIPS = ["round-robin", "twice-round", "knock-out", "groups"];
const MOST_NAMES = 64; // 32 pairs

/**
 * @typedef {object} Plan
 * @property {string} game
 * @property {string[]} names The players and then the queue, or a championship's entrants.
 * @property {number} seats The most players at the table. The rest wait.
 * @property {string} format
 * @property {string} title The name of a championship.
 * @property {string} draw
 * @property {boolean} pairs
 * @property {HouseRules} rules
 * @property {string} dice
 * @property {string} sets
 */

/**
 * What was filled in, kept until the match or its players change.
 * @type {{of: string, plan: Plan} | undefined}
 */
let draft;

function openPlan() {
  const { game, players, seated, night, rules, kit, version } = latest.state;
  const names = seated.map((seat) => players[seat]);
  const of = JSON.stringify([keyIn(version), names.filter((name) => !isNumbered(name))]);
  const usual = {
    seats: MOST_NAMES,
    format: MATCHES[Number(night.friendly)],
    title: "",
    draw: "by-lot",
    pairs: false,
  };
  if (draft?.of !== of) draft = { of, plan: { game, names, rules: { ...rules }, ...usual, ...kit } };
  return draft.plan;
}

/** @param {string} name */
const isNumbered = (name) => /^(Player|Jugador) \d+$/.test(name);

/** @param {Plan} plan */
const isChampionship = (plan) => CHAMPIONSHIPS.includes(plan.format);

/** @param {Plan} plan */
function seatsOf(plan) {
  const [least, most] = latest.wording.games[plan.game].seats;
  return Math.max(least, Math.min(most, plan.seats));
}

/** @type {(plan: Plan, people: string[]) => Record<string, unknown>} */
function founding({ title, format, draw, pairs }, people) {
  const size = pairs ? 2 : 1;
  const entrants = people.flatMap((_, n) => (n % size ? [] : [people.slice(n, n + size)]));
  return {
    do: "found",
    name: title.trim() || t(`value-${format}`).slice(0, 40),
    format,
    entrants,
    by_lot: draw === "by-lot",
  };
}

/** @type {(plan: Plan, known: Known[]) => Promise<void>} */
async function start(plan, known) {
  const people = plan.names.filter((name) => name.trim()).map((name) => whoIs(known, name));
  const [players, others] = [people.slice(0, seatsOf(plan)), people.slice(seatsOf(plan))];
  if (!isChampionship(plan) && !(await mayReplaceMatch(t("ui-start-another")))) return;
  const { game, format, dice, sets } = plan;
  const rules = Object.entries(plan.rules).map((rule) => rule.join("="));
  const what = isChampionship(plan)
    ? founding(plan, people)
    : { do: "newmatch", others, friendly: format === "friendly" };
  const waits = isChampionship(plan) && latest.state.under_way; // until the match in play is over
  const setup = { game, rules, players: isChampionship(plan) ? ["A", "B"] : players }; // a tie is between two
  if (!(await order({ ...what, setup, equipment: [dice, sets] }))) return;
  draft = undefined;
  location.hash = waits ? "#league" : "#match";
}

/** @type {View} */
export function newMatch() {
  const plan = openPlan();
  /** @type {Known[]} */
  let known = [];
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const wrong = form.querySelector("input:invalid");
    if (!(wrong instanceof HTMLInputElement)) return start(plan, known);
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
   * Offers known players for a place: the one being typed in, else the first with no name, else a new one.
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
    const narrowed = typing === undefined ? undefined : chips(known, taken, plan.names[typing], pick);
    const exact = typing !== undefined && known.some(({ name }) => name === plan.names[typing]);
    if (typing !== undefined && (exact || !narrowed?.length)) offer();
    else fill(offered, room && (narrowed || chips(known, taken, "", pick)));
    const namesake = typing !== undefined && namesakeButton(known, plan.names[typing], pick);
    if (namesake instanceof Node) offered.append(namesake);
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
      !isChampionship(plan) && place === seatsOf(plan) && h("li", {}, h("h3", {}, t("ui-they-wait"))),
      h(
        "li",
        {},
        input,
        isChampionship(plan) && plan.pairs && h("span.pair", {}, Math.floor(place / 2) + 1),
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
    /** @type {(key: "game" | "format" | "draw" | "dice" | "sets", options: [string, string][]) => Child} */
    const choice = (key, options) =>
      field(
        t(`ui-${key}`),
        select(key, options, plan[key], key === "game" ? chooseGame : (value) => change({ [key]: value })),
      );
    /** @param {string} count */
    const seat = (count) => change({ seats: Number(count) < most ? Number(count) : MOST_NAMES });
    const title = h("input", { value: plan.title, maxlength: 40, "data-key": "title" });
    title.addEventListener("input", () => Object.assign(plan, { title: title.value }));
    const pairs = h("input", { type: "checkbox", checked: plan.pairs, "data-key": "pairs" });
    pairs.addEventListener("change", () => change({ pairs: pairs.checked }));
    offer();
    fill(
      form,
      h("h1", {}, t("ui-new-match")),
      choice(
        "game",
        Object.entries(games).map(([name, one]) => [name, one.name]),
      ),
      choice("format", named([...MATCHES, ...CHAMPIONSHIPS])),
      isChampionship(plan) && [
        field(t("ui-championship-name"), title),
        choice("draw", named(["by-lot", "seeded"])),
        field(t("ui-in-pairs"), pairs),
        plan.pairs && h("p.help", {}, t("ui-in-pairs-help")),
      ],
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
      !isChampionship(plan) &&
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
        t(isChampionship(plan) ? "ui-start-championship" : "ui-start"),
      ),
    );
  }
  knownPlayers().then((people) => {
    known = people;
    offer();
  });
  draw();
  return form;
}
