// Which of the phone's lenses films. Left to itself, Android may take the ultra-wide one.

import { t } from "./connection.js";
import { fill, h } from "./dom.js";
import { stored } from "./storage.js";

const lenses = async () =>
  (await navigator.mediaDevices.enumerateDevices()).filter((one) => one.kind === "videoinput");

/** @returns {Promise<MediaTrackConstraints>} */
export async function wantedLens() {
  const { lens } = stored("localStorage");
  const there = (await lenses()).some((one) => one.deviceId === lens);
  return lens && there ? { deviceId: { exact: lens } } : { facingMode: "environment" };
}

/**
 * Offers a choice of lenses. Choosing stops the present track, so that sender.js opens the chosen lens.
 * @param {HTMLElement} place
 * @param {MediaStreamTrack} track
 */
export async function offerLenses(place, track) {
  const options = (await lenses()).map(({ deviceId, label }, number) =>
    h(
      "option",
      { value: deviceId, selected: deviceId === track.getSettings().deviceId },
      label || number + 1,
    ),
  );
  const select = h("select", { "data-key": "lens" }, options);
  select.addEventListener("change", () => {
    stored("localStorage").lens = select.value;
    track.stop();
  });
  fill(place, options.length > 1 && h("label.field", {}, h("span", {}, t("ui-phone-lens")), select));
}
