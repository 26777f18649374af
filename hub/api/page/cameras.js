// The remote cameras, and the QR codes that pair them.

import { button, element, fill, make } from "../../internal/web/page/dom.js";
import { word } from "../../internal/web/page/language.js";
import { act, ask, call, input, remover, table } from "./api.js";

/** @type {(id: string, pairing: {url: string, qr: string}) => void} */
function showPairing(id, { url, qr }) {
  const local = /^(localhost|127\.|\[::1\])/.test(location.host);
  ask([make("h2", { dir: "auto" }, id), make("p", {}, word("scan")), local && make("p", { className: "bad" }, word("local")),
    make("img", { src: qr, alt: "QR" }), make("code", { id: "link", dir: "ltr" }, url)]);
}

/** @param {import("./api.js").Hub} hub */
export async function showCameras(hub) {
  /** @type {{id: string, group: string, url: string, revoked: boolean, hub: string}[]} */
  const cameras = await call("GET", ["cameras"]);
  fill("capacity", [hub.cameras, hub.capacity], () => [`${word("served")}: ${hub.cameras} ${word("of")} ${hub.capacity}`]);
  fill("camera-list", cameras, () => [table(["name", "group", "source", "servedBy", ""], cameras.map(({ id, group, url, revoked, hub }) => [
    id, group, url || word("page"), revoked ? word("revoked") : hub || word("idle"),
    [button("pair", "", () => act(async () => showPairing(id, await call("POST", ["cameras", id, "pairing"])))),
      !revoked && remover("revoke", id, ["cameras", id, "token"]), remover("remove", id, ["cameras", id])],
  ]))]);
}

element("add").onsubmit = (event) => {
  event.preventDefault();
  const [id, group, url] = ["id", "camera-group", "url"].map((name) => input(name).value.trim());
  act(async () => {
    showPairing(id, await call("POST", ["cameras"], { body: { id, group, url, mirrored: input("mirrored").checked } }));
    input("id").value = input("url").value = "";
  });
};
