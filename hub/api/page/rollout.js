// Trying a version at a few counters, rolling it out, and rolling it back. Each asks first, and names what will change.

import { fill, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { confirm, toast } from "../../../internal/web/page/notice.js";
import { action, badge, emptyState, moment, row, table, typed } from "../../../internal/web/page/parts.js";
import { call, change } from "./api.js";
import { doubtsOf } from "./comparison.js";
import { checkBox, showForm } from "./fields.js";
import { banner, counterLink, runs, statusBadge, versionName } from "./states.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Counter, Rollout, Version} from "./api.js" */
/** @import {Comparison} from "./comparison.js" */
/**
 * @typedef {{name: string, history: Rollout[], back: string, members: Counter[]}} Group Its history is newest first.
 * @typedef {{hash: string, name?: string}} Candidate
 */

const LISTED = 10;

/**
 * Returns what a group runs outside any trial.
 * @type {(group: Group) => {phrasebook: string, name?: string}}
 */
export const runningOf = ({ history }) => history.find(({ only }) => !only) ?? { phrasebook: "" };

/** @param {Group} group */
const runningName = (group) => versionName(runningOf(group).name) || word("ownPhrasebook");

/** @param {Group} group */
const trialOf = ({ history }) => (history[0]?.only ? history[0] : undefined);

/**
 * Gives an order whose doubts the operator has been shown. Its progress is at the top of the page.
 * @type {(group: Group, candidate: Candidate, only?: string[]) => Promise<void>}
 */
async function order(group, { hash }, only) {
  await change("POST", ["groups", group.name, "rollout"], { body: { phrasebook: hash, accept: true, only } });
  scrollTo(0, 0);
}

/** @type {(group: Group, candidate: Candidate, comparison: Comparison) => void} */
function rollOut(group, candidate, comparison) {
  const blanks = { group: group.name, count: group.members.length, from: runningName(group), name: versionName(candidate.name) };
  confirm({
    title: word("rollOutTitle", blanks),
    says: [word(group.members.length > 0 ? "rollOutSays" : "emptyGroup", blanks), ...doubtsOf(comparison)],
    yes: "signAndRollOut",
    harmless: true,
    work: async () => {
      await order(group, candidate);
      toast(word("rolledOut", blanks));
    },
  });
}

/** @type {(group: Group, candidate: Candidate, comparison: Comparison) => void} */
function tryOut(group, candidate, comparison) {
  const blanks = { from: runningName(group), name: versionName(candidate.name) };
  const boxes = group.members.map(({ name }) => checkBox(typed(name), { name: "only", value: name }));
  const fields = [make("p", {}, word("trySays", blanks)), ...doubtsOf(comparison), make("div", { className: "choices" }, ...boxes)];
  showForm(word("tryTitle", blanks), "startTrial", fields, async (given) => {
    await order(group, candidate, given.getAll("only").map(String));
    return () => toast(word("trialBegun", blanks));
  });
}

/** @type {(group: Group, trial: Rollout) => Promise<void>} */
async function finishTrial(group, { phrasebook: hash, name }) {
  /** @type {Comparison} */
  const comparison = await call("GET", ["phrasebooks", hash, "comparison"], { query: { group: group.name } });
  rollOut(group, { hash, name }, comparison);
}

/** @param {Group} group */
function rollBackButton(group) {
  const count = trialOf(group)?.only?.length ?? group.members.length;
  const blanks = { group: group.name, count, from: versionName(group.history[0].name), name: versionName(group.back) };
  const work = async () => {
    await change("POST", ["groups", group.name, "rollback"]);
    toast(word("rolledBack", blanks));
  };
  const ask = () => confirm({ title: word("rollBackTo", blanks), says: [word("rollOutSays", blanks)], yes: "rollBack", work });
  const control = action("rollBack", "undo", ask);
  control.lastChild?.replaceWith(word("rollBackTo", blanks));
  return control;
}

/** @param {Counter} counter */
const hasTakenUp = ({ behind, release }) => !behind && !release.withdrawn;

/** @param {Counter[]} counters */
function memberTable(counters) {
  const rows = counters.slice(0, LISTED).map((counter) => [counterLink(counter.name), statusBadge(counter), runs(counter)]);
  return table([word("counter"), word("state"), word("runs")], rows);
}

/** @type {(group: Group) => Child[]} */
function standingOf(group) {
  const { members, history } = group;
  const trial = trialOf(group);
  const told = trial ? members.filter(({ name }) => trial.only?.includes(name)) : members;
  const lacking = told.filter((counter) => !hasTakenUp(counter));
  const watched = trial ? told : lacking;
  if (history.length === 0) return [make("p", {}, word("noRollout", { count: members.length }))];
  const reached = word("reached", { count: told.length - lacking.length, all: told.length });
  return [
    row(
      make("h2", { className: "grow" }, word(trial ? "onTrial" : "groupRuns", { name: versionName(history[0].name) })),
      badge(lacking.length > 0 ? "warn" : "good", reached)),
    watched.length > 0 && memberTable(watched),
    row(
      trial && action("rollOutRest", "", () => finishTrial(group, trial), "main"),
      group.back !== "" && rollBackButton(group)),
  ];
}

/** @type {(group: Group, signs: boolean) => void} */
export function showStanding(group, signs) {
  const parts = [!signs && banner("warn", word("cannotSign")), ...standingOf(group)];
  fill("standing", [group.name, group.history[0]?.serial, make("p", {}, ...parts).textContent], () => parts);
}

/** @type {(group: Group, compared?: {version: Version, comparison: Comparison}) => void} */
export function showRollOut(group, compared) {
  const onTrial = Boolean(trialOf(group));
  const names = group.members.map(({ name }) => name);
  fill("rollout", [group.name, names, onTrial, compared], () => {
    if (onTrial) return [make("p", {}, word("trialUnderWay"))];
    if (!compared) return [make("p", {}, word("compareFirst"))];
    const { version, comparison } = compared;
    const several = names.length > 1;
    return [
      make("p", {}, word("rollOutAdvice", { name: versionName(version.name) })),
      row(
        several && action("tryAtAFew", "", () => tryOut(group, version, comparison), "main"),
        action("rollOutAll", "", () => rollOut(group, version, comparison), several ? "" : "main")),
    ];
  });
}

/**
 * An order's serial is the time at which it was given.
 * @param {Rollout[]} history
 */
export function historyTable(history) {
  if (history.length === 0) return emptyState("noHistory");
  return table(["when", "what", "version", "who"].map((key) => word(key)), history.map(({ serial, action: done, only, name, who }) => [
    moment(serial),
    make("span", {}, word(`order-${done}`), only && make("small", {}, typed(only.join(" · ")))),
    typed(versionName(name) || word("removedVersion")),
    typed(who),
  ]));
}
