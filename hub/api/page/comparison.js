// How a version compares with the one that a group runs.

import { make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { table, typed } from "../../../internal/web/page/parts.js";
import { banner, versionName } from "./states.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Version} from "./api.js" */
/**
 * @typedef {Record<"first" | "spoken_right" | "spoken_wrong", number>} Score
 * @typedef {{signers: number, takes: number, current: Score, candidate: Score, dropped: string[], added: string[]}} Comparison
 */

const ROUNDING = 1e-9;

/** @param {number} fraction */
const finePercent = (fraction) => `${(100 * fraction).toFixed(1)}%`;

/**
 * Returns the reasons to think again before a rollout.
 * @param {Comparison} comparison
 */
export function doubtsOf({ takes, current, candidate, dropped }) {
  const doubts = [
    takes === 0 && word("untested"),
    candidate.spoken_wrong > current.spoken_wrong + ROUNDING && word("moreWrong"),
    candidate.spoken_right < current.spoken_right - ROUNDING && word("lessRight"),
    dropped.length > 0 && word("dropsEntries", { count: dropped.length }),
  ];
  return doubts.flatMap((doubt) => (doubt ? [banner("warn", doubt)] : []));
}

/** @type {(key: string, texts: string[]) => Child} */
function entryList(key, texts) {
  if (texts.length === 0) return undefined;
  return make("details", {},
    make("summary", {}, word(key, { count: texts.length })),
    make("ul", { className: "choices" }, ...texts.map((text) => make("li", {}, typed(text)))));
}

/** @param {Comparison} comparison */
function scoreTable({ current, candidate }) {
  const measures = /** @type {const} */ (["spoken_wrong", "spoken_right", "first"]);
  const rows = measures.map((measure) => [word(measure), finePercent(current[measure]), finePercent(candidate[measure])]);
  return table(["", word("current"), word("candidate")], rows);
}

/** @type {(version: Version, comparison: Comparison) => Child[]} */
export function comparisonOf(version, comparison) {
  const { takes, signers, added, dropped } = comparison;
  return [
    make("strong", {}, word("comparedTitle", { name: versionName(version.name) })),
    takes > 0 && scoreTable(comparison),
    takes > 0 && make("small", {}, word("comparedOn", { takes, signers })),
    ...doubtsOf(comparison),
    entryList("addedEntries", added),
    entryList("droppedEntries", dropped),
  ];
}
