// The view for a TV, which needs no input and never scrolls.

import { GAMES } from "/games.js";
import { chancesOnTv } from "./account.js";
import { stayAwake } from "./awake.js";
import { cheerGoals } from "./cheer.js";
import { ask, connect, latest, nextView, showWhenOffline, t } from "./connection.js";
import { button, fill, find, h } from "./dom.js";
import { terms } from "./laws.js";
import { pager } from "./pager.js";
import { muteButton, soundCues } from "./sound.js";
import { canSpeak, speakFromNowOn } from "./speech.js";
import { champions, follow, table, tieBox } from "./standings.js";

let speaking = !canSpeak;

/** @type {(title: string, rows: Standing[]) => Child} */
const short = (title, rows) =>
  rows.length > 0 && table(title, rows, { columns: ["played", "won", "points"] });

/** @param {Championship} of */
const championship = (of) => [
  h("h2", {}, of.name),
  champions(of),
  of.tables.map(({ name, rows }) => short(name, rows)),
  of.rounds
    .filter(({ knock_out, ties }) => knock_out && ties.some((tie) => tie.players.some(Boolean)))
    .map(({ name, ties }) =>
      h(
        "div.round",
        {},
        h("h3", {}, name),
        ties.map((tie) => tieBox(tie)),
      ),
    ),
];

function show() {
  const { on, signal } = nextView();
  document.documentElement.lang = latest.wording.language;
  const [stage, side, cover] = [pager("stage", 2.6), pager("side-tables", 1.5), pager("ending", 1.8)];
  const chances = chancesOnTv(on, signal, cover, stage.fit);
  const [title, status, next] = [h("p.target"), h("div.status", { "aria-live": "polite" }), h("p.next")];
  const allow = button("speak", t("ui-speak"), () => {
    speaking = allow.hidden = true;
    speakFromNowOn();
  });
  allow.hidden = speaking;
  const mute = muteButton();
  const qr = h("img", { src: "/api/watch.svg", alt: t("ui-watch") });
  const watch = h(
    "div.watch",
    {},
    qr,
    h("div.stack", {}, h("p", {}, t("ui-watch")), h("div.row", {}, allow, mute)),
  );
  fill(
    find("main"),
    h("section", {}, title, stage.element, chances, status, cover.element),
    h("aside", {}, next, side.element, watch),
  );
  (speaking ? mute : allow).focus(); // so that a remote control's OK presses it

  /** @type {Board<unknown>} */
  let board;
  let [game, drawn] = ["", ""];
  on("state", () => {
    const { state } = latest;
    if (game !== state.game) {
      game = state.game;
      board = GAMES[game].makeBoard();
      fill(stage.content, board.element);
    }
    board.draw(state);
    stage.fit(); // a board may draw its rows anew at each tick of the clock
    const rest = JSON.stringify({ ...state, clock: null, reading: null });
    if (drawn === rest) return;
    drawn = rest;
    fill(title, `${latest.wording.games[game].name} · ${terms(state)}`);
    const news = state.faults[0] ?? state.hint ?? state.news;
    const question = (state.asking ?? state.doubt)?.[0];
    fill(
      status,
      h("p.awaited", {}, question ?? state.awaited),
      h("p.news", {}, state.doubt ? state.awaited : news),
    );
    fill(next, state.night.next);
    stage.fit();
    side.fit();
  });
  /** @param {Standings} standings */
  const drawSide = async ({ featured, tonight }) => {
    /** @type {Reply<Championship> | null} */
    const reply = featured ? await ask(`/api/championship?id=${encodeURIComponent(featured)}`) : null;
    fill(side.content, reply?.ok && championship(reply.data), short(t("ui-tonight"), tonight));
    side.fit();
  };
  follow(on, () => "/api/night", drawSide);
  addEventListener("resize", () => [stage, side, cover].map((one) => one.fit()), { signal });
}

latest.addEventListener("wording", show);
showWhenOffline();
cheerGoals();
soundCues();
stayAwake();
connect();
