// Keeps numbers, dates and Latin text in their order within Arabic. Left to itself, a browser shows
// «رقمي 050 123 4567» with the groups of digits reversed.

const ARABIC = /\p{Script=Arabic}/u;
const GROUP = String.raw`(?:[\p{Script=Latin}\p{Nd}]+|\(\p{Nd}+\))`;
const RUN = new RegExp(String.raw`(\+?${GROUP}(?:[ .,:/@_'’+٫٬–-]*${GROUP})*)`, "u");

/**
 * Returns a node that shows a text, with each such run isolated from left to right.
 * @type {(text: string) => Node}
 */
export function inOrder(text) {
  const parts = ARABIC.test(text) ? text.split(RUN) : [text];
  if (parts.length === 1) return new Text(text);
  const whole = document.createElement("span");
  for (const [place, part] of parts.entries()) {
    // Latin that opens a text is left alone, so that it still sets the text's direction.
    const opens = place === 1 && parts[0] === "" && /^\p{Script=Latin}/u.test(part);
    if (place % 2 === 0 || opens) whole.append(part);
    else whole.append(Object.assign(document.createElement("bdo"), { dir: "ltr", textContent: part }));
  }
  return whole;
}

/**
 * Reports whether an input, which can hold no isolated runs, may show a text in another order.
 * @type {(text: string) => boolean}
 */
export const mayReverse = (text) => ARABIC.test(text) && /\p{Nd}[ +–-]+[\p{Nd}\p{Script=Latin}]|\+\p{Nd}/u.test(text);
