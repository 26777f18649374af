// Sends this device's camera to the hub, a JPEG at a time, and starts again whatever stops.

import { element } from "../../../../internal/web/page/dom.js";
import { sleep } from "../../../../internal/web/page/time.js";
import { causeOfSilence, noteAnswer, showTrouble } from "./trouble.js";
import "./awake.js";

const FPS = 15;
const SIDE = 640; // pixels
const QUALITY = 0.8;
const UNDER_WAY = 3; // frames, so that a long round trip does not lower the rate
const STALL = 3000; // milliseconds
const RETRY = 1000;

const video = /** @type {HTMLVideoElement} */ (element("video"));
const screen = /** @type {HTMLIFrameElement} */ (element("screen"));
const canvas = document.createElement("canvas");

// A video's own clock runs on when its camera has stopped. This count does not, and it also stops
// while the page is hidden, when the visitor could not see what is said for them.
let pictures = 0;
const count = () => video.requestVideoFrameCallback(() => {
  pictures++;
  count();
});
count();

/**
 * Returns the hub's answer, or throws the name of a trouble.
 * @type {(path: string, request?: RequestInit) => Promise<Response>}
 */
async function ask(path, request) {
  const response = await fetch(path, { ...request, signal: AbortSignal.timeout(STALL) }).catch((failure) => {
    throw causeOfSilence(failure);
  });
  noteAnswer();
  if (!response.ok) throw String(response.status);
  return response;
}

function picture() {
  const scale = Math.min(SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  const width = Math.round(scale * video.videoWidth);
  const height = Math.round(scale * video.videoHeight);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(video, 0, 0, width, height);
  // toBlob waits for the browser to be idle, which can take a second.
  const [, base64] = canvas.toDataURL("image/jpeg", QUALITY).split(",");
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * Sends the picture with the time at which it was taken, and returns the name of any trouble.
 * @param {string} id
 */
async function send(id) {
  const path = `api/cameras/${encodeURIComponent(id)}/frames?at=${Date.now()}`;
  return ask(path, { method: "POST", body: picture() }).then(() => "", String);
}

/**
 * Sends pictures until the camera stalls or the token is revoked.
 * @param {string} id
 */
async function sendPictures(id) {
  let underWay = 0;
  let trouble = "";
  let answered = 0;
  let sent = 0;
  let moved = performance.now();
  for (let due = moved; trouble !== "401" && performance.now() - moved < STALL; await sleep(due - performance.now())) {
    due = Math.max(due + 1000 / FPS, performance.now());
    if (sent === pictures) continue;
    sent = pictures;
    moved = performance.now();
    if (underWay >= UNDER_WAY || (trouble && moved - answered < RETRY)) continue;
    underWay++;
    send(id).then((outcome) => {
      underWay--;
      trouble = outcome;
      answered = performance.now();
      showTrouble(trouble);
    });
  }
}

/** @param {string} id */
async function film(id) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "user", width: SIDE, height: 480 } });
  try {
    video.srcObject = stream;
    await video.play();
    await sendPictures(id);
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

function reopenScreen() {
  const shown = screen.contentDocument;
  if (shown?.readyState !== "loading" && !shown?.getElementById("stage")) screen.src = "screen/";
}

for (;; await sleep(RETRY)) {
  try {
    /** @type {{id: string, url: string}} */
    const { id, url } = await (await ask("api/camera")).json();
    reopenScreen();
    if (url) showTrouble(); // A network camera films, and this is only its screen.
    else await film(id).catch(() => Promise.reject("camera"));
  } catch (trouble) {
    showTrouble(String(trouble));
  }
}
