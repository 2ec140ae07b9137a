// Says the play aloud with the browser's own voices. The referee chooses the sentences.

import { latest } from "./connection.js";

export const canSpeak = "speechSynthesis" in window;

/**
 * A voice for the language, preferably one that needs no network.
 * @param {string} language
 */
function voiceFor(language) {
  const voices = speechSynthesis.getVoices().filter((voice) => voice.lang.startsWith(language));
  return voices.find((voice) => voice.localService) ?? voices[0] ?? null;
}

/** Call it from a press, since browsers let no page speak before one. */
export function speakFromNowOn() {
  let [version, score] = ["", ""];
  const speak = () => {
    const { state } = latest;
    const now = `${state.version} ${state.awaited}`;
    if (now === version) return;
    const moved = version !== "" && !version.startsWith(`${state.version} `);
    // What is still to be said is dropped if it may no longer be true, or if play has outrun it.
    const stale = state.amended || score !== String(state.score);
    if (moved && (stale || speechSynthesis.pending)) speechSynthesis.cancel();
    [version, score] = [now, String(state.score)];
    const sentences = moved ? state.speech : [state.awaited];
    const utterance = new SpeechSynthesisUtterance(sentences.join(". ").replace(/[\u2066-\u2069]/g, ""));
    utterance.lang = state.language;
    utterance.voice = voiceFor(state.language);
    speechSynthesis.speak(utterance);
  };
  latest.addEventListener("state", speak);
  latest.addEventListener("offline", () => speechSynthesis.cancel());
  speak();
}
