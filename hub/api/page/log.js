// The log of who did what.

import { fill } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { action, emptyState, moment, row, table, typed } from "../../../internal/web/page/parts.js";
import { call, redraw } from "./api.js";

/** @typedef {{made: number, who: string, action: string, subject: string}} Deed */

const PAGE = 500; // as many as the hub gives at once

let before = "";

/** @param {string} time is empty for the latest. */
function turnTo(time) {
  before = time;
  scrollTo(0, 0);
  redraw();
}

/** @param {Deed[]} deeds */
function deedTable(deeds) {
  if (deeds.length === 0) return emptyState("noDeeds");
  const rows = deeds.map((deed) => [moment(deed.made), typed(deed.who), word(`deed-${deed.action}`), deed.subject && typed(deed.subject)]);
  return table(["when", "who", "what", "subject"].map((key) => word(key)), rows);
}

export async function showLog() {
  /** @type {Deed[]} */
  const deeds = await call("GET", ["log"], { query: { before } });
  fill("log", [before, deeds], () => [
    deedTable(deeds),
    row(
      before !== "" && action("latest", "", () => turnTo("")),
      deeds.length === PAGE && action("older", "down", () => turnTo(String(deeds[PAGE - 1].made)))),
  ]);
}
