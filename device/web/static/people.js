// Picking players, and the sheets for the queue and for coming and going.

import { ask, latest, order, t } from "./connection.js";
import { button, fill, h, sheet } from "./dom.js";

const MOST_CHIPS = 12;

/**
 * As names are compared by the referee.
 * @param {string} name
 */
export const folded = (name) =>
  name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim().replace(/\s+/g, " ");

/** @param {string} name */
export const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

/** Those who are here or played last come first. */
export async function knownPlayers() {
  /** @type {Reply<Standings>} */
  const reply = await ask("/api/night");
  return reply.ok ? reply.data.known : [];
}

/**
 * A button for each known player who is not taken, narrowed by what has been typed.
 * @type {(known: string[], taken: string[], typed: string, pick: (name: string) => void) => Child}
 */
export const chips = (known, taken, typed, pick) =>
  known
    .filter((name) => !taken.map(folded).includes(folded(name)) && folded(name).includes(folded(typed)))
    .slice(0, MOST_CHIPS)
    .map((name) => button(`known-${name}`, name, () => pick(name), { class: "name" }));

/**
 * Calls back whenever `of` gives something new, for as long as the dialog is open.
 * @type {(dialog: HTMLDialogElement, of: () => unknown, draw: () => void) => void}
 */
function keepDrawn(dialog, of, draw) {
  let drawn = "";
  const check = () => {
    const now = JSON.stringify(of());
    if (now !== drawn) draw();
    drawn = now;
  };
  latest.addEventListener("state", check);
  dialog.addEventListener("close", () => latest.removeEventListener("state", check));
  check();
}

/**
 * Tap a known player, or type a new one.
 * @type {(taken: () => string[], pick: (name: string) => Promise<boolean>) => {element: Child, draw(): void}}
 */
function picker(taken, pick) {
  /** @type {string[]} */
  let known = [];
  const list = h("div.chips");
  const draw = () => void fill(list, chips(known, taken(), input.value, choose));
  const input = h("input", { required: true, maxlength: 40, "aria-label": t("ui-name"), oninput: draw });
  input.placeholder = t("ui-name");
  /** @param {string} name */
  async function choose(name) {
    if (await pick(name)) input.value = "";
    draw();
  }
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    choose(known.find((name) => folded(name) === folded(input.value)) ?? input.value);
  };
  knownPlayers().then((names) => {
    known = names;
    draw();
  });
  return { element: [list, h("form.row", { onsubmit }, input, h("button", {}, t("ui-add")))], draw };
}

/**
 * Resolves to whether the answer was yes.
 * @type {(question: string, help: string, yes: string) => Promise<boolean>}
 */
export const confirmed = (question, help, yes) =>
  new Promise((resolve) => {
    const answers = [
      button("no", t("ui-leave-it"), () => dialog.close()),
      button("yes", yes, () => dialog.close("yes"), { class: "primary" }),
    ];
    const dialog = sheet(question, t("ui-close"), h("p", {}, help), h("div.row", {}, answers));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });

export async function newNight() {
  if (await confirmed(t("ui-new-night"), t("ui-new-night-help"), t("ui-new-night"))) order({ do: "night" });
}

export function queueSheet() {
  /** @type {(name: string, place: string) => Promise<boolean>} */
  const put = (name, place) => order({ do: "wait", name, place });
  const taken = () => [...latest.state.seated.map((seat) => latest.state.players[seat]), ...waiting()];
  const waiting = () => latest.state.night.waiting;
  const [list, add] = [h("ol.people"), picker(taken, (name) => put(name, "last"))];
  const dialog = sheet(t("ui-queue"), t("ui-close"), h("p.help", {}, t("ui-queue-help")), list, add.element);
  keepDrawn(dialog, taken, () => {
    const rows = waiting().map((name, place) =>
      h(
        "li",
        {},
        h("span.name", {}, name),
        place > 0 &&
          button(`first-${name}`, "↑", () => put(name, "first"), {
            "aria-label": `${t("ui-first")}: ${name}`,
          }),
        button(`out-${name}`, "✕", () => put(name, "out"), { "aria-label": `${t("ui-take-out")}: ${name}` }),
      ),
    );
    fill(list, rows);
    add.draw();
  });
}

/** Law C9: who skips, who leaves, and who joins after whom. */
export function seatsSheet() {
  /** @param {string} line */
  async function play(line) {
    const played = await order({ do: "play", line });
    if (played) dialog.close();
    return played;
  }
  const seated = () => latest.state.seated.map((seat) => latest.state.players[seat]);
  const [list, after] = [h("ol.people"), h("select", { "data-key": "after" })];
  const add = picker(
    () => latest.state.players,
    (name) => play(`${quoted(name)} joins after ${quoted(after.value)}`),
  );
  const dialog = sheet(
    t("ui-come-and-go"),
    t("ui-close"),
    h("h3", {}, t("ui-joins")),
    h("label.field", {}, h("span", {}, t("ui-sits-after")), after),
    add.element,
    h("h3", {}, t("ui-at-the-table")),
    list,
  );
  keepDrawn(dialog, seated, () => {
    /** @type {(name: string, verb: string) => HTMLElement} */
    const does = (name, verb) =>
      button(`${verb}-${name}`, t(`ui-${verb}`), () => play(`${quoted(name)} ${verb}`), {
        "aria-label": `${name}: ${t(`ui-${verb}`)}`,
      });
    const chosen = seated().includes(after.value) ? after.value : seated().slice(-1)[0];
    fill(
      after,
      seated().map((name) => h("option", { value: name, selected: name === chosen }, name)),
    );
    fill(
      list,
      seated().map((name) =>
        h("li", {}, h("span.name", {}, name), does(name, "skips"), does(name, "leaves")),
      ),
    );
    add.draw();
  });
}
