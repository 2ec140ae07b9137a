// The account of a match as one picture.

import { colourOf, plot } from "./chart.js";
import { latest, t } from "./connection.js";
import { AMBER, DIM, GAP, INNER, IVORY, MARGIN, NIGHT, savePicture } from "./picture.js";

/** @typedef {import("./picture.js").Card} Card */

const [CHART_TALL, MARK, ROW] = [380, 22, 34];

/** @type {(card: Card, account: Account) => void} */
function drawChart(card, account) {
  const { lines, marks, ends } = plot(account);
  const { pen } = card;
  const [twoSided, top] = [account.unit !== "points", card.top + 2 * MARK];
  /** @type {(point: number[]) => [number, number]} */
  const at = ([x, y]) => [MARGIN + MARK + x * (INNER - 2 * MARK), top + y * CHART_TALL];
  /** @type {(points: number[][], colour: string, width: number) => void} */
  const stroke = (points, strokeStyle, lineWidth) => {
    Object.assign(pen, { strokeStyle, lineWidth, lineJoin: "round" });
    pen.beginPath();
    for (const point of points) pen.lineTo(...at(point));
    pen.stroke();
  };
  for (const y of twoSided ? [0, 0.5, 1] : [0, 1])
    stroke(
      [0, 1].map((x) => [x, y]),
      DIM,
      1,
    );
  for (const [seat, points] of lines.entries()) stroke(points, twoSided ? IVORY : colourOf(seat), 4);
  for (const [n, text] of ends.entries())
    card.write(text, MARGIN, n ? top + CHART_TALL + 10 : top - 38, 28, twoSided ? colourOf(n) : DIM);
  for (const [n, [x, y]] of marks.map(at).entries()) {
    pen.fillStyle = IVORY;
    pen.beginPath();
    pen.arc(x, y, MARK, 0, 2 * Math.PI);
    pen.fill();
    card.write(String(n + 1), x - 8, y - 13, 28, NIGHT);
  }
  card.top = top + CHART_TALL + 2 * MARK + 2 * GAP;
}

/** @type {(card: Card, rows: LedgerRow[]) => void} */
function drawLedger(card, rows) {
  for (const [n, { label, amount }] of rows.entries()) {
    const colour = n === rows.length - 1 ? AMBER : IVORY;
    card.write(label, MARGIN, card.top, ROW, colour);
    card.write(amount, MARGIN + INNER - card.pen.measureText(amount).width, card.top, ROW, colour);
    card.top += 1.4 * ROW;
  }
  card.top += GAP;
}

/** @type {(account: Account, end: Ending) => void} */
export function saveAccount(account, { headline, ledgers, mistakes, turning_points }) {
  const { players, score, started, game } = account;
  savePicture(
    (card) => {
      card.paragraph(
        `${latest.wording.games[game].name} · ${started.slice(0, 16).replace("T", " ")}`,
        28,
        DIM,
      );
      card.paragraph(players.map((name, seat) => `${name}: ${score[seat]}`).join(" · "), 44, IVORY);
      if (headline) card.paragraph(headline, 44, AMBER);
      card.paragraph(account.title, 28, DIM);
      drawChart(card, account);
      for (const [n, { text, item }] of turning_points.entries())
        card.paragraph(`${n + 1}. ${item.text} · ${text}`, 30, IVORY);
      for (const { seat, rows } of ledgers) {
        card.top += GAP;
        card.paragraph(players[seat], 40, colourOf(seat));
        drawLedger(card, rows);
      }
      card.paragraph(t("ui-costliest"), 28, DIM);
      for (const [seat, { text }] of mistakes.entries())
        card.paragraph(`${players[seat]}. ${text}`, 30, colourOf(seat));
      return card;
    },
    `cacho-${started.slice(0, 10)}-${players.join("-")}`,
  );
}
