// Puts a page's texts in Arabic or English.

/** @typedef {Record<string, [arabic: string, english: string]>} Words */

/** @type {Words} */
const WORDS = {
  language: ["English", "العربية"],
  fault: ["عطل في الكاميرا", "The camera is not working"],
  offline: ["الجهاز غير متصل", "The counter is not connected"],
  paused: ["متوقف مؤقتاً", "Paused"],
  dark: ["المكان مظلم", "Too dark"],
  back: ["ارجع إلى الخلف", "Step back"],
  closer: ["اقترب", "Come closer"],
  hands: ["يدك خارج الصورة", "Your hand is out of view"],
  remove: ["احذف", "Remove"],
  search: ["ابحث", "Search"],
  more: ["المزيد", "More"],
  signLanguage: ["لغة الإشارة", "Sign language"],
};

/** @param {Words} words a page's own */
export const addWords = (words) => Object.assign(WORDS, words);

export const inEnglish = () => document.documentElement.lang === "en";

/**
 * Returns a text in the page's language, with each {blank} filled. A key that has no text is shown as it is, and
 * is noted on the page, where the browser tests look for it.
 * @type {(key: string, blanks?: Record<string, string | number | undefined>) => string}
 */
export function word(key, blanks = {}) {
  if (key !== "" && !(key in WORDS)) document.documentElement.dataset.untranslated = key;
  const text = WORDS[key]?.[Number(inEnglish())] ?? key;
  return text.replace(/\{(\w+)\}/g, (_, name) => String(blanks[name] ?? ""));
}

/**
 * Returns one of two texts that a server has sent, which are Arabic and English.
 * @param {string[]} texts
 */
export const inLanguage = (texts) => texts[Number(inEnglish())];

/**
 * Turns the page, and fills in every element that names its text or its label.
 * @param {boolean} english
 */
export function setLanguage(english) {
  Object.assign(document.documentElement, { lang: english ? "en" : "ar", dir: english ? "ltr" : "rtl" });
  for (const e of document.querySelectorAll("[data-word]")) e.textContent = word(e.getAttribute("data-word") ?? "");
  for (const e of document.querySelectorAll("[data-label]")) {
    const label = word(e.getAttribute("data-label") ?? "");
    e.setAttribute("aria-label", label);
    if ("placeholder" in e) e.placeholder = label;
  }
  document.getElementById("language")?.setAttribute("lang", english ? "ar" : "en");
}
