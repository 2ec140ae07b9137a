// The match as it stands: what can be tapped, the board, what is awaited, the calls, and the play by play.

import { GAMES } from "/games.js";
import { adviceButton, chances } from "./account.js";
import { callButton, latest, order, t } from "./connection.js";
import { correct } from "./correcting.js";
import { button, fill, h } from "./dom.js";
import { judgeSheet } from "./judge.js";
import { termsButton } from "./laws.js";
import { newNight, queueSheet, seatsSheet } from "./people.js";
import { setRightSheet } from "./set-right.js";
import { muteButton } from "./sound.js";
import { steadily } from "./steady.js";
import { taps } from "./taps.js";
import { timeline } from "./timeline.js";

const MOST_ABOVE_THE_TURN = 4; // players. With more, a phone would have to scroll to see whose turn it is

/**
 * Wraps each score in a span, so that no line breaks in the middle of it.
 * @param {string} text
 */
const unbroken = (text) => text.split(/(\d+-\d+)/).map((part, n) => (n % 2 ? h("span", {}, part) : part));

/** @type {(question: string, answers: Child) => Child} */
const asked = (question, answers) =>
  h("div.question", {}, h("p", {}, unbroken(question)), h("div.answers", {}, answers));

/**
 * The referee's question. It floats at the foot of the screen, so that it is seen and shifts no control.
 * @param {State} state
 */
function question({ asking, doubt }) {
  const [text, ...answers] = asking ?? doubt ?? [];
  if (asking)
    return asked(
      text,
      answers.map((answer, n) => callButton(`answer-${n}`, unbroken(answer), n)),
    );
  const [yes, no] = answers;
  return (
    doubt &&
    asked(text, [button("agree", yes, () => correct({ do: "agree" })), button("disagree", no, setRightSheet)])
  );
}

/**
 * The buttons that are always in the same place.
 * @param {State} state
 */
function tools({ version, may_undo, may_redo, paused }) {
  return [
    button("set-right", t("ui-fix"), setRightSheet),
    button("judge", t("ui-judge"), judgeSheet),
    button("undo", t("ui-undo"), () => order({ do: "undo", version }), { disabled: !may_undo }),
    button("redo", t("ui-redo"), () => order({ do: "redo", version }), { disabled: !may_redo }),
    button("pause", t(paused ? "ui-resume" : "ui-pause"), () => order({ do: "pause", paused: !paused })),
  ];
}

/** @param {State} state */
const people = ({ drop_in, night, over }) => [
  drop_in && button("seats", t("ui-come-and-go"), seatsSheet),
  button("queue", (!over && night.next) || t("ui-queue"), queueSheet),
];

/** @type {View} */
export function match(on, signal) {
  const [holder, status] = [h("div"), h("div.status", { "aria-live": "polite" })];
  const [offer, target, controls] = [h("p.offer"), h("p.target"), h("div.controls")];
  const [asking, toolbar] = [h("div", { "aria-live": "polite" }), h("div.tools")];
  const top = h("div.top", {}, muteButton(), target, holder);
  const section = h(
    "section.board",
    {},
    offer,
    taps(on),
    top,
    status,
    controls,
    chances(on, signal),
    h("div.dock", {}, asking, toolbar),
  );
  const plays = timeline();
  /** @type {Board<unknown>} */
  let board;
  let [game, version, drawn] = ["", "", ""];
  const draw = steadily(section, () => {
    const { state } = latest;
    if (game !== state.game) {
      game = state.game;
      board = GAMES[game].makeBoard();
      fill(holder, board.element);
    }
    board.draw(state);
    const rest = JSON.stringify({ ...state, clock: null, reading: null });
    if (drawn === rest) return;
    drawn = rest;
    const { night } = state;
    status.toggleAttribute("data-first", state.players.length > MOST_ABOVE_THE_TURN && !state.taps);
    const another = night.carried_on && button("new-night", t("ui-new-night"), newNight);
    fill(offer, another && [h("span", {}, t("ui-night-goes-on")), another]);
    fill(target, termsButton(state));
    fill(
      status,
      state.faults.map((fault) => h("p.error", {}, fault)),
      !state.asking && [h("p.awaited", {}, state.awaited), h("p.news", {}, state.hint ?? state.news)],
    );
    const calls = !state.asking && !state.taps && !state.paused && board.calls(state);
    fill(
      controls,
      h("div.row.calls", {}, calls),
      h("div.row", {}, adviceButton(state, status), people(state)),
    );
    fill(asking, question(state));
    fill(toolbar, tools(state));
    document.documentElement.style.setProperty("--asking", `${asking.offsetHeight}px`);
  });
  on("state", async () => {
    draw();
    const { state } = latest;
    const record = `${state.version} ${state.players} ${state.aids.asked.length}`;
    if (version === record) return;
    version = record;
    if (!(await plays.load(state.version))) version = "";
  });
  return [section, h("section.plays", {}, h("h2", {}, t("ui-timeline")), plays.element)];
}
