// The page that stands in the place of any other until the password has been given.

import { element, fill } from "./dom.js";
import { request } from "./request.js";
import { keepLanguage } from "./shell.js";
import { signInForm } from "./sign-in-form.js";

/** @type {{asksName: boolean}} */
const { asksName } = await request("GET", "session");

function show() {
  fill("form", asksName, () => [signInForm(asksName, () => location.reload())]);
  element("form").querySelector("input")?.focus();
}

keepLanguage(show);
show();
