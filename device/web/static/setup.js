// The first run: the language, the camera, the game and the names, and then the aiming check.

import { skipTheCheck } from "./aiming.js";
import { cameraPicture } from "./camera.js";
import { chooser } from "./chooser.js";
import { ask, connect, latest, nextView, order, t, takeCode } from "./connection.js";
import { button, fill, find, h } from "./dom.js";
import { newMatch } from "./new-match.js";

const AIM_MS = 1000;
const LANGUAGES = { es: "Español", en: "English" };

/** @param {string} step */
const backTo = (step) => button("back", t("ui-setup-back"), () => location.assign(`#${step}`));

/** @type {Record<string, View>} */
const STEPS = {
  language: () => {
    /** @param {string} language */
    const choose = async (language) => (await order({ do: "speak", language })) && location.assign("#camera");
    return h(
      "section.stack",
      {},
      h("h1", {}, "cacho"),
      h("h2", {}, t("ui-setup-language")),
      Object.entries(LANGUAGES).map(([lang, name]) =>
        button(lang, name, () => choose(lang), { lang, class: "choice" }),
      ),
    );
  },
  camera: (_, signal) => {
    const picture = h("div", {}, cameraPicture(signal));
    let chosen = "";
    const choices = chooser(signal, ({ kind, for_camera }) => {
      picture.hidden = kind === "none" || for_camera;
      chosen = kind;
    });
    async function goOn() {
      // "None" is the default, and is not stored yet if nobody tapped it.
      if (chosen === "none") await ask("/api/source", { source: chosen });
      location.assign(latest.state.under_way ? "#match" : "#game");
    }
    const steps = [backTo("language"), button("next", t("ui-setup-next"), goOn, { class: "primary" })];
    return h(
      "section.stack",
      {},
      h("h1", {}, t("ui-setup-camera")),
      choices,
      picture,
      h("div.row.steps", {}, steps),
    );
  },
  game: (on, signal) => h("div.stack", {}, newMatch(on, signal), backTo("camera")),
  aim: (_, signal) => {
    const play = button("play", t("ui-setup-skip"), () => skipTheCheck().then(() => location.replace("/")));
    const picture = cameraPicture(signal, ({ check }) => {
      play.className = check?.passed ? "primary" : "";
      const label = t(check?.passed ? "ui-setup-play" : "ui-setup-skip");
      if (play.textContent !== label) play.textContent = label; // a needless redraw could lose a tap
    });
    const steps = h("div.row.steps", {}, backTo("camera"), play);
    return h("section.stack.aim", {}, h("h1", {}, t("ui-setup-aim")), picture, steps);
  },
};

/** The step after the new-match form: the aiming check if there is a camera, or else the match. */
async function afterTheNames() {
  /** @type {Reply<Source>} */
  const reply = await ask("/api/source");
  location.replace(reply.ok && reply.data.kind !== "none" && !latest.state.under_way ? "#aim" : "/");
}

function route() {
  const asked = location.hash.slice(1);
  if (asked === "match") return afterTheNames();
  const name = Object.keys(STEPS).find((step) => step === asked) ?? "language";
  document.documentElement.lang = latest.wording.language;
  const { on, signal } = nextView();
  fill(find("main"), STEPS[name](on, signal)).className = "view-setup";
  scrollTo(0, 0);
}

// So that nothing thrown while the table is being set up begins a match.
setInterval(() => document.hidden || ask("/api/order", { do: "aim" }), AIM_MS);
latest.addEventListener("wording", route);
addEventListener("hashchange", () => latest.wording && route());
takeCode().then(connect);
