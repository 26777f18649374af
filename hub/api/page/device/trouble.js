// Says what keeps this device from working. The visitor and the installer may not share a language, so both are shown.

import { fill, make } from "../../../../internal/web/page/dom.js";

const PATIENCE = 8000; // milliseconds

/** @type {Record<string, string[]>} Those with a number are the hub's refusals. */
const TROUBLES = {
  camera: ["اسمح للصفحة باستخدام الكاميرا", "Let this page use the camera"],
  network: ["هذا الجهاز غير متصل بالشبكة", "This device has no network"],
  hub: ["لا اتصال بالمركز. تجري المحاولة من جديد", "The hub does not answer. Trying again"],
  certificate: [
    "المركز متوقف، أو لم يعد هذا المتصفح يثق بشهادته. إن ظهر تحذير عند فتح الرابط فتابع وثبّت الشهادة",
    "The hub is off, or this browser no longer trusts its certificate. If the link brings a warning, go on and install the certificate",
  ],
  401: ["أُلغي إذن هذه الكاميرا. اطلب رمزاً جديداً", "This camera has been revoked. Ask for a new code"],
  409: ["يجري نقل الكاميرا إلى مركز آخر", "This camera is moving to another hub"],
  503: ["المركز ممتلئ ولا يتسع لكاميرا أخرى", "The hub is full, and has no room for this camera"],
};

let lastAnswer = Date.now();

/**
 * Returns the name of what is wrong when a request has failed without an answer. A browser does not tell a page that
 * it distrusts a certificate: the request fails at once, as it does when the hub is off.
 * @param {Error} failure
 */
export function causeOfSilence(failure) {
  if (!navigator.onLine) return "network";
  const lasting = Date.now() - lastAnswer > PATIENCE;
  return lasting && failure.name !== "TimeoutError" && location.protocol === "https:" ? "certificate" : "hub";
}

export function noteAnswer() {
  lastAnswer = Date.now();
}

/** The link opens beside this page, which goes on trying. */
const trustLink = () => make("a", { href: "/device/trust.html", target: "_blank" }, "شهادة المركز · The hub's certificate");

/** @param {string} [trouble] */
export function showTrouble(trouble) {
  fill("trouble", trouble, () => {
    if (!trouble) return [];
    const texts = TROUBLES[trouble] ?? TROUBLES.hub;
    return [...texts.map((text) => make("p", { dir: "auto" }, text)), trouble === "certificate" && trustLink()];
  });
}
