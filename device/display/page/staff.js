// Keeps the staff's screen equal to the view that the display unit streams.

import { button, element, fill, make } from "../../../internal/web/page/dom.js";
import { watch } from "../../../internal/web/page/events.js";
import { inEnglish, setLanguage, word } from "../../../internal/web/page/language.js";
import { showAlarms, showCalls } from "./alarms.js";
import { showConversation } from "./history.js";
import { staffTouch } from "./link.js";
import { addHeard, showAnswering } from "./answer.js";
import { showTalk } from "./talk.js";
import "./tap.js";
import "./words.js";

/** @import {Call, Turn} from "./link.js" */
/** @typedef {{text: string, english?: string, picture?: string, film?: boolean}} Prepared */
/** @typedef {{id: string, turns: Turn[], spelling?: string}} Earlier */
/**
 * What staff see of one counter. Its count of "erased" rises whenever their draft must go.
 * @typedef {{name: string, state: string, visit: string, erased: number, turns: Turn[], earlier?: Earlier[],
 *   spelling?: string, shake?: boolean, failures?: number, screen?: string, reply?: string, call?: Call,
 *   unplugged?: boolean, replies: Prepared[]}} Desk
 */
/** @typedef {{broker: boolean, mute?: boolean, speaking?: boolean, talk?: import("./talk.js").Talk, counters: Desk[]}} View */

// Staff have words of their own for these states, and share the visitor's for the rest.
const ABOUT_VISITOR = ["empty", "ready", "signing"];

/** @type {View | undefined} */
let view;
/** @type {Desk} */
let desk = {
  name: new URLSearchParams(location.search).get("counter") ?? "", state: "offline", visit: "", erased: 0, turns: [], replies: [],
};
/** @type {Map<string, string | undefined>} the last turn that staff have seen at each counter */
const read = new Map();

/**
 * Turns to another counter. The address names it, so that a reload comes back to it.
 * @param {string} name
 */
function turnTo(name) {
  history.replaceState(null, "", `?${new URLSearchParams({ counter: name })}`);
  show(name);
}

/** @param {Desk[]} desks */
function showTabs(desks) {
  const tabs = desks.map(({ name, turns }) => ({ name, unread: turns.length > 0 && turns.at(-1)?.id !== read.get(name) }));
  /** @type {(tab: {name: string, unread: boolean}) => HTMLElement} */
  const tab = ({ name, unread }) =>
    make("button", { type: "button", name, ariaPressed: name === desk.name, onclick: () => turnTo(name) }, unread ? `${name} ●` : name);
  fill("tabs", [tabs, desk.name], () => (tabs.length < 2 ? [] : tabs.map(tab)));
}

function showTools() {
  const paused = desk.state === "paused";
  fill("tools", paused, () => [
    button(paused ? "resume" : "pause", paused ? "play" : "pause", () => staffTouch(desk, "pause", { on: !paused })),
    button("next", "person", () => staffTouch(desk, "next")),
  ]);
}

/** @type {(name?: string) => void} */
function show(name = desk.name) {
  const desks = view?.counters ?? [];
  const unheard = { ...desk, state: "offline", turns: [], earlier: [], spelling: "", screen: "" };
  desk = desks.find((d) => d.name === name) ?? desks[0] ?? unheard;
  read.set(desk.name, desk.turns.at(-1)?.id);

  document.body.dataset.state = desk.state;
  fill("state", desk.state, () => [word(ABOUT_VISITOR.includes(desk.state) ? `staff-${desk.state}` : desk.state)]);
  showTabs(desks);
  showTools();
  showAlarms(view);
  showCalls(desks);
  showConversation(desk);
  showAnswering(desk);
  showTalk(view, desk, addHeard);
}

element("language").onclick = () => {
  setLanguage(!inEnglish());
  localStorage.setItem("language", document.documentElement.lang);
  show();
};

setLanguage(localStorage.getItem("language") === "en");
watch("staff-events", (/** @type {View | undefined} */ latest) => {
  view = latest;
  show();
});
