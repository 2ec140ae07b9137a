// Picking players, and the sheets for the queue and for coming and going.

import { ask, latest, order, t, whileOpen } from "./connection.js";
import { button, fill, h, sheet } from "./dom.js";

const MOST_CHIPS = 12;

/**
 * A name as the referee compares it: with no case, accents or extra spaces.
 * @param {string} name
 */
export const folded = (name) =>
  name
    .toLowerCase()
    .normalize("NFKD")
    .replace(/n\u0303/g, "ñ")
    .replace(/\p{M}/gu, "")
    .trim()
    .replace(/\s+/g, " ");

/** @param {string} name */
const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

/** The known players. Those who are here, or played last, come first. */
export async function knownPlayers() {
  /** @type {Reply<Standings>} */
  const reply = await ask("/api/night");
  return reply.ok ? reply.data.known : [];
}

/**
 * The id of the known player with this name, or else the name itself.
 * @type {(known: Person[], name: string) => string}
 */
export const whoIs = (known, name) => known.find((one) => folded(one.name) === folded(name))?.id ?? name;

/**
 * Asks for a nickname, to tell a newcomer from a player who has or had the same name.
 * @type {(name: string, taken: boolean, pick: (name: string) => void) => void}
 */
function namesakeSheet(name, taken, pick) {
  const input = h("input", { required: taken, maxlength: 30, "aria-label": t("ui-nickname") });
  input.placeholder = t("ui-nickname");
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const nickname = input.value.trim();
    if (!(await order({ do: "meet", name, nickname }))) return;
    dialog.close();
    pick(nickname ? `${name} (${nickname})` : name);
  };
  const form = h("form.row", { onsubmit }, input, h("button", {}, t("ui-add")));
  const dialog = sheet(name, t("ui-close"), h("p.help", {}, t("ui-nickname-help")), form);
  input.focus();
}

/**
 * A button for each known player who is not taken, narrowed by what has been typed.
 * @type {(known: Known[], taken: string[], typed: string, pick: (name: string) => void) => HTMLElement[]}
 */
export const chips = (known, taken, typed, pick) =>
  known
    .filter(({ name }) => !taken.map(folded).includes(folded(name)))
    .filter(
      ({ name, former }) =>
        folded(name).includes(folded(typed)) || former.map(folded).includes(folded(typed)),
    )
    .slice(0, MOST_CHIPS)
    .map(({ name }) => button(`known-${name}`, name, () => pick(name), { class: "name" }));

/**
 * The button for adding a namesake, if a known player has or had the typed name.
 * @type {(known: Known[], typed: string, pick: (name: string) => void) => Child}
 */
export function namesakeButton(known, typed, pick) {
  const taken = whoIs(known, typed) !== typed;
  const former = known.some((one) => one.former.map(folded).includes(folded(typed)));
  return (
    (taken || former) && button("namesake", t("ui-namesake"), () => namesakeSheet(typed.trim(), taken, pick))
  );
}

/**
 * Calls `draw` whenever `of` returns something new, for as long as the dialog is open.
 * @type {(dialog: HTMLDialogElement, of: () => unknown, draw: () => void) => void}
 */
function keepDrawn(dialog, of, draw) {
  let drawn = "";
  whileOpen(dialog)("state", () => {
    const now = JSON.stringify(of());
    if (now !== drawn) draw();
    drawn = now;
  });
}

/**
 * A control to tap a known player or type a new one. `pick` gets the id, or a new player's name.
 * @type {(taken: () => string[], pick: (who: string, name: string) => Promise<boolean>) => {element: Child, draw(): void}}
 */
export function picker(taken, pick) {
  /** @type {Known[]} */
  let known = [];
  const list = h("div.chips");
  const draw = () =>
    void fill(list, chips(known, taken(), input.value, choose), namesakeButton(known, input.value, choose));
  const input = h("input", { required: true, maxlength: 40, "aria-label": t("ui-name"), oninput: draw });
  input.placeholder = t("ui-name");
  /** @param {string} name */
  async function choose(name) {
    const who = whoIs(known, name);
    if (await pick(who, known.find(({ id }) => id === who)?.name ?? name)) input.value = "";
    draw();
  }
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    choose(input.value);
  };
  knownPlayers().then((people) => {
    known = people;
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

/**
 * Resolves to whether another match may start. Asks first if one is under way.
 * @param {string} yes
 */
export const mayReplaceMatch = async (yes) =>
  !latest.state.under_way || confirmed(t("ui-replace-match"), t("ui-replace-match-help"), yes);

export async function newNight() {
  if (await confirmed(t("ui-new-night"), t("ui-new-night-help"), t("ui-new-night")))
    order({ do: "newnight" });
}

export function queueSheet() {
  /** @type {(who: string, place: string) => Promise<boolean>} */
  const put = (who, place) => order({ do: "wait", who, place });
  const here = () => [...latest.state.night.playing, ...latest.state.night.waiting];
  const add = picker(
    () => here().map(({ name }) => name),
    (who) => put(who, "last"),
  );
  const [list, table] = [h("ol.people"), h("ol.people")];
  const parts = [
    h("p.help", {}, t("ui-queue-help")),
    list,
    add.element,
    h("h3", {}, t("ui-at-the-table")),
    table,
  ];
  keepDrawn(sheet(t("ui-queue"), t("ui-close"), parts), here, () => {
    const { playing, waiting } = latest.state.night;
    const rows = waiting.map(({ id, name }, place) =>
      h(
        "li",
        {},
        h("span.name", {}, name),
        place > 0 &&
          button(`first-${name}`, "↑", () => put(id, "first"), {
            "aria-label": `${t("ui-first")}: ${name}`,
          }),
        button(`out-${name}`, "✕", () => put(id, "out"), { "aria-label": `${t("ui-take-out")}: ${name}` }),
      ),
    );
    const seated = playing.map(({ id, name, going }) =>
      h(
        "li",
        {},
        h("span.name", {}, name),
        button(
          `home-${name}`,
          t(going ? "ui-stays" : "ui-goes-home"),
          () => put(id, going ? "last" : "out"),
          {
            "aria-pressed": String(going),
          },
        ),
      ),
    );
    fill(list, rows);
    fill(table, seated);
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
    (_, name) => play(`${quoted(name)} joins after ${quoted(after.value)}`),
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
