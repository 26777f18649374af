// What needs staff's attention at any counter: faults, and calls for an interpreter.

import { button, fill, icon, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { staffTouch } from "./link.js";

/** @import {Desk, View} from "./staff.js" */

/** @type {(desks: Desk[], desk: Desk, key: string) => string} */
const named = (desks, desk, key) => (desks.length > 1 ? `${word(key)}: ${desk.name}` : word(key));

/** @type {(view?: View) => string[]} */
function faults(view) {
  if (!view) return [word("displayDown")];
  const found = [];
  if (!view.broker) found.push(word("brokerDown"));
  if (view.mute) found.push(word("speakerDown"));
  if (view.talk?.trouble) found.push(word(`trouble-${view.talk.trouble}`));
  for (const desk of view.counters) {
    const failed = desk.state === "fault" || desk.state === "offline";
    if (view.broker && failed) found.push(named(view.counters, desk, desk.unplugged ? "unplugged" : desk.state));
  }
  return found;
}

/** @param {View} [view] */
export function showAlarms(view) {
  const texts = faults(view);
  fill("alarms", texts, () => texts.map((text) => make("p", {}, icon("warning"), make("strong", {}, text))));
}

/** @type {(desks: Desk[], desk: Desk) => HTMLElement | undefined} */
function callAt(desks, desk) {
  if (!desk.call) return;
  const { state, notified } = desk.call;
  return make("p", { className: state },
    icon("person"),
    make("span", {},
      make("strong", {}, named(desks, desk, `staff-${state}`)),
      notified !== undefined && make("small", {}, word(notified ? "notified" : "unnotified"))),
    state !== "coming" && button("coming", "clock", () => staffTouch(desk, "interpreter", { action: "coming" })),
    button("done", "tick", () => staffTouch(desk, "interpreter")));
}

/** @param {Desk[]} desks */
export function showCalls(desks) {
  fill("calls", desks.map(({ call }) => call), () => desks.map((desk) => callAt(desks, desk)));
}
