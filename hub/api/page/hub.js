// Keeps the hub's page equal to what the hub says, and says so when the hub is silent.

import { element, fill, icon } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { badge } from "../../../internal/web/page/parts.js";
import { Refusal } from "../../../internal/web/page/request.js";
import { route, showPage, startShell } from "../../../internal/web/page/shell.js";
import { sleep } from "../../../internal/web/page/time.js";
import { showAdmin } from "./admin.js";
import { call } from "./api.js";
import { showCounter } from "./counter.js";
import { showCounters } from "./counters.js";
import { showFigures } from "./figures.js";
import { showLog } from "./log.js";
import { showOverview } from "./overview.js";
import { showReleases } from "./releases.js";
import { showSigners } from "./signers.js";
import { needsAttention } from "./states.js";
import "./words/index.js";

/** @import {Counter, Fleet, Hub} from "./api.js" */

const PERIOD = 2000; // milliseconds
const SILENCE = 6000;

/** @type {Record<string, {icon?: string, show: (fleet: Fleet, subject: string) => unknown}>} Those with an icon are in the menu. */
const PAGES = {
  overview: { icon: "chart", show: showOverview },
  counters: { icon: "counter", show: showCounters },
  releases: { icon: "book", show: showReleases },
  signers: { icon: "person", show: showSigners },
  admin: { icon: "key", show: showAdmin },
  log: { icon: "list", show: showLog },
  counter: { show: showCounter },
};

/** @type {Fleet | undefined} */
let fleet;
let outage = "";
let asked = 0;

function showState() {
  fill("outage", outage, () => (outage ? [icon("warning"), word(outage)] : []));
  const counters = fleet?.counters ?? [];
  const working = counters.filter(({ status }) => status === "working").length;
  const known = !outage && counters.length > 0;
  fill("state", [known, working, counters.length], () => [known && badge("plain", word("workingCount", { working, all: counters.length }))]);
}

async function show() {
  showState();
  if (!fleet) return;
  const { page: named, subject } = route();
  const page = Object.hasOwn(PAGES, named) ? named : "overview";
  const troubled = fleet.counters.filter(needsAttention).length;
  const menu = Object.entries(PAGES).flatMap(([name, { icon }]) => (icon ? [{ name, icon, count: name === "overview" ? troubled : 0 }] : []));
  showPage(menu, page, page === "counter" ? "counters" : page);
  const counted = page === "counter" || (page === "overview" && fleet.counters.length > 0);
  element("usage").hidden = !counted;
  try {
    await Promise.all([PAGES[page].show(fleet, subject), counted && showFigures(page, subject)]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error; // The banner tells of a hub that does not answer.
  }
}

/**
 * Returns a fleet of which nothing is claimed that may have changed since the hub last answered.
 * @type {(last: Fleet) => Fleet}
 */
function unheard({ hub, counters }) {
  return { hub, answers: false, counters: counters.map((counter) => ({ ...counter, status: "unknown", causes: [], called: undefined })) };
}

/** @returns {Promise<Fleet>} */
async function fetchFleet() {
  /** @type {[Hub, Counter[]]} */
  const [hub, counters] = await Promise.all([call("GET", ["hub"]), call("GET", ["counters"])]);
  return { hub, counters, answers: true };
}

/** @param {unknown} failure */
const outageOf = (failure) => (failure instanceof Refusal && failure.status >= 500 ? "noDatabase" : "noHub");

async function refresh() {
  const turn = ++asked;
  const answer = await Promise.race([fetchFleet(), sleep(SILENCE)]).catch(outageOf);
  if (turn !== asked) return;
  if (typeof answer === "object") {
    fleet = answer;
    outage = answer.hub.broker ? "" : "noBroker";
  } else {
    fleet &&= unheard(fleet);
    outage = answer ?? "noHub";
  }
  await Promise.race([show(), sleep(SILENCE)]);
}

addEventListener("redraw", show);
addEventListener("refresh", refresh);
startShell(show);
for (;;) {
  await refresh();
  await sleep(PERIOD);
}
