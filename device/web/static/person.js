// The sheet of one player: the record against each rival, renaming and merging.

import { luck } from "./account.js";
import { ask, order, t, toast } from "./connection.js";
import { button, h, sheet } from "./dom.js";
import { chips, confirmed, whoIs } from "./people.js";
import { table } from "./standings.js";

export const SPANS = /** @type {const} */ ([
  ["tonight", "ui-tonight"],
  ["all_time", "ui-all-time"],
]);

/** @type {(person: PersonsRecord, known: Known[], done: () => void) => Child} */
function naming({ id, name, given, nickname, merged }, known, done) {
  const inputs = [
    h("input", { value: given, required: true, maxlength: 40, "aria-label": t("ui-name") }),
    h("input", {
      value: nickname,
      maxlength: 30,
      "aria-label": t("ui-nickname"),
      placeholder: t("ui-nickname"),
    }),
  ];
  /** @param {string} other */
  const merge = async (other) =>
    (await confirmed(`${name} → ${other}`, t("ui-merge-help"), t("ui-merge"))) &&
    (await order({ do: "rename", old: id, new: whoIs(known, other) })) &&
    done();
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const [to, nick] = inputs.map((input) => input.value.trim());
    const label = nick ? `${to} (${nick})` : to;
    if (![label, id].includes(whoIs(known, label))) merge(label);
    else if (await order({ do: "rename", old: id, new: to, nickname: nick })) done();
  };
  const others = merged.map((other) =>
    h(
      "li",
      {},
      h("span.name", {}, other.name),
      button(
        `unmerge-${other.name}`,
        t("ui-unmerge"),
        async () => (await order({ do: "unmerge", person: other.id })) && done(),
      ),
    ),
  );
  return h(
    "details",
    {},
    h("summary", { "data-key": "rename" }, t("ui-rename-or-merge")),
    h(
      "div.stack",
      {},
      h("form.stack", { onsubmit }, h("div.row", {}, inputs), h("button", {}, t("ui-rename"))),
      h("ol.people", {}, others),
      h("p.help", {}, t("ui-same-person")),
      h("div.chips", {}, chips(known, [name], "", merge)),
    ),
  );
}

/** @type {(id: string, game: string, known: Known[]) => Promise<void>} */
export async function personSheet(id, game, known) {
  /** @type {Reply<PersonsRecord>} */
  const { ok, data } = await ask(`/api/person?${new URLSearchParams({ id, game })}`);
  if (!ok) return toast(data.error);
  const tables = SPANS.map(
    ([span, title]) =>
      data[span].length > 0 && table(t(title), data[span], { columns: ["played", "won", "drawn", "lost"] }),
  );
  const dialog = sheet(
    data.name,
    t("ui-close"),
    data.all_time.length > 0 && h("h3", {}, t("ui-head-to-head")),
    tables,
    luck(id, game),
    !data.is_a_pair && naming(data, known, () => dialog.close()),
  );
}
