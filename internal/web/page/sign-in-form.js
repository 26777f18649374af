// The form that signs a browser in.

import { input, make } from "./dom.js";
import { word } from "./language.js";
import { onSubmit, request } from "./request.js";

/** @type {(key: string, properties: object) => HTMLElement} */
const field = (key, properties) => make("label", {}, make("span", {}, word(key)), make("input", properties));

/** @type {(asksName: boolean, signedIn: () => void) => HTMLElement} */
export function signInForm(asksName, signedIn) {
  const form = make("form", { id: "sign-in", className: "stack" },
    asksName && field("yourName", { id: "sign-in-name", dir: "auto", maxLength: 64, autocomplete: "username" }),
    field("password", { id: "sign-in-password", type: "password", dir: "ltr", autocomplete: "current-password" }),
    make("button", { type: "submit", className: "main" }, word("signIn")));
  onSubmit(form, async () => {
    const name = asksName ? input("sign-in-name").value : "";
    await request("POST", "sign-in", { body: { name, password: input("sign-in-password").value } });
    signedIn();
  });
  return form;
}
