// Sends this phone's camera to the referee, one frame at a time, so that a slow network skips frames.

import { abortedAfter, ask, t } from "./connection.js";
import { offerLenses, wantedLens } from "./lens.js";
import { ownName } from "./storage.js";

const JPEG_QUALITY = 0.8;
const POST_MS = 3000;
const RETRY_MS = 1000;
const LOOK_MS = 20; // how often to poll for a frame, where the browser does not announce them
const FROZEN_MS = 3000; // a camera that was put to sleep may never send again, and must be opened afresh

/** @typedef {{longest: number, fps: number}} Limits */
/** @typedef {{text: string, status?: number, tap?: boolean}} Stop Why sending stopped. A `tap` may resume it. */

/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {unknown} error */
const isDenial = (error) => error instanceof DOMException && error.name === "NotAllowedError";

const tapNeeded = () => ({ text: t("ui-phone-tap-help"), tap: true });

/**
 * When the next frame was taken, in milliseconds of `performance.now`. Null if none comes.
 * @param {HTMLVideoElement} video
 * @returns {Promise<number | null>}
 */
function nextFrame(video) {
  let looking = 0;
  return new Promise((resolve) => {
    setTimeout(resolve, FROZEN_MS, null);
    if (video.requestVideoFrameCallback) {
      video.requestVideoFrameCallback((now, frame) => resolve(frame.captureTime ?? now));
    } else {
      const before = video.currentTime;
      looking = setInterval(() => video.currentTime !== before && resolve(performance.now()), LOOK_MS);
    }
  }).finally(() => clearInterval(looking));
}

/**
 * @param {HTMLVideoElement} video
 * @param {HTMLCanvasElement} canvas
 * @param {number} longest
 */
function asJpeg(video, canvas, longest) {
  const scale = Math.min(1, longest / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(video, 0, 0, canvas.width, canvas.height);
  // Not toBlob, which Chrome on Android puts off until the page is idle, for up to seconds.
  const bytes = atob(canvas.toDataURL("image/jpeg", JPEG_QUALITY).split(",")[1]);
  const jpeg = new Uint8Array(bytes.length);
  for (let n = 0; n < bytes.length; n++) jpeg[n] = bytes.charCodeAt(n);
  return jpeg;
}

/**
 * Posts frames. Resolves to null when the camera freezes, or to the referee's refusal.
 * @param {HTMLVideoElement} video
 * @param {MediaStreamTrack} track
 * @param {Limits} limits
 * @returns {Promise<Stop | null>}
 */
async function post(video, track, { longest, fps }) {
  const [sender, canvas] = [ownName("sessionStorage"), document.createElement("canvas")];
  for (let taken = await nextFrame(video); taken !== null; taken = await nextFrame(video)) {
    // A dead track may still give frames, frozen or black.
    if (track.readyState === "ended" || track.muted) break;
    const soonest = wait(750 / fps); // 3/4 of the interval; waiting for a frame takes the rest
    const query = new URLSearchParams({
      sender,
      taken: String((performance.timeOrigin + taken) / 1000),
      // eslint-disable-next-line compat/compat -- Safari before 16.4 has only the second
      degrees: String(screen.orientation?.angle ?? window.orientation ?? 0),
    });
    try {
      const response = await fetch(`/api/phone?${query}`, {
        method: "POST",
        headers: { "Content-Type": "image/jpeg" },
        body: asJpeg(video, canvas, longest),
        signal: abortedAfter(POST_MS),
      });
      const { error } = await response.json();
      if ([401, 403, 409].includes(response.status)) return { text: error, status: response.status };
    } catch {
      await wait(RETRY_MS); // off the Wi-Fi, or the referee is restarting
    }
    await soonest;
  }
  return null;
}

/**
 * Films and sends, retrying after passing faults. Resolves when a fault needs a person.
 * @param {HTMLVideoElement} video
 * @param {HTMLElement} lenses Where to put the choice of lens.
 * @returns {Promise<Stop>}
 */
export async function send(video, lenses) {
  for (let filmed = false; ; await wait(RETRY_MS)) {
    if (document.hidden) continue;
    /** @type {Reply<Limits>} */
    const reply = await ask("/api/phone");
    if (!reply.ok) {
      if (reply.status === 401 || reply.status === 403)
        return { text: reply.data.error, status: reply.status };
      continue;
    }
    const { longest, fps } = reply.data;
    const wanted = { width: longest, height: (longest * 3) / 4, frameRate: fps };
    /** @type {MediaStream} */
    let stream;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ video: { ...wanted, ...(await wantedLens()) } });
    } catch (error) {
      const denied = isDenial(error);
      if (filmed && denied) return tapNeeded(); // an iPhone asks again after a minute without the camera
      if (filmed) continue; // a call or another app has the camera for now
      return { text: t(denied ? "ui-phone-denied" : "ui-phone-no-camera") };
    }
    filmed = true;
    video.srcObject = stream;
    let mayPlay = true;
    video.play().catch((error) => {
      mayPlay = !isDenial(error); // as in Low Power Mode. No frame then comes, so `post` returns
    });
    const [track] = stream.getVideoTracks();
    offerLenses(lenses, track);
    const ending = await post(video, track, reply.data);
    track.stop();
    if (ending || !mayPlay) return ending ?? tapNeeded();
  }
}
