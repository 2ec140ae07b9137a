// The view for a TV: nothing to work, and nothing to scroll.

import { GAMES } from "/games.js";
import { stayAwake } from "./awake.js";
import { cheerGoals } from "./cheer.js";
import { connect, latest, nextView, t } from "./connection.js";
import { button, fill, find, h } from "./dom.js";
import { muteButton, soundCues } from "./sound.js";
import { canSpeak, speakFromNowOn } from "./speech.js";
import { bracket, champions, followStandings, table } from "./standings.js";

const SMALLEST_ZOOM = 0.2;
const ZOOM_STEPS = 7;
const MOST_ROWS = 14;
const LEAST_ROWS = 4; // of tonight's table, beside a tournament

const offline = find("#offline");
let speaking = !canSpeak;

/**
 * A box whose content is made as large as fits, up to `most` times its usual size.
 * @type {(name: string, most: number) => {box: HTMLElement, content: HTMLElement, fit(): void}}
 */
function fitted(name, most) {
  const content = h("div", { inert: true });
  const box = h(`div.fitted.${name}`, {}, content);
  const fit = () => {
    let [fits, overflows] = [SMALLEST_ZOOM, most];
    for (let step = 0; step < ZOOM_STEPS; step++) {
      const zoom = (fits + overflows) / 2;
      content.style.zoom = String(zoom);
      if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) overflows = zoom;
      else fits = zoom;
    }
    content.style.zoom = String(fits);
  };
  return { box, content, fit };
}

/** @param {Standings} standings */
function tables({ tonight, tournament }) {
  /** @type {(title: string, rows: Standing[]) => Child} */
  const short = (title, rows) =>
    rows.length > 0 && table(title, rows, { columns: ["played", "won", "points"] });
  const room = MOST_ROWS - 2 - (tournament?.table?.length ?? MOST_ROWS / 2);
  return [
    tournament && [
      champions(tournament),
      tournament.table ? short(tournament.name, tournament.table) : bracket(tournament),
    ],
    short(t("ui-tonight"), tonight.slice(0, tournament ? Math.max(LEAST_ROWS, room) : MOST_ROWS)),
  ];
}

function show() {
  const { on, signal } = nextView();
  document.documentElement.lang = latest.wording.language;
  const [stage, side] = [fitted("stage", 2.6), fitted("side-tables", 1.5)];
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
  fill(find("main"), h("section", {}, title, stage.box, status), h("aside", {}, next, side.box, watch));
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
    const rest = JSON.stringify({ ...state, clock: null, reading: null });
    if (drawn === rest) return;
    drawn = rest;
    fill(title, `${latest.wording.games[game].name} · ${state.target}`);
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
  followStandings(
    on,
    () => "",
    (standings) => {
      fill(side.content, tables(standings));
      side.fit();
    },
  );
  addEventListener("resize", () => [stage, side].map((one) => one.fit()), { signal });
}

latest.addEventListener("wording", show);
latest.addEventListener("state", () => {
  offline.hidden = true;
});
latest.addEventListener("offline", () => {
  offline.textContent = t("ui-offline") || "…";
  offline.hidden = false;
});
cheerGoals();
soundCues();
stayAwake();
connect();
