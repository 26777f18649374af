// Every text of the screens, in Arabic and English. They are short, since written Arabic may be
// the visitor's second language.

/** @type {Record<string, [arabic: string, english: string]>} */
const WORDS = {
  language: ["English", "العربية"],
  empty: ["قف أمام الكاميرا", "Stand in front of the camera"],
  ready: ["جاهز، ابدأ الإشارة", "Ready: start signing"],
  signing: ["أراك، أنزل يديك عند الانتهاء", "Lower your hands when you finish"],
  paused: ["متوقف مؤقتاً", "Paused"],
  fault: ["عطل في الكاميرا", "The camera is not working"],
  offline: ["الجهاز غير متصل", "The counter is not connected"],
  dark: ["المكان مظلم", "Too dark"],
  back: ["ارجع إلى الخلف", "Step back"],
  closer: ["اقترب", "Come closer"],
  hands: ["يدك خارج الصورة", "Your hand is out of view"],
  mirror: ["حركتك كما تراها الكاميرا", "You, as the camera sees you"],
  demo: ["عرض توضيحي", "Demo"],
  limits: ["يفهم بيان إشارات محددة فقط، ولا يغني عن المترجم.", "Bayan knows a fixed set of signs. It does not replace an interpreter."],
  again: ["أعد الإشارة من فضلك", "Please sign again"],
  help: ["لم أفهم. جرّب طريقة أخرى:", "I did not understand. Try another way:"],
  spoken: ["قيلت بصوت مسموع", "Spoken aloud"],
  unspoken: ["لم تُنطق، اعرض الشاشة على الموظف", "Not spoken: show this screen to staff"],
  retract: ["ليس هذا ما أشرت به", "That is not what I signed"],
  retracted: ["خطأ، سحبها الزائر", "Wrong: the visitor took it back"],
  raw: ["الإشارات", "Signed"],
  staff: ["الموظف", "Staff"],
  visitor: ["الزائر", "Visitor"],
  notice: ["تنبيه", "Notice"],
  choices: ["أيها تقصد؟ المس واحدة", "Which did you mean? Touch one"],
  none: ["لا شيء منها", "None of these"],
  say: ["انطقها", "Say it"],
  clear: ["امسح", "Clear"],
  remove: ["احذف", "Remove"],
  space: ["مسافة", "Space"],
  soon: ["ستُنطق بعد لحظة. المس كلمة لحذفها", "Spoken in a moment. Touch a word to remove it"],
  waits: ["هل هذا صحيح؟ المس «انطقها»", "Is this right? Touch “Say it”"],
  spelled: ["يراها الموظف. المس حرفاً لحذفه", "Staff see this. Touch a letter to remove it"],
  gallery: ["الإشارات", "Signs"],
  search: ["ابحث", "Search"],
  signLanguage: ["لغة الإشارة", "Sign language"],
  face: ["لا يقرأ الجهاز حركة الوجه والرأس. المس إشارة لتُنطق.", "Face and head movements are not read. Touch a sign to speak it."],
  noMatch: ["لا توجد إشارة", "No sign was found"],
  more: ["المزيد", "More"],
  keyboard: ["اكتب", "Type"],
  interpreter: ["اطلب مترجماً", "Call an interpreter"],
  called: ["طُلب مترجم", "Interpreter called"],
  pause: ["إيقاف مؤقت", "Pause"],
  resume: ["استئناف", "Resume"],
  dismiss: ["امسح الشاشة", "Dismiss"],
  close: ["إغلاق", "Close"],
  unsent: ["لم يصل ذلك. حاول مرة أخرى", "That did not go through. Try again"],

  staffTitle: ["شاشة الموظف", "Staff screen"],
  "staff-empty": ["لا أحد", "Nobody is there"],
  "staff-ready": ["زائر حاضر", "A visitor is there"],
  "staff-signing": ["الزائر يشير الآن", "The visitor is signing"],
  "staff-unspoken": ["لم تُنطق", "Not spoken"],
  brokerDown: ["انقطع الاتصال بوسيط الرسائل", "The broker is down"],
  speakerDown: ["السماعة لا تعمل، اقرأ الجمل هنا", "The speaker is not working: read the sentences here"],
  displayDown: ["انقطع الاتصال بوحدة العرض", "The display unit is not connected"],
  wantsInterpreter: ["الزائر يطلب مترجماً", "The visitor asks for an interpreter"],
  struggling: ["لم تُفهم إشارات الزائر", "The visitor is not being understood"],
  done: ["تم", "Done"],
  spelling: ["يتهجى الزائر", "The visitor is spelling"],
  silence: ["لم يُقل شيء بعد", "Nothing has been said yet"],
  conversation: ["المحادثة", "Conversation"],
  repeat: ["أعد النطق", "Repeat"],
  signed: ["عُرض بالإشارة أيضاً", "Also shown in sign"],
  replies: ["ردود جاهزة", "Replies"],
  reply: ["اكتب رداً", "Type a reply"],
  send: ["أرسل", "Send"],
  next: ["الزائر التالي", "Next visitor"],
};

export const inEnglish = () => document.documentElement.lang === "en";

/** @type {(key: string) => string} */
export const word = (key) => WORDS[key]?.[Number(inEnglish())] ?? "";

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
    if (e instanceof HTMLInputElement) e.placeholder = label;
  }
  document.getElementById("language")?.setAttribute("lang", english ? "ar" : "en");
}
