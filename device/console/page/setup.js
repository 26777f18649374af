// The steps of a first run, one at a time.

import { element, fill, input, make } from "../../../internal/web/page/dom.js";
import { word } from "../../../internal/web/page/language.js";
import { toast } from "../../../internal/web/page/notice.js";
import { action, badge, row } from "../../../internal/web/page/parts.js";
import { onSubmit, Refusal } from "../../../internal/web/page/request.js";
import { checkSession, linkTo, route } from "../../../internal/web/page/shell.js";
import { send } from "./api.js";
import { cameraBadge } from "./live.js";
import { saveZone, showZone } from "./zone.js";

/** @import {Child} from "../../../internal/web/page/dom.js" */
/** @import {Book, View} from "./api.js" */

let speaker = ""; // "asked", and then "heard" or "silent"

/** @param {string} state */
function setSpeaker(state) {
  speaker = state;
  dispatchEvent(new Event("redraw"));
}

/** @type {(view: View) => Child[]} */
function light({ health }) {
  if (health.state === "fault") return [cameraBadge(health)];
  if (health.hint === "dark") return [badge("bad", word("tooDark"))];
  return [health.state === "empty" ? badge("warn", word("standThere")) : badge("good", word("goodLight"))];
}

/** @type {(view: View) => Child[]} */
function framing({ health }) {
  if (health.state === "fault") return [cameraBadge(health)];
  if (health.hint) return [badge("bad", word(health.hint))];
  return [health.state === "empty" ? badge("warn", word("standThere")) : badge("good", word("goodFraming"))];
}

/** @type {(view: View) => Child[]} */
const hand = ({ setup }) => [
  setup.hand && badge(setup.hand === "waiting" ? "warn" : "good", word(`hand-${setup.hand}`)),
  setup.hand !== "waiting" && row(action(setup.hand ? "tryAgain" : "tryHand", "play", () => send("try-hand"))),
];

async function trySpeaker() {
  await send("try-speaker");
  setSpeaker("asked");
}

/** @type {() => Child[]} */
const sound = () => [
  row(action("trySpeaker", "say", trySpeaker)),
  speaker === "asked" && row(word("didYouHear"), action("yes", "", () => setSpeaker("heard")), action("no", "", () => setSpeaker("silent"))),
  speaker === "heard" && badge("good", word("goodSpeaker")),
  speaker === "silent" && badge("bad", word("silentSpeaker")),
];

/** @type {Record<string, (view: View) => Child[]>} what each step shows of how it stands */
const STEPS = {
  camera: ({ health }) => [cameraBadge(health)],
  light,
  framing,
  hand,
  zone: () => [row(action("resetZone", "again", () => saveZone(null)))],
  speaker: sound,
  password: ({ setup }) => [setup.password ? badge("good", word("hasPassword")) : badge("warn", word("noPassword"))],
};

async function finish() {
  await send("finish-setup");
  location.hash = "teach";
  toast(word("setupDone"));
}

/** @type {(book: Book, view: View) => void} */
export function showSetup(_, view) {
  const names = Object.keys(STEPS);
  const place = Math.max(names.indexOf(route().subject), 0);
  const step = names[place];
  /** @param {number} by */
  const go = (by) => location.assign(linkTo("setup", names[place + by]));
  const { health, setup } = view;
  const standing = [health.state === "empty", health.state === "fault", health.hint, setup.hand, setup.password, speaker];
  element("password-form").hidden = step !== "password";
  showZone(step === "zone" ? setup.zone : undefined);
  fill("steps", step, () =>
    names.map((name) => make("a", { href: linkTo("setup", name), ariaCurrent: name === step ? "step" : null }, word(`step-${name}`))));
  fill("step-title", step, () => [word("stepOf", { place: place + 1, total: names.length, step: word(`step-${step}`) })]);
  fill("step-advice", step, () => [word(`advice-${step}`)]);
  fill("step-state", [step, standing, step === "camera" && health.stats], () => STEPS[step](view));
  fill("step-buttons", step, () => [
    place + 1 < names.length ? action("nextStep", "", () => go(1), "main") : action("finish", "tick", finish, "main"),
    place > 0 && action("previousStep", "", () => go(-1)),
  ]);
}

onSubmit(element("password-form"), async () => {
  if (input("password").value !== input("password-again").value) throw new Refusal(word("passwordsDiffer"));
  await send("password", { password: input("password").value });
  for (const id of ["password", "password-again"]) input(id).value = "";
  checkSession();
  toast(word("passwordSet"));
});
