// Which counters are up, what they run, and where visitors must sign again most often.

import { fill, icon, make } from "../../internal/web/page/dom.js";
import { word } from "../../internal/web/page/language.js";
import { input, percent, remover, table } from "./api.js";

/** @import {Counter, Order, Version} from "./api.js" */

const WORST = 5, LISTED = 200;
const ENOUGH = 10; // signs, below which a share says little
const SLOW = 8; // frames a second

/** @param {Counter} counter */
const signs = ({ counts }) => counts.sure + counts.unsure + counts.unknown;
/** @param {Counter} counter */
const again = (counter) => counter.counts.unknown / Math.max(signs(counter), 1);

/** @type {(counter: Counter) => string[]} */
function faults({ up, seen, state, stats, release }) {
  if (!up) return [`${word("seen")}: \u2066${new Date(seen).toLocaleString("sv")}\u2069`];
  return [
    state.state === "fault" && state.reason,
    state.state !== "fault" && stats.effort && stats.camera_fps < SLOW && word("slow"),
    stats.effort !== "full" && stats.effort,
    stats.unspoken > 0 && `${word("unspoken")}: ${stats.unspoken}`,
    release.trouble && `${word("refused")}: ${release.trouble}`,
  ].flatMap((fault) => fault || []);
}

/** @type {(counters: Counter[], versions: Version[], orders: Order[]) => void} */
export function showCounters(counters, versions, orders) {
  const worst = counters.filter((c) => signs(c) >= ENOUGH && again(c) > 0).sort((a, b) => again(b) - again(a)).slice(0, WORST);
  fill("worst", worst.map(({ name, counts }) => [name, counts]), () => [table(["name", "again", "signs"], worst.map((c) =>
    [c.name, [make("meter", { value: again(c), high: 0.2, optimum: 0 }), percent(again(c))], String(signs(c))]))]);

  const rows = counters.map((counter) => {
    const { name, up, state, stats, release } = counter, hash = release.phrasebook || state.phrasebook;
    const behind = orders.some(({ group, serial }) => group === release.group && serial > release.serial);
    const phrasebook = versions.find((version) => version.hash === hash)?.name ?? hash.slice(0, 8);
    return {
      name, up, faults: faults(counter),
      cells: [release.group, stats.version, behind ? `${phrasebook} (${word("behind")})` : phrasebook,
        up && String(stats.camera_fps), up && String(stats.tracked_fps), signs(counter) > 0 && percent(again(counter))],
    };
  }).filter((row) => [row.name, ...row.cells, ...row.faults].join(" ").includes(input("search").value.trim()));
  rows.sort((a, b) => Number(a.up) - Number(b.up) || b.faults.length - a.faults.length);
  fill("roll", rows, () => [
    table(["name", "state", "group", "version", "phrasebook", "fps", "tracked", "again", "faults"], rows.slice(0, LISTED).map(({ name, up, cells, faults }) => [
      name, [make("span", { className: up ? "good" : "bad" }, icon(up ? "tick" : "warning"), word(up ? "up" : "down"))], ...cells,
      [...faults.map((fault) => make("bdi", { className: "bad" }, fault)), !up && remover("remove", name, ["counters", name])],
    ])),
    rows.length > LISTED && make("small", {}, `${word("unlisted")}: ${rows.length - LISTED}`),
  ]);
}
