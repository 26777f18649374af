// The signers who share their takes, and deleting those for good.

import { fill } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { confirm, toast } from "../../../internal/web/page/notice.js";
import { action, emptyState, pager, row, table, typed } from "../../../internal/web/page/parts.js";
import { call, change, redraw } from "./api.js";
import { banner, versionName } from "./states.js";

/** @typedef {{name: string, takes: number, entries: number, held: boolean | null}} Signer */

const first = pager(redraw);

/** @param {Signer} signer */
async function forget({ name, takes }) {
  /** @type {{versions: string[]}} */
  const { versions } = await call("GET", ["signers", name]);
  const holders = versions.map(versionName).join(" · ");
  confirm({
    title: word("forgetTitle", { name }),
    says: [word("forgetSays", { takes }), versions.length > 0 && banner("warn", word("stillHeld", { versions: holders }))],
    yes: "forget",
    work: async () => {
      await change("DELETE", ["signers", name]);
      toast(word("forgotten"));
    },
  });
}

/** @param {Signer} signer */
function partOf({ held }) {
  if (held === null) return word("partUndecided");
  return word(held ? "heldOut" : "learntFrom");
}

/** @param {Signer} signer */
const cellsOf = (signer) => [
  typed(signer.name),
  String(signer.takes),
  String(signer.entries),
  partOf(signer),
  row(action("forget", "bin", () => forget(signer), "quiet")),
];

export async function showSigners() {
  /** @type {Signer[]} */
  const signers = await call("GET", ["signers"]);
  const { shown, more } = first(signers);
  fill("signers", [shown, signers.length], () => {
    if (signers.length === 0) return [emptyState("noSigners")];
    return [table(["name", "takes", "entries", "part", ""].map((key) => word(key)), shown.map(cellsOf)), more];
  });
}
