// The page of a phone that is the table's camera: its own picture, the advice, and how the match stands.

import { adviceList, aimingCheck, countingStatus } from "./aiming.js";
import { stayAwake } from "./awake.js";
import { ask, connect, latest, t, takeCode, unlock } from "./connection.js";
import { button, fill, find, h } from "./dom.js";
import { send } from "./sender.js";
import { muteButton, soundCues } from "./sound.js";

const ADVICE_MS = 1000;
const video = h("video", { playsinline: true, autoplay: true });
video.muted = true;
const [advice, advise] = adviceList();
const [check, showCheck] = aimingCheck();
const [again, lenses] = [h("div.stack"), h("div.stack")];
let sending = false;

async function film() {
  fill(again);
  advise({});
  video.hidden = false;
  sending = true;
  const { text, status, tap } = await send(video, lenses);
  sending = false;
  video.hidden = true;
  advise({ fault: text });
  showCheck(null);
  fill(again, button("again", t(tap ? "ui-phone-tap" : "ui-phone-use"), film, { class: "primary" }));
  if (status === 401 && (await unlock())) film();
}

async function askAdvice() {
  if (sending && !document.hidden) {
    /** @type {Reply<CameraView>} */
    const reply = await ask("/api/camera.json");
    if (sending) advise(reply.ok ? reply.data.advice : { fault: reply.data.error });
    showCheck(sending && reply.ok ? reply.data.check : null);
  }
  setTimeout(askAdvice, ADVICE_MS);
}

function draw() {
  const [awaited, help] = [h("p.awaited"), h("p.help")];
  /** @type {On} */
  const on = (event, redraw) => {
    latest.addEventListener(event, redraw);
    redraw();
  };
  on("state", () => {
    document.documentElement.lang = latest.state.language;
    awaited.textContent = latest.state.asking?.[0] ?? latest.state.doubt?.[0] ?? latest.state.awaited;
    help.textContent = t("ui-phone-help");
  });
  const words = h(
    "div.stack",
    {},
    check,
    advice,
    again,
    awaited,
    countingStatus(on),
    lenses,
    muteButton(),
    help,
  );
  fill(find("main"), video, words).className = "view-phone";
  film();
  askAdvice();
}

if (isSecureContext) {
  stayAwake();
  soundCues();
  addEventListener("hashchange", () => location.reload()); // the QR code was scanned again
  latest.addEventListener("wording", draw, { once: true });
  takeCode().then(connect);
} else {
  location.protocol = "https:"; // the same port serves both
}
