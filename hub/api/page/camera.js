// Sends this device's camera to the hub, a JPEG at a time, and starts again whatever stops.

import { element, fill, make } from "../../internal/web/page/dom.js";
import { sleep } from "../../internal/web/page/time.js";

const FPS = 15, SIDE = 640, QUALITY = 0.8;
const UNDER_WAY = 3; // frames, so that a long round trip does not lower the rate
const STALL = 3000, RETRY = 1000; // milliseconds

/** The visitor and the installer may not share a language, so both are shown. @type {Record<string, string[]>} */
const TROUBLES = {
  camera: ["اسمح للصفحة باستخدام الكاميرا", "Let this page use the camera"],
  hub: ["لا اتصال بالمركز. تجري المحاولة من جديد", "The hub does not answer. Trying again"],
  401: ["أُلغي إذن هذه الكاميرا. اطلب رمزاً جديداً", "This camera has been revoked. Ask for a new code"],
  409: ["يجري نقل الكاميرا إلى مركز آخر", "This camera is moving to another hub"],
  503: ["المركز ممتلئ ولا يتسع لكاميرا أخرى", "The hub is full, and has no room for this camera"],
};

const video = /** @type {HTMLVideoElement} */ (element("video")), canvas = document.createElement("canvas");
const screen = /** @type {HTMLIFrameElement} */ (element("screen"));

// A video's own clock runs on when its camera has stopped. This count does not, and it also stops
// while the page is hidden, when the visitor could not see what is said for them.
let pictures = 0;
const count = () => video.requestVideoFrameCallback(() => {
  pictures++;
  count();
});
count();

/** @param {string} [trouble] */
const show = (trouble) => fill("trouble", trouble, () => (trouble ? (TROUBLES[trouble] ?? TROUBLES.hub).map((text) => make("p", { dir: "auto" }, text)) : []));

/** Returns the hub's answer, or throws the name of a trouble. @type {(path: string, request?: RequestInit) => Promise<Response>} */
async function ask(path, request) {
  const response = await fetch(path, { ...request, signal: AbortSignal.timeout(STALL) }).catch(() => Promise.reject("hub"));
  if (!response.ok) throw String(response.status);
  return response;
}

/** @param {string} id */
async function send(id) {
  const scale = Math.min(SIDE / Math.max(video.videoWidth, video.videoHeight), 1), at = Date.now();
  const width = Math.round(scale * video.videoWidth), height = Math.round(scale * video.videoHeight);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(video, 0, 0, width, height);
  // toBlob waits for the browser to be idle, which can take a second.
  const body = Uint8Array.from(atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]), (c) => c.charCodeAt(0));
  await ask(`api/cameras/${encodeURIComponent(id)}/frames?at=${at}`, { method: "POST", body });
}

/** Films until the camera stalls or the token is revoked. @param {string} id */
async function film(id) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "user", width: SIDE, height: 480 } });
  try {
    video.srcObject = stream;
    await video.play();
    let underWay = 0, trouble = "", failed = 0, sent = 0, moved = performance.now();
    for (let due = moved; trouble !== "401" && performance.now() - moved < STALL; await sleep(due - performance.now())) {
      due = Math.max(due + 1000 / FPS, performance.now());
      if (sent === pictures) continue;
      [sent, moved] = [pictures, performance.now()];
      if (underWay >= UNDER_WAY || trouble && moved - failed < RETRY) continue;
      underWay++;
      send(id).then(() => "", String).then((outcome) => {
        [trouble, failed, underWay] = [outcome, performance.now(), underWay - 1];
        show(trouble);
      });
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

// A browser lets go of the lock whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

for (;; await sleep(RETRY)) {
  try {
    /** @type {{id: string, url: string}} */
    const { id, url } = await (await ask("api/camera")).json();
    if (screen.contentDocument?.readyState !== "loading" && !screen.contentDocument?.getElementById("stage")) screen.src = "screen/";
    if (url) show(); // a network camera films, and this is only its screen
    else await film(id).catch(() => Promise.reject("camera"));
  } catch (trouble) {
    show(String(trouble));
  }
}
