// The buzzer's tunes, so that nobody need look to know that a throw has counted.

import { latest, t } from "./connection.js";
import { button } from "./dom.js";
import { stored } from "./storage.js";

const LOUDNESS = 0.25;
const FADE_S = 0.01; // or each note would end in a click

const audio = new AudioContext();
const wake = () => audio.resume().catch(() => {}); // browsers let no page sound before it is touched
const isOn = () => !stored("localStorage").muted && audio.state === "running";

/** @param {[number, number][]} tune Hertz and seconds. 0 Hz is a rest. */
function play(tune) {
  let at = audio.currentTime;
  for (const [frequency, seconds] of tune) {
    if (frequency) {
      const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), audio.createGain()];
      volume.gain.setValueAtTime(LOUDNESS, at);
      volume.gain.setTargetAtTime(0, at + seconds - FADE_S, FADE_S);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + seconds + 4 * FADE_S);
    }
    at += seconds;
  }
}

/** Sounds each new cue from now on. */
export function soundCues() {
  /** @type {number | null | undefined} Undefined until a state has come, so that no old cue is sounded. */
  let serial;
  latest.addEventListener("offline", () => {
    serial = undefined;
  });
  latest.addEventListener("state", () => {
    const { cue } = latest.state;
    if (cue && serial !== undefined && cue.serial !== serial && isOn()) play(latest.wording.tunes[cue.kind]);
    serial = cue?.serial ?? null;
  });
  for (const event of ["click", "keydown", "visibilitychange"]) document.addEventListener(event, wake);
  wake();
}

/** The button shows sound as off until the browser allows it, so that a press always does what it shows. */
export function muteButton() {
  const toggle = () => {
    stored("localStorage").muted = isOn() ? "yes" : "";
    if (isOn()) play(latest.wording.tunes.tick);
    draw();
  };
  const element = button("mute", "", toggle, { class: "mute quiet" });
  const draw = () => {
    element.textContent = isOn() ? "🔊" : "🔇";
    element.setAttribute("aria-label", t(isOn() ? "ui-mute" : "ui-unmute"));
  };
  audio.onstatechange = draw;
  draw();
  return element;
}
