// How a match went, as lines: on the page, and in a picture.

import { h } from "./dom.js";

const COLOURS = ["#ffb938", "#6cc4ff", "#5cf08a", "#ff7a66", "#d9a6ff", "#f6efe0"];
const LEAST_MOVES = 24; // the chart is at least this wide, so that the first few moves do not fill it

/** @param {number} seat */
export const colourOf = (seat) => COLOURS[seat % COLOURS.length];

/**
 * The chart's points in a unit square, from the top left. A chance is a single line, which is high where the
 * first seat leads.
 * @param {Account} account
 */
export function plot({ line, unit, end, players }) {
  const across = Math.max(line[line.length - 1][0], end ? 1 : LEAST_MOVES);
  const values = line.flatMap(([, expected]) => expected);
  const [low, high] = unit === "points" ? [Math.min(...values), Math.max(...values)] : [0, 1];
  /** @type {(point: LinePoint, seat: number) => [number, number]} */
  const place = ([moves, expected], seat) => [
    moves / across,
    (high - expected[unit === "points" ? seat : 0]) / (high - low || 1),
  ];
  /** @param {number} moves */
  const pointAt = (moves) => line.filter((point) => point[0] <= moves).pop() ?? line[0];
  const seats = unit === "points" ? players.map((_, seat) => seat) : [0];
  return {
    lines: seats.map((seat) => line.map((point) => place(point, seat))),
    marks: (end?.turning_points ?? []).map(({ moves, seat }) => place(pointAt(moves), seat)),
    ends: unit === "points" ? [high, low].map((value) => value.toFixed(0)) : players,
  };
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Node[]) => SVGElement} */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Account} account
 * @param {(n: number) => void} [open] Opens turning point `n`.
 */
export function chart(account, open) {
  const { lines, marks, ends } = plot(account);
  const twoSided = account.unit !== "points";
  const [last] = lines[0][lines[0].length - 1];
  /** @type {(seat: number, side: (a: number, b: number) => number) => SVGElement} */
  const lead = (seat, side) =>
    svg("polygon", {
      points: [[0, 0.5], ...lines[0].map(([x, y]) => [x, side(y, 0.5)]), [last, 0.5]].join(" "),
      fill: colourOf(seat),
    });
  const drawing = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", role: "img", "aria-label": account.title },
    ...(twoSided ? [lead(0, Math.min), lead(1, Math.max), svg("path", { d: "M0 .5H1" })] : []),
    ...lines.map((points, seat) =>
      svg("polyline", {
        points: points.join(" "),
        stroke: twoSided ? "currentColor" : colourOf(seat),
        "stroke-dasharray": seat < COLOURS.length ? "none" : "4 3",
      }),
    ),
  );
  const labels = ends.map((text, seat) => h("span.name", { "--ink": twoSided && colourOf(seat) }, text));
  const dots = marks.map(([x, y], n) => h("b", { "--x": x, "--y": y, onclick: () => open?.(n) }, n + 1));
  return h("div.line-chart", { "data-unit": account.unit }, labels, h("div", {}, drawing, dots));
}
