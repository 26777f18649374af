// Replays a take as a skeleton.

import { make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { sleep } from "../../../internal/web/page/time.js";
import { get } from "./api.js";

const RATE = 15; // postures a second
const REST = 700; // milliseconds between one showing and the next

// The picture is so many hundredths of a shoulder width across, and starts so far above the shoulders.
const SPAN = 280;
const ABOVE = 135;

// These are places among a posture's points. The left side comes first, and a hand begins with its wrist.
const NOSE = 0;
const SHOULDER = 1;
const ELBOW = 3;
const HAND = 5;
const HAND_POINTS = 21;
const FINGERS = [[0, 1, 2, 3, 4], [0, 5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16], [0, 17, 18, 19, 20], [5, 9, 13, 17]];
const HAND_COLOURS = ["#6cc8ff", "#ffd166"];

/** @type {(pen: CanvasRenderingContext2D, posture: number[]) => void} */
function draw(pen, posture) {
  /** @type {(points: number[], colour: string, width: number) => void} */
  const line = (points, colour, width) => {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.beginPath();
    for (const point of points) pen.lineTo(posture[2 * point], posture[2 * point + 1]);
    pen.stroke();
  };
  pen.reset();
  pen.scale(pen.canvas.width / SPAN, pen.canvas.width / SPAN);
  pen.translate(SPAN / 2, ABOVE);
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.fillStyle = "#2b3b4a";
  pen.fillRect(-46, 0, 92, SPAN);
  pen.fillStyle = "#4a5d6f";
  pen.ellipse(posture[2 * NOSE], posture[2 * NOSE + 1] - 6, 23, 31, 0, 0, 2 * Math.PI);
  pen.fill();
  line([NOSE, NOSE], "#b4c0cc", 4);
  line([HAND, ELBOW, SHOULDER, SHOULDER + 1, ELBOW + 1, HAND + HAND_POINTS], "#74889c", 9);
  for (const [side, colour] of HAND_COLOURS.entries()) {
    for (const finger of FINGERS) line(finger.map((point) => HAND + side * HAND_POINTS + point), colour, 3.5);
  }
}

/** @type {(canvas: HTMLCanvasElement, query: Record<string, string>) => Promise<void>} */
async function play(canvas, query) {
  /** @type {number[][]} */
  const postures = await get("motion", query);
  const pen = canvas.getContext("2d");
  for (let frame = 0; pen && canvas.isConnected; frame = (frame + 1) % postures.length) {
    if (canvas.checkVisibility()) draw(pen, postures[frame]);
    canvas.dataset.frame = String(frame);
    await sleep(frame === postures.length - 1 ? REST : 1000 / RATE);
  }
}

/**
 * Returns a canvas that repeats a take for as long as it is on the page. With no take it shows the entry's
 * example, and with no entry the take is a visitor's gift.
 * @type {(entry: string, take?: string, size?: number) => HTMLElement}
 */
export function skeleton(entry, take = "", size = 320) {
  const properties = { className: "skeleton", width: size, height: size, role: "img", ariaLabel: word("skeleton") };
  const canvas = /** @type {HTMLCanvasElement} */ (make("canvas", properties));
  play(canvas, { entry, take }).catch(() => canvas.remove());
  return canvas;
}
