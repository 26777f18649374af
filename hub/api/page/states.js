// How a counter's state is put into words, wherever it is shown.

import { icon, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { badge, typed } from "../../../internal/web/page/parts.js";
import { linkTo } from "../../../internal/web/page/shell.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Counter, Status} from "./api.js" */

/** @type {Record<Status, "good" | "warn" | "bad" | "plain">} They stand from the worst to the best. */
export const TONES = { down: "bad", attention: "warn", unknown: "plain", starting: "plain", working: "good" };

/** @param {Counter} counter */
export const needsAttention = ({ status }) => status === "down" || status === "attention";

/** @type {(counters: Counter[]) => Counter[]} */
export function worstFirst(counters) {
  const order = Object.keys(TONES);
  return counters.toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status));
}

/** @param {{status: Status}} counter */
export const statusBadge = ({ status }) => badge(TONES[status], word(`status-${status}`));

/** @param {string[]} causes */
export const causesText = (causes) => causes.map((cause) => word(`cause-${cause}`)).join(" ");

/** @type {(tone: string, text: string) => HTMLElement} */
export const banner = (tone, text) =>
  make("div", { className: `banner ${tone}` }, icon(tone === "good" ? "tick" : "warning"), make("span", {}, text));

/** @param {string} name */
export const counterLink = (name) => make("a", { href: linkTo("counter", name), name }, typed(name));

/** Returns a version's name. The hub's own names for them are put in the page's language. */
export function versionName(name = "") {
  const [, made] = name.match(/^pooled (\d{4}-.*)/) ?? [];
  if (made) return word("pooled", { made: `\u2066${made}\u2069` });
  return name === "starter" ? word("starter") : name;
}

/**
 * Returns what a counter really runs, and whether that is what it was last told to.
 * @type {(counter: Counter) => Child}
 */
export function runs({ runs: name, seen, behind, release }) {
  if (seen === 0) return "–";
  const waits = behind && !release.trouble;
  return make("span", {},
    typed(versionName(name) || word("ownPhrasebook")),
    waits && make("small", {}, word("behind")));
}

/** @param {Counter} counter */
export const groupOf = ({ group }) => (group ? typed(group) : badge("plain", word("noKey")));
