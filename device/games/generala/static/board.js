// Generala on the page: the usual sheets, which board.css lays out.

export { makeBoard } from "/games/sheet/board.js";

export const cheer = "ui-generala";
