// The live chance while a match is played, and afterwards whether it was the dice or the choices.

import { saveAccount } from "./account-picture.js";
import { chart, colourOf } from "./chart.js";
import { ask, keyIn, latest, order, t } from "./connection.js";
import { button, fill, h } from "./dom.js";
import { review } from "./review.js";
import { settle, steadily } from "./steady.js";
import { randomName } from "./storage.js";

const RETRY_MS = 2000;
const [TV_BOARD_MS, TV_ACCOUNT_MS] = [10000, 25000]; // how long each shows, in turn, after full time

/**
 * Polls until the referee's work is done, or until `take` returns false.
 * @template {{working?: boolean}} Data
 * @param {string} path
 * @param {(data: Data | null) => boolean} take It is given null if the referee did not answer.
 */
async function askUntilDone(path, take) {
  for (;;) {
    /** @type {Reply<Data>} */
    const reply = await ask(path);
    const again = reply.ok ? reply.data.working : !reply.status;
    if (!take(reply.ok ? reply.data : null) || !again) return;
    if (!reply.ok) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * Returns a function that loads a match's account. Only the latest request is drawn.
 * @param {(account: AccountReply) => void} draw
 * @param {() => boolean} wanted
 */
export function accountLoader(draw, wanted) {
  let asked = 0;
  /** @param {string} version */
  return (version) => {
    const mine = ++asked;
    askUntilDone(`/api/account/${keyIn(version)}`, (/** @type {AccountReply | null} */ account) => {
      if (mine === asked && account) draw(account);
      return mine === asked && wanted();
    });
  };
}

/** @param {LedgerRow[]} rows */
const ledger = (rows) =>
  h(
    "dl.ledger",
    {},
    rows.map(({ label, amount }) => h("div", {}, h("dt", {}, label), h("dd", {}, amount))),
  );

/** @param {Account} account */
function liveChance(account) {
  const { line, players, title } = account;
  // Never 0% or 100% while the match goes on.
  const first = Math.min(99, Math.max(1, Math.round(100 * line[line.length - 1][1][0])));
  const sides = [first, 100 - first].map((percent, seat) =>
    h("b", { "--ink": colourOf(seat), "aria-label": `${players[seat]} ${percent}%` }, `${percent}%`),
  );
  const bar = h("div.chance-bar", { "--first": first, "--ink": colourOf(0), "--other": colourOf(1) });
  return h("div.live", {}, h("p", {}, sides[0], h("span", {}, title), sides[1]), bar, chart(account));
}

/** @type {(account: Account, end: Ending, corrected: () => void) => Child} */
function ended(account, end, corrected) {
  const { players } = account;
  /** @param {TimelineItem} item */
  const open = (item) => review(account, item, corrected);
  /** @param {number} seat */
  const name = (seat) => h("strong.name", { "--ink": colourOf(seat) }, players[seat]);
  const turningPoints = end.turning_points.map(({ text, item }, n) =>
    button(`turning-${n}`, [h("b", {}, n + 1), h("span", {}, item.text, h("small", {}, text))], () =>
      open(item),
    ),
  );
  // When each player has a ledger, it also shows their costliest choice.
  const each = end.ledgers.length === players.length;
  const mistakes = end.mistakes.map(({ text, item }, seat) => {
    const content = h("span", {}, each ? h("small", {}, t("ui-costliest")) : name(seat), text);
    return item
      ? button(`mistake-${seat}`, content, () => open(item), { class: "mistake" })
      : h("p.mistake", {}, content);
  });
  const ledgers = end.ledgers.map(({ seat, rows }) =>
    h("div.card", {}, name(seat), ledger(rows), each && mistakes[seat]),
  );
  return h(
    "div.account",
    {},
    h("h2", {}, end.headline ?? t("ui-account")),
    h(
      "div.how",
      {},
      h("h3", {}, account.title),
      chart(account, (n) => open(end.turning_points[n].item)),
      h("div.turning", {}, turningPoints),
    ),
    h("div.ledgers", {}, ledgers, !each && h("div.card", {}, h("h3", {}, t("ui-costliest")), mistakes)),
    h("p.help", {}, t("ui-account-help")),
    button("save-account", t("ui-save-account"), () => saveAccount(account, end)),
  );
}

/** @type {(reply: AccountReply, corrected: () => void) => Child} */
export function accountView(reply, corrected) {
  if (reply.unit) return reply.end ? ended(reply, reply.end, corrected) : liveChance(reply);
  return (reply.working || reply.refusal) && h("p.help", {}, reply.refusal ?? t("ui-working-it-out"));
}

/** @type {(on: On, signal: AbortSignal, draw: (reply: AccountReply | null) => void) => void} */
function followTheMatch(on, signal, draw) {
  const wanted = () => !signal.aborted && Boolean(latest.state.over || latest.state.aids.chance);
  const load = accountLoader((reply) => wanted() && draw(reply), wanted);
  let [loaded, shown] = ["", ""];
  on("state", () => {
    const { version, players, aids, over } = latest.state;
    const now = JSON.stringify([version, players, aids.chance]);
    if (loaded === now) return;
    const stage = JSON.stringify([keyIn(version), over, wanted()]);
    if (shown !== stage) draw(null);
    [loaded, shown] = [now, stage];
    if (wanted()) load(version);
  });
}

/** @type {View} The live chance or the account, under the board, with the aids' switches. */
export function chances(on, signal) {
  const [shown, switches] = [h("div"), h("div.row.aids")];
  const element = h("div.chances", {}, shown, switches);
  /** @type {AccountReply | null} */
  let reply = null;
  const draw = steadily(element, () => {
    const { aids, over } = latest.state;
    /** @param {"chance" | "advice"} aid */
    const toggle = (aid) =>
      button(`aid-${aid}`, t(`ui-aid-${aid}`), () => order({ do: "aid", aid, on: !aids[aid] }), {
        "aria-pressed": String(aids[aid]),
      });
    shown.classList.toggle("room-for-live", Boolean(aids.chance) && !over);
    fill(shown, reply && accountView(reply, () => {}));
    fill(switches, !over && [aids.chance !== null && toggle("chance"), toggle("advice")]);
  });
  followTheMatch(on, signal, (latestReply) => {
    reply = latestReply;
    draw();
  });
  let switched = "";
  on("state", () => {
    if (switched !== String(latest.state.aids.advice)) draw();
    switched = String(latest.state.aids.advice);
  });
  return element;
}

/**
 * @param {State} state
 * @param {HTMLElement} status Where the answer shows. It is scrolled to, since a score sheet hides it.
 */
export function adviceButton({ aids, over, version }, status) {
  const askForAdvice = async () => {
    if (!(await order({ do: "whatisbest", version }))) return;
    settle();
    status.scrollIntoView({ block: "nearest" });
  };
  return (
    aids.advice &&
    !over &&
    button("what-is-best", t("ui-what-is-best"), askForAdvice, { disabled: !aids.choosing })
  );
}

/**
 * For the TV: the live chance, and a `cover` on which the account takes turns with the board.
 * @type {(on: On, signal: AbortSignal, cover: Fitted, refit: () => void) => HTMLElement}
 */
export function chancesOnTv(on, signal, cover, refit) {
  const live = h("div.chances");
  let timer = 0;
  cover.element.classList.add("cover");
  /** @param {boolean} covered */
  const takeTurns = (covered) => {
    cover.element.hidden = !covered;
    cover.fit();
    timer = setTimeout(takeTurns, covered ? TV_ACCOUNT_MS : TV_BOARD_MS, !covered);
  };
  followTheMatch(on, signal, (reply) => {
    const over = Boolean(reply?.unit && reply.end);
    clearTimeout(timer);
    fill(over ? cover.content : live, reply && accountView(reply, () => {}));
    fill(over ? live : cover.content);
    cover.element.hidden = true;
    if (over) takeTurns(false);
    refit();
  });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return live;
}

/** @type {(id: string, game: string) => HTMLElement} A player's dice and choices, summed over the league. */
export function luck(id, game) {
  const element = h("div.luck");
  const query = new URLSearchParams({ id, game, look: randomName() });
  askUntilDone(`/api/luck?${query}`, (/** @type {Luck | null} */ data) => {
    const totals = data?.totals.map(({ title, rows }) => [h("h3", {}, title), ledger(rows)]);
    fill(element, data?.working ? h("p.help", {}, t("ui-working-it-out")) : totals);
    return element.isConnected;
  });
  return element;
}
