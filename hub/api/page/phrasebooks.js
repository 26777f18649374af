// The pool of takes, the versions that are made from it, and their rollout to a group.

import { button, element, fill, icon, make } from "../../internal/web/page/dom.js";
import { word } from "../../internal/web/page/language.js";
import { act, ask, call, input, percent, remover, table } from "./api.js";

/** @import {Counter, Hub, Order, Version} from "./api.js" */
/** @typedef {{first: number, spoken_right: number, spoken_wrong: number}} Score */

const SCORES = /** @type {const} */ (["first", "spoken_right", "spoken_wrong"]);

/** Shows a version beside the group's, and rolls it out if the operator then agrees. @type {(group: string, version: Version) => Promise<void>} */
async function compare(group, { hash, name }) {
  /** @type {{signers: number, takes: number, current: Score, candidate: Score, dropped: string[]}} */
  const { signers, takes, current, candidate, dropped } = await call("GET", ["phrasebooks", hash, "comparison"], { query: { group } });
  const worse = candidate.spoken_wrong > current.spoken_wrong || candidate.spoken_right < current.spoken_right;
  ask([
    make("h2", {}, make("bdi", {}, name), ` · ${word("group")}: `, make("bdi", {}, group)),
    make("p", {}, takes ? `${word("heldSigners")}: ${signers} · ${word("takes")}: ${takes}` : word("untested")),
    takes > 0 && table(["", "current", "candidate"], SCORES.map((key) => [word(key), percent(current[key]), percent(candidate[key])])),
    worse && make("p", { className: "bad" }, icon("warning"), word("worse")),
    dropped.length > 0 && make("p", { className: "list" }, make("span", { className: "bad" }, `${word("dropped")} (${dropped.length}):`), ` ${dropped.join("، ")}`),
  ], "rollOut", () => call("POST", ["groups", group, "rollout"], { body: { phrasebook: hash, accept: true } }));
}

/** @type {(hub: Hub, counters: Counter[], versions: Version[], orders: Order[]) => Promise<void>} */
export async function showPhrasebooks({ key, training }, counters, versions, orders) {
  /** @type {{name: string, takes: number, entries: number, held: ?boolean}[]} */
  const signers = await call("GET", ["signers"]);
  const group = input("group").value.trim() || "default";
  element("key").textContent = key;
  fill("actions", [group, training], () => [
    button(training.running ? "training" : "train", "play", () => act(() => call("POST", ["training"], { query: { group } })), { disabled: training.running }),
    button("upload", "", () => input("file").click()),
    button("rollBack", "again", () => ask([make("h2", {}, `${word("rollBack")}: `, make("bdi", {}, group))], "rollBack", () => call("POST", ["groups", group, "rollback"]))),
    training.failure && make("bdi", { className: "bad" }, training.failure),
  ]);
  const progress = orders.map(({ group, serial, phrasebook }) => {
    const members = counters.filter(({ release }) => release.group === group);
    return { phrasebook, text: `\u2068${group}\u2069: ${members.filter(({ release }) => release.serial >= serial).length} ${word("of")} ${members.length}` };
  });
  fill("versions", [group, versions, progress], () => [table(["phrasebook", "entries", "usedBy", ""], versions.map((version) => {
    const users = progress.filter(({ phrasebook }) => phrasebook === version.hash).map(({ text }) => text);
    return [version.name, String(version.entries), [users.join(" · ")],
      [button("compare", "", () => act(() => compare(group, version))), users.length === 0 && remover("remove", version.name, ["phrasebooks", version.hash])]];
  }))]);
  fill("signers", signers, () => [table(["name", "takes", "entries", "part", ""], signers.map(({ name, takes, entries, held }) =>
    [name, String(takes), String(entries), held !== null && word(held ? "held" : "learnt"), [remover("forget", name, ["signers", name])]]))]);
}

input("file").onchange = () => {
  const [file] = input("file").files ?? [];
  if (file) ask([make("p", {}, word("consent"))], "upload", () => call("POST", ["phrasebooks"], { body: file, query: { name: file.name.slice(0, 64), consent: "true" } }));
  input("file").value = "";
};
