// The match as it stands: what can be tapped, the board, what is awaited, the calls, and the play by play.

import { GAMES } from "/games.js";
import { ask, callButton, latest, order, t } from "./connection.js";
import { button, fill, h } from "./dom.js";
import { newNight, queueSheet, seatsSheet } from "./people.js";
import { taps } from "./taps.js";
import { timeline } from "./timeline.js";

const MOST_ABOVE_THE_TURN = 4; // players. With more, a phone would have to scroll to see whose turn it is

function missedMove() {
  const input = h("input", { required: true, autocapitalize: "none", "aria-label": t("ui-enter") });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await order({ do: "enter", line: input.value })) input.value = "";
  };
  return h(
    "details",
    {},
    h("summary", {}, t("ui-enter")),
    h("form.row", { onsubmit }, input, h("button", {}, t("ui-send"))),
    h("p.help", {}, t("ui-enter-help")),
  );
}

/** @type {View} */
export function match(on) {
  const holder = h("div");
  const status = h("div.status", { "aria-live": "polite" });
  const [offer, target] = [h("p.offer"), h("p.target")];
  const controls = h("div.controls");
  const plays = h("div");
  /** @type {Board<unknown>} */
  let board;
  let [game, version, drawn] = ["", "", ""];
  on("state", async () => {
    const { state } = latest;
    if (game !== state.game) {
      game = state.game;
      board = GAMES[game].makeBoard();
      fill(holder, board.element);
    }
    board.draw(state);
    // The clock ticks every second; a button redrawn under a finger would lose the tap.
    const rest = JSON.stringify({ ...state, clock: null });
    if (drawn === rest) return;
    drawn = rest;
    const { night } = state;
    status.toggleAttribute("data-first", state.players.length > MOST_ABOVE_THE_TURN && !state.taps);
    const another = night.carried_on && button("new-night", t("ui-new-night"), newNight);
    fill(offer, another && [h("span", {}, t("ui-night-goes-on")), another]);
    fill(target, [state.target, night.friendly && t("value-friendly")].filter(Boolean).join(" · "));
    const [question, ...answers] = state.asking ?? [];
    fill(
      status,
      state.faults.map((fault) => h("p.error", {}, fault)),
      question
        ? h(
            "div.question",
            {},
            h("p", {}, question),
            h(
              "div.row",
              {},
              answers.map((answer, side) => callButton(`answer-${side}`, answer, side)),
            ),
          )
        : [h("p.awaited", {}, state.awaited), h("p.news", {}, state.hint ?? state.news)],
    );
    fill(
      controls,
      h("div.row.calls", {}, !question && !state.taps && board.calls(state)),
      h(
        "div.row",
        {},
        state.drop_in && button("seats", t("ui-come-and-go"), seatsSheet),
        night.tournament && night.next
          ? h("p.news", {}, !state.over && night.next)
          : button("queue", (!state.over && night.next) || t("ui-queue"), queueSheet),
      ),
      h(
        "div.row",
        {},
        button("undo", t("ui-undo"), () => order({ do: "undo", version: state.version }), {
          disabled: !state.may_undo,
        }),
        button("redo", t("ui-redo"), () => order({ do: "redo", version: state.version }), {
          disabled: !state.may_redo,
        }),
        button("pause", t(state.paused ? "ui-resume" : "ui-pause"), () =>
          order({ do: "pause", paused: !state.paused }),
        ),
      ),
    );
    const record = `${state.version} ${state.players}`;
    if (version === record) return;
    version = record;
    /** @type {Reply<Timeline>} */
    const reply = await ask("/api/match/now");
    if (!reply.ok) [version, drawn] = ["", ""];
    else if (version === record) fill(plays, timeline(reply.data, true));
  });
  return [
    h("section.board", {}, offer, taps(on), h("div", {}, target, holder), status, controls),
    h("section.plays", {}, h("h2", {}, t("ui-timeline")), plays, missedMove()),
  ];
}
