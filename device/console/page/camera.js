// The camera's picture. The counter draws it only while a page shows it.

import { make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";

// A browser that began to drag the picture itself would cancel a drag of the zone above it.
const picture = /** @type {HTMLImageElement} */ (make("img", { id: "video", draggable: false }));

/** @param {string} id is that of the element to show it in. With no such element, the stream is closed. */
export function placeCamera(id) {
  const place = id ? document.getElementById(id) : null;
  if (place === picture.parentElement) return;
  if (!place) {
    picture.src = "data:,";
    picture.remove();
    return;
  }
  picture.alt = word("video");
  if (!picture.isConnected) picture.src = `video?${Date.now()}`;
  place.prepend(picture);
}
