// The signing zone, as a box to drag over the camera's picture.

import { element, fill, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { toast } from "../../../internal/web/page/notice.js";
import { act } from "../../../internal/web/page/request.js";
import { send } from "./api.js";

const SMALLEST = 0.1; // of the picture
const KEY_STEP = 0.02;

/** @type {Record<string, number[]>} the sides that each corner moves, by their places in a zone */
const CORNERS = { "top-left": [0, 1], "top-right": [2, 1], "bottom-left": [0, 3], "bottom-right": [2, 3] };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const box = element("zone");

let saved = [0, 0, 1, 1]; // left, top, right and bottom
/** @type {{corner: string, x: number, y: number} | undefined} */
let drag;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.round(100 * Math.min(Math.max(value, low), high)) / 100;

/**
 * Returns the saved zone with a corner moved, or with no corner the whole of it.
 * @type {(corner: string, shift: number[]) => number[]}
 */
function moved(corner, shift) {
  return saved.map((side, place) => {
    const axis = place % 2;
    if (!corner) return clamp(side + clamp(shift[axis], -saved[axis], 1 - saved[axis + 2]), 0, 1);
    if (!CORNERS[corner].includes(place)) return side;
    if (place < 2) return clamp(side + shift[axis], 0, saved[place + 2] - SMALLEST);
    return clamp(side + shift[axis], saved[axis] + SMALLEST, 1);
  });
}

/** @param {number[]} zone */
function place([left, top, right, bottom]) {
  box.style.inset = [top, 1 - right, 1 - bottom, left].map((part) => `${100 * part}%`).join(" ");
}

/** @param {?number[]} zone is null for that of the settings. */
export async function saveZone(zone) {
  const before = saved;
  await send("zone", { zone });
  saved = zone ?? saved;
  toast(word("zoneSaved"), () => saveZone(before));
}

/** @param {number[]} [zone] is missing while the box is not to be shown. */
export function showZone(zone) {
  box.hidden = !zone;
  fill("zone", "", () => Object.keys(CORNERS).map((name) => make("button", { type: "button", name, ariaLabel: word(name) })));
  if (!zone || drag) return;
  saved = zone;
  place(zone);
}

/** @param {Event} event */
const cornerOf = ({ target }) => (target instanceof HTMLButtonElement ? target.name : "");

/** @param {PointerEvent} event */
function dragged({ clientX, clientY }) {
  const { width, height } = element("setup-camera").getBoundingClientRect();
  return drag && moved(drag.corner, [(clientX - drag.x) / width, (clientY - drag.y) / height]);
}

box.onpointerdown = (event) => {
  drag = { corner: cornerOf(event), x: event.clientX, y: event.clientY };
  box.setPointerCapture(event.pointerId);
};
box.onpointermove = (event) => place(dragged(event) ?? saved);
box.onpointerup = async (event) => {
  const zone = dragged(event);
  drag = undefined;
  if (zone && String(zone) !== String(saved)) await act(element("step-buttons"), () => saveZone(zone));
};
box.onpointercancel = () => {
  drag = undefined;
};
box.onkeydown = (event) => {
  const shift = ARROWS[event.key]?.map((sign) => sign * KEY_STEP);
  if (!shift) return;
  event.preventDefault();
  act(element("step-buttons"), () => saveZone(moved(cornerOf(event), shift)));
};
