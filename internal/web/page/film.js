// Plays an interpreter's film. It comes as JPEG pictures, since a kiosk's browser may have no video codec.

import { make } from "./dom.js";
import { sleep } from "./time.js";

export const RATE = 20; // frames a second
const REST = 1000; // milliseconds between one showing and the next

/**
 * Shows a film once. A slow browser skips frames, so that the signing keeps its pace.
 * @type {(canvas: HTMLCanvasElement, frames: string[]) => Promise<void>}
 */
async function show(canvas, frames) {
  const began = performance.now();
  const picture = new Image();
  for (let frame = 0; frame < frames.length && canvas.isConnected; ) {
    picture.src = `data:image/jpeg;base64,${frames[frame]}`;
    await picture.decode();
    if (canvas.width !== picture.width || canvas.height !== picture.height) {
      canvas.width = picture.width;
      canvas.height = picture.height;
    }
    canvas.getContext("2d")?.drawImage(picture, 0, 0);
    canvas.dataset.frame = String(frame);
    await sleep(began + (1000 * (frame + 1)) / RATE - performance.now());
    frame = Math.max(frame + 1, Math.floor((RATE * (performance.now() - began)) / 1000));
  }
}

/** @type {(canvas: HTMLCanvasElement, url: string) => Promise<void>} */
async function play(canvas, url) {
  const response = await fetch(url);
  /** @type {string[]} */
  const frames = await response.json();
  while (canvas.isConnected) {
    await show(canvas, frames);
    canvas.classList.remove("unplayed");
    await sleep(REST);
  }
}

/**
 * Returns a canvas that repeats a film for as long as it is on the page, or that goes if there is none.
 * It has the class "unplayed" until the film has been shown once.
 * @type {(url: string) => HTMLElement}
 */
export function filmAt(url) {
  const canvas = /** @type {HTMLCanvasElement} */ (make("canvas", { className: "film unplayed", width: 360, height: 360 }));
  play(canvas, url).catch(() => canvas.remove());
  return canvas;
}
