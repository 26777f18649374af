// The frame of the console and the hub: their menu, their language, and signing out.

import { element, fill, icon, make } from "./dom.js";
import { inEnglish, setLanguage, word } from "./language.js";
import { hideToast, showDialog } from "./notice.js";
import { clearRefusals, onClick, request } from "./request.js";
import { signInForm } from "./sign-in-form.js";
import "./office-words.js";

/** @typedef {{name: string, icon: string, count?: number}} MenuItem */

/** Returns the page that the address names, and what it is of, as in #counter/gate-9. */
export function route() {
  const [page, subject = ""] = location.hash.slice(1).split("/");
  return { page, subject: decodeURIComponent(subject) };
}

/** @type {(page: string, subject: string) => string} */
export const linkTo = (page, subject) => `#${page}/${encodeURIComponent(subject)}`;

/**
 * Shows one of the sections whose ids begin with "page-", and marks an item of the menu.
 * @type {(menu: MenuItem[], page: string, marked?: string) => void}
 */
export function showPage(menu, page, marked = page) {
  for (const section of document.querySelectorAll("main > section")) {
    section.toggleAttribute("hidden", section.id !== `page-${page}`);
  }
  fill("menu", [menu, marked], () =>
    menu.map(({ name, icon: picture, count }) =>
      make("a", { href: `#${name}`, name, ariaCurrent: name === marked ? "page" : null },
        icon(picture),
        make("span", {}, word(`menu-${name}`)),
        Boolean(count) && make("b", {}, String(count)))));
}

/** Gives a page the language that was last chosen, and a button that changes it. */
export function keepLanguage(redraw = () => {}) {
  setLanguage(localStorage.getItem("language") === "en");
  element("language").onclick = () => {
    setLanguage(!inEnglish());
    localStorage.setItem("language", document.documentElement.lang);
    clearRefusals();
    hideToast();
    redraw();
  };
}

/** Shows the button that signs out, if the browser is signed in. */
export async function checkSession() {
  /** @type {{needed: boolean, signedIn: boolean, asksName: boolean} | undefined} */
  const session = await request("GET", "session").catch(() => undefined);
  if (!session) return;
  element("sign-out").hidden = !session.signedIn;
  return session;
}

/** Asks for the password again over the page, so that nothing that was typed is lost. */
async function signInAgain() {
  const session = await checkSession();
  if (!session?.needed || session.signedIn || document.getElementById("sign-in")) return;
  const shown = showDialog(word("signedOut"), signInForm(session.asksName, () => {
    shown.close();
    checkSession();
  }));
}

/** @param {() => void} redraw */
export function startShell(redraw) {
  keepLanguage(redraw);
  onClick(element("sign-out"), async () => {
    await request("POST", "sign-out");
    location.reload();
  });
  addEventListener("signedout", signInAgain);
  addEventListener("hashchange", () => {
    clearRefusals();
    scrollTo(0, 0);
    redraw();
  });
  // A browser would open a file that is dropped beside its target, and leave the page.
  for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
  checkSession();
}
