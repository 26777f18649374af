// A group's releases, as steps: make a version, compare it, try it, and roll it out.

import { element, fill, icon, input, make } from "../../../internal/web/page/dom.js";
import { inLanguage, word } from "../../../internal/web/page/language.js";
import { confirm, toast } from "../../../internal/web/page/notice.js";
import { action, badge, emptyState, moment, pager, row, table, typed } from "../../../internal/web/page/parts.js";
import { onClick, onFiles } from "../../../internal/web/page/request.js";
import { call, change, redraw } from "./api.js";
import { comparisonOf } from "./comparison.js";
import { groupsOf } from "./counters.js";
import { offer } from "./fields.js";
import { historyTable, runningOf, showRollOut, showStanding } from "./rollout.js";
import { banner, versionName } from "./states.js";

/** @import {Fleet, Rollout, Training, Version} from "./api.js" */
/** @import {Comparison} from "./comparison.js" */
/** @import {Group} from "./rollout.js" */

const newest = pager(redraw, 5);

/** @type {{group: string, against: string, version: Version, comparison: Comparison} | undefined} */
let compared;

/** @type {(training: Training, versions: Version[]) => void} */
function showTraining(training, versions) {
  const { running, done, total, texts } = training;
  const made = versions.find(({ hash }) => hash === training.version);
  element("train").toggleAttribute("disabled", running);
  const cancel = async () => {
    await change("DELETE", ["training"]);
    toast(word("trainingCancelled"));
  };
  fill("training", [training, made], () => [
    running && make("progress", { ariaLabel: word("train"), ...(total > 0 && { max: total, value: done }) }),
    running && row(make("small", { className: "grow" }, word("trainingCount", { done, total })), action("cancelTraining", "cross", cancel)),
    texts && banner("bad", inLanguage(texts)),
    made && banner("good", word("trained", { name: versionName(made.name) })),
  ]);
}

/** @type {(group: Group, version: Version) => Promise<void>} */
async function compare(group, version) {
  /** @type {Comparison} */
  const comparison = await call("GET", ["phrasebooks", version.hash, "comparison"], { query: { group: group.name } });
  compared = { group: group.name, against: runningOf(group).phrasebook, version, comparison };
  redraw();
}

/** @param {Version} version */
function remove(version) {
  const name = versionName(version.name);
  confirm({
    title: word("removeTitle", { name }),
    says: [word("removeVersionSays")],
    yes: "remove",
    work: async () => {
      await change("DELETE", ["phrasebooks", version.hash]);
      toast(word("removed", { name }));
    },
  });
}

/** @type {(group: Group, versions: Version[]) => void} */
function showVersions(group, versions) {
  const { shown, more } = newest(versions.toSorted((a, b) => b.made - a.made));
  const running = runningOf(group).phrasebook;
  /** @param {Version} version */
  const cellsOf = (version) => [
    make("span", {}, typed(versionName(version.name)), " ", version.hash === running && badge("good", word("inUse"))),
    moment(version.made),
    String(version.entries),
    row(
      action("compare", "", () => compare(group, version)),
      make("a", { href: `api/phrasebooks/${version.hash}`, download: "", className: "button quiet" }, icon("download"), word("download")),
      action("remove", "bin", () => remove(version), "quiet")),
  ];
  fill("versions", [group.name, running, shown, versions.length], () => {
    if (versions.length === 0) return [emptyState("noVersions")];
    return [table([word("version"), word("when"), word("entries"), ""], shown.map(cellsOf)), more];
  });
}

/** @type {(fleet: Fleet, latest: Rollout[]) => string} */
function chooseGroup({ counters }, latest) {
  const names = new Set([...groupsOf(counters), ...latest.map(({ group }) => group)]);
  if (names.size === 0) names.add("default");
  return offer("group", [...names].map((name) => [name, word("groupNamed", { name })]));
}

/** @param {Fleet} fleet */
export async function showReleases(fleet) {
  /** @type {[Rollout[], Version[]]} */
  const [latest, versions] = await Promise.all([call("GET", ["groups"]), call("GET", ["phrasebooks"])]);
  const name = chooseGroup(fleet, latest);
  /** @type {{history: Rollout[], back: string}} */
  const { history, back } = await call("GET", ["groups", name]);
  if (name !== input("group").value) return;
  const group = { name, history, back, members: fleet.counters.filter((counter) => counter.group === name) };
  const holds = compared?.group === name && compared.against === runningOf(group).phrasebook;
  if (!holds || !versions.some(({ hash }) => hash === compared?.version.hash)) compared = undefined;
  showStanding(group, fleet.hub.signs);
  showTraining(fleet.hub.training, versions);
  showVersions(group, versions);
  fill("comparison", compared, () => (compared ? comparisonOf(compared.version, compared.comparison) : []));
  showRollOut(group, compared);
  fill("rollouts", history, () => [historyTable(history)]);
}

input("group").onchange = redraw;

onClick(element("train"), () => change("POST", ["training"], { query: { group: input("group").value } }));

onFiles(input("upload"), ([file]) => {
  const name = [...file.name.replace(/\.bayan$/i, "")].slice(0, 64).join("");
  confirm({
    title: word("uploadTitle", { name }),
    says: [word("uploadSays")],
    yes: "allAgreed",
    harmless: true,
    work: async () => {
      await change("POST", ["phrasebooks"], { body: file, query: { name, consent: "true" } });
      toast(word("uploaded", { name }));
    },
  });
});
