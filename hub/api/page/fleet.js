// Keeps the open tab of the fleet page equal to what the hub knows.

import { button, element, fill, make } from "../../internal/web/page/dom.js";
import { inEnglish, setLanguage, word } from "../../internal/web/page/language.js";
import { call, input } from "./api.js";
import { showCameras } from "./cameras.js";
import { showCounters } from "./counters.js";
import { showPhrasebooks } from "./phrasebooks.js";
import "./words.js";

/** @import {Counter, Hub, Order, Version} from "./api.js" */

const TABS = ["counters", "cameras", "phrasebooks"];
const PERIOD = 3000; // milliseconds

let timer = 0, turn = 0;

async function show() {
  clearTimeout(timer);
  const mine = ++turn, tab = TABS.find((name) => location.hash === `#${name}`) ?? TABS[0];
  for (const name of TABS) element(name).hidden = name !== tab;
  fill("tabs", tab, () => TABS.map((name) => button(name, "", () => location.assign(`#${name}`), { ariaPressed: String(name === tab) })));
  let state = "offline", title = word("noHub");
  try {
    /** @type {[Hub, Counter[], Version[], Order[]]} */
    const [hub, counters, versions, orders] = await Promise.all([
      call("GET", ["hub"]), call("GET", ["counters"]), call("GET", ["phrasebooks"]), call("GET", ["groups"])]);
    if (mine !== turn) return;
    const groups = [...new Set([...orders, ...counters.map(({ release }) => release)].flatMap(({ group }) => group || []))].sort();
    fill("groups", groups, () => groups.map((value) => make("option", { value })));
    if (tab === "counters") showCounters(counters, versions, orders);
    if (tab === "cameras") await showCameras(hub);
    if (tab === "phrasebooks") await showPhrasebooks(hub, counters, versions, orders);
    const up = counters.filter((counter) => counter.up).length;
    [state, title] = hub.broker ? [up === counters.length ? "ready" : "signing", `${word("up")}: ${up} ${word("of")} ${counters.length}`] : ["fault", word("noBroker")];
  } catch (error) {
    console.warn(error);
  }
  if (mine !== turn) return;
  document.body.dataset.state = state;
  fill("state", title, () => [title]);
  timer = setTimeout(show, PERIOD);
}

element("language").onclick = () => {
  setLanguage(!inEnglish());
  show();
};
for (const id of ["search", "group"]) input(id).oninput = show;
addEventListener("hashchange", show);
setLanguage(false);
show();
