// The tokens of programs, and what an administrator needs to know of this hub.

import { element, fill, input, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { confirm, toast } from "../../../internal/web/page/notice.js";
import { action, emptyState, facts, row, table, typed } from "../../../internal/web/page/parts.js";
import { onSubmit } from "../../../internal/web/page/request.js";
import { call, change } from "./api.js";
import { showNote } from "./fields.js";
import { keySetting } from "./overview.js";

/** @import {Fleet} from "./api.js" */
/** @typedef {{name: string, scope: string}} Token */

/** @param {string} name */
function revoke(name) {
  confirm({
    title: word("revokeTitle", { name }),
    says: [word("revokeTokenSays")],
    yes: "revoke",
    work: async () => {
      await change("DELETE", ["tokens", name]);
      toast(word("revokedNow", { name }));
    },
  });
}

/** @param {Token[]} tokens */
function tokenTable(tokens) {
  if (tokens.length === 0) return emptyState("noTokens");
  return table([word("name"), word("scope"), ""], tokens.map(({ name, scope }) => [
    typed(name),
    word(`scope-${scope}`),
    row(action("revoke", "cross", () => revoke(name), "quiet")),
  ]));
}

/** @param {Fleet} fleet */
export async function showAdmin({ hub }) {
  const { version, cameras, capacity, authority } = hub;
  fill("about", [version, cameras, capacity, authority], () => [
    make("h2", {}, word("thisHub")),
    facts({ program: version && typed(version), served: word("servedCount", { cameras, capacity }) }),
    make("p", {}, word("keyAdvice")),
    keySetting(hub),
    authority && make("a", { href: "device/trust.html" }, word("trustTitle")),
  ]);
  /** @type {Token[]} */
  const tokens = await call("GET", ["tokens"]);
  fill("tokens", tokens, () => [tokenTable(tokens)]);
}

onSubmit(element("token-form"), async () => {
  const name = input("token-name").value.trim();
  /** @type {{token: string}} */
  const { token } = await change("POST", ["tokens"], { body: { name, scope: input("token-scope").value } });
  input("token-name").value = "";
  showNote(word("tokenTitle", { name }), make("p", {}, word("tokenOnce")), make("code", { id: "token" }, token));
});
