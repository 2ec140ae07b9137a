// The match as it stands: the board, what is awaited, the calls, and the play by play.

import { button, fill, h, hand } from "./dom.js";
import { ask, order, t, table } from "./table.js";
import { timeline } from "./timeline.js";

const call = (key, label, side) => button(key, label, () => order({ do: "call", side, version: table.state.version }));

// The pitch is made once and kept, so that the ball rolls from zone to zone.
function futbol() {
  const top = h("div.scoreboard");
  const pitch = h("div.pitch", { role: "img" }, Array.from({ length: 5 }, () => h("span.zone")), h("span.ball"));
  const hands = h("div.hands");
  const draw = ({ players, score, clock, dice, board }) => {
    const player = (seat) =>
      h("div.player", {}, h("strong", {}, players[seat]), h("span.tag", { "data-off": board.captain !== seat }, t("ui-captain")));
    const side = (seat) =>
      h("div.side", {}, hand(dice[seat]),
        h("p.left-over", {}, h("span", {}, `${t("ui-volteos")} `, h("b", {}, board.volteos[seat])), board.rerolls[seat] && h("span.tag.plain", {}, t("ui-reroll"))));
    fill(top, player(0), h("div.score", {}, h("output", {}, score.join(" – ")), h("time", {}, clock)), player(1));
    pitch.style.setProperty("--zone", board.ball);
    pitch.setAttribute("aria-label", `${t("ui-pitch")}. ${t("ui-zone")} ${board.ball + 1}/5`);
    fill(hands, side(0), side(1));
  };
  const calls = ({ board, players }) => [0, 1].map((seat) => board.may_sit_down[seat] && call(`call-${seat}`, `${t("ui-sit-down")}: ${players[seat]}`, seat));
  return { element: h("div", {}, top, pitch, hands), draw, calls };
}

function cubilete() {
  const element = h("div.seats");
  const draw = ({ players, score, dice, board }) =>
    fill(element,
      players.map((name, seat) =>
        h("div.seat", { "aria-current": seat === board.turn && "true", "--share": Math.min(1, score[seat] / board.patas) },
          h("strong", {}, name), hand(dice[seat]), h("output", {}, score[seat]))),
      board.to_beat && h("p.to-beat", {}, `${t("ui-to-beat")}: `, h("b", {}, board.to_beat)));
  const calls = ({ dice, over }) => !over && dice.some(Boolean) && [call("call-0", t("ui-still-my-turn"), 0), call("call-1", t("ui-had-stopped"), 1)];
  return { element, draw, calls };
}

function missedMove() {
  const input = h("input", { required: true, autocapitalize: "none", "aria-label": t("ui-enter") });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await order({ do: "enter", line: input.value })) input.value = "";
  };
  return h("details", {}, h("summary", {}, t("ui-enter")), h("form.row", { onsubmit }, input, h("button", {}, t("ui-send"))), h("p.help", {}, t("ui-enter-help")));
}

export function match(on) {
  const stage = h("div");
  const status = h("div.status", { "aria-live": "polite" });
  const controls = h("div.controls");
  const story = h("div");
  let board, game, version, drawn;
  on("state", async () => {
    const { state } = table;
    if (game !== state.game) {
      board = { futbol, cubilete }[(game = state.game)]();
      fill(stage, board.element);
    }
    board.draw(state);
    // The clock ticks every second; a button redrawn under a finger would lose the tap.
    const rest = JSON.stringify({ ...state, clock: null });
    if (drawn === rest) return;
    drawn = rest;
    const [question, ...answers] = state.asking ?? [];
    fill(status,
      state.faults.map((fault) => h("p.error", {}, fault)),
      question
        ? h("div.question", {}, h("p", {}, question), h("div.row", {}, answers.map((answer, side) => call(`answer-${side}`, answer, side))))
        : [h("p.awaited", {}, state.awaited), h("p.news", {}, state.hint ?? state.news)]);
    fill(controls,
      h("div.row.calls", {}, !question && board.calls(state)),
      h("div.row", {},
        button("undo", t("ui-undo"), () => order({ do: "undo", version: state.version }), { disabled: !state.may_undo }),
        button("redo", t("ui-redo"), () => order({ do: "redo", version: state.version }), { disabled: !state.may_redo }),
        button("pause", t(state.paused ? "ui-resume" : "ui-pause"), () => order({ do: "pause", paused: !state.paused }))));
    if (version === state.version) return;
    version = state.version;
    const reply = await ask("/api/match/now");
    if (!reply.ok) version = drawn = null;
    else if (version === state.version) fill(story, timeline(reply.data, true));
  });
  return [h("section.board", {}, stage, status, controls), h("section.story", {}, h("h2", {}, t("ui-timeline")), story, missedMove())];
}
