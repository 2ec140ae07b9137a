// Sends this phone's camera to the referee, one frame at a time, so that a slow network skips frames.

import { ask, t } from "./connection.js";

const JPEG_QUALITY = 0.8;
const POST_MS = 3000;
const RETRY_MS = 1000;
const FROZEN_MS = 3000; // a camera that was put to sleep may never send again, and must be opened afresh

/** @typedef {{longest: number, fps: number}} Limits */
/** @typedef {{text: string, status: number}} Ending Why it stopped, and the HTTP status if there was one. */

/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The same after a reload, so that the referee does not take this for a second phone. */
function ownName() {
  const name = crypto.randomUUID();
  try {
    sessionStorage.sender ??= name;
    return String(sessionStorage.sender);
  } catch {
    return name; // storage is blocked
  }
}

/**
 * When the next frame was taken, in milliseconds of `performance.now`. Null if none comes.
 * @param {HTMLVideoElement} video
 * @returns {Promise<number | null>}
 */
function nextFrame(video) {
  return new Promise((resolve) => {
    setTimeout(resolve, FROZEN_MS, null);
    if (video.requestVideoFrameCallback) {
      video.requestVideoFrameCallback((now, frame) => resolve(frame.captureTime ?? now));
    } else {
      const before = video.currentTime;
      setTimeout(() => video.currentTime !== before && resolve(performance.now()), 100);
    }
  });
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
 * Resolves to null when the camera freezes, or to the referee's refusal.
 * @param {HTMLVideoElement} video
 * @param {Limits} limits
 * @returns {Promise<Ending | null>}
 */
async function post(video, { longest, fps }) {
  const [sender, canvas] = [ownName(), document.createElement("canvas")];
  for (let taken = await nextFrame(video); taken !== null; taken = await nextFrame(video)) {
    const soonest = wait(750 / fps); // the wait for a frame makes up the rest
    const query = new URLSearchParams({
      sender,
      taken: String((performance.timeOrigin + taken) / 1000),
      degrees: String(screen.orientation?.angle ?? 0),
    });
    try {
      const response = await fetch(`/api/phone?${query}`, {
        method: "POST",
        headers: { "Content-Type": "image/jpeg" },
        body: asJpeg(video, canvas, longest),
        signal: AbortSignal.timeout(POST_MS),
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
 * Films and sends through every fault that mends itself. Resolves when one needs a person.
 * @param {HTMLVideoElement} video
 * @returns {Promise<Ending>}
 */
export async function send(video) {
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
    const wanted = { facingMode: "environment", width: longest, height: (longest * 3) / 4, frameRate: fps };
    /** @type {MediaStream} */
    let stream;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
    } catch (error) {
      const denied = error instanceof DOMException && error.name === "NotAllowedError";
      if (filmed && !denied) continue; // a call or another app has it for now
      return { text: t(denied ? "ui-phone-denied" : "ui-phone-no-camera"), status: 0 };
    }
    filmed = true;
    video.srcObject = stream;
    video.play().catch(() => {}); // then no frame comes, and it is opened again
    const ending = await post(video, reply.data);
    for (const track of stream.getTracks()) track.stop();
    if (ending) return ending;
  }
}
