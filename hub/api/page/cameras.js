// Adding a camera that the hub serves, and pairing or revoking its device.

import { make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { confirm, toast } from "../../../internal/web/page/notice.js";
import { action, row } from "../../../internal/web/page/parts.js";
import { change } from "./api.js";
import { checkBox, labelled, option, showForm, showNote, textField, textOf } from "./fields.js";
import { banner } from "./states.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Camera} from "./api.js" */
/** @typedef {{url: string, qr: string, trust_qr?: string}} Pairing */

/** @type {(src: string) => HTMLElement} */
const qrCode = (src) => make("img", { src, alt: word("qr"), className: "qr" });

/** @type {(name: string, pairing: Pairing) => void} */
function showPairing(name, { url, qr, trust_qr }) {
  const local = /^(localhost|127\.|\[::1\])/.test(location.host);
  showNote(word("pairTitle", { name }),
    make("p", {}, word("scan")),
    local && banner("warn", word("localAddress")),
    qrCode(qr),
    make("code", { id: "link" }, url),
    trust_qr && make("details", {}, make("summary", {}, word("trustTitle")), make("p", {}, word("trustAdvice")), qrCode(trust_qr)));
}

/**
 * Returns the fields of a camera. A stream's address is never shown whole, since it may hold a password.
 * @type {(camera?: Camera) => Child[]}
 */
export function cameraFields(camera) {
  const turns = make("select", { name: "rotate" }, ...[0, 90, 180, 270].map((turn) => option([String(turn), `${turn}°`])));
  Object.assign(turns, { value: String(camera?.rotate ?? 0) });
  return [
    labelled("group", textField("group", camera?.group ?? "default", { maxLength: 64 }), "groupHint"),
    labelled("address", textField("url", "", { dir: "ltr", placeholder: camera?.url ?? "" }), camera?.url ? "addressStays" : "addressHint"),
    labelled("rotate", turns),
    checkBox(word("mirrored"), { name: "mirrored", checked: camera?.mirrored ?? false }),
  ];
}

/** @param {FormData} given */
export const cameraOf = (given) => ({
  group: textOf(given, "group"),
  url: textOf(given, "url") || undefined,
  rotate: Number(given.get("rotate")),
  mirrored: given.has("mirrored"),
});

export function addCamera() {
  const fields = [labelled("name", textField("id", "", { maxLength: 64 }), "nameHint"), ...cameraFields()];
  showForm(word("addCamera"), "add", fields, async (given) => {
    const id = textOf(given, "id");
    /** @type {Pairing} */
    const pairing = await change("POST", ["cameras"], { body: { id, ...cameraOf(given) } });
    location.hash = "counters";
    return () => showPairing(id, pairing);
  });
}

/** @param {Camera} camera */
function revoke({ id: name, url }) {
  confirm({
    title: word("revokeTitle", { name }),
    says: [word(url ? "revokeStreamSays" : "revokePhoneSays")],
    yes: "revoke",
    work: async () => {
      await change("DELETE", ["cameras", name, "token"]);
      toast(word("revokedNow", { name }));
    },
  });
}

/** @param {string} name */
async function resume(name) {
  await change("POST", ["cameras", name, "resume"]);
  toast(word("resumed", { name }));
}

/** @type {(camera: Camera) => Child[]} */
export function deviceCard(camera) {
  const { id, url, revoked } = camera;
  return [
    make("h2", {}, word("device")),
    make("p", {}, word(url ? "screenAdvice" : "deviceAdvice")),
    row(
      action("pair", "phone", async () => showPairing(id, await change("POST", ["cameras", id, "pairing"]))),
      !revoked && action("revoke", "cross", () => revoke(camera)),
      revoked && url !== "" && action("resume", "play", () => resume(id))),
  ];
}
