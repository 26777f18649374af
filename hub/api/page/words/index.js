// The texts that several of the hub's pages share, in Arabic and English. It brings in those of each page too.

import { addWords } from "../../../../internal/web/page/language.js";
import "./admin.js";
import "./causes.js";
import "./counters.js";
import "./releases.js";

addWords({
  "menu-overview": ["نظرة عامة", "Overview"],
  "menu-counters": ["الشبابيك", "Counters"],
  "menu-releases": ["الإصدارات", "Releases"],
  "menu-signers": ["المؤشّرون", "Signers"],
  "menu-admin": ["الإدارة", "Administration"],
  "menu-log": ["السجل", "Log"],
  noHub: ["المركز لا يجيب، فلا نعرف حالة الشبابيك الآن.", "The hub does not answer, so the counters' states are not known."],
  noDatabase: [
    "المركز لا يصل إلى قاعدة بياناته، فلا نعرف حالة الشبابيك الآن.",
    "The hub cannot use its database, so the counters' states are not known.",
  ],
  noBroker: ["المركز غير متصل بوسيط MQTT، فلا يسمع الشبابيك.", "The hub cannot reach the MQTT broker, so it hears no counter."],
  workingCount: ["يعمل {working} من {all}", "{working} of {all} working"],
  counter: ["الشباك", "Counter"],
  group: ["المجموعة", "Group"],
  site: ["الموقع", "Site"],
  state: ["الحالة", "State"],
  when: ["الوقت", "When"],
  what: ["ما جرى", "What"],
  who: ["الفاعل", "Who"],
  entries: ["العبارات", "Entries"],
  program: ["نسخة البرنامج", "Program"],
  revoke: ["ألغِ الإذن", "Revoke"],
  revokeTitle: ["إلغاء إذن «{name}»؟", "Revoke “{name}”?"],
  revokedNow: ["أُلغي إذن «{name}».", "“{name}” has been revoked."],
  removeTitle: ["حذف «{name}»؟", "Remove “{name}”?"],
  removed: ["حُذف «{name}».", "“{name}” has been removed."],

  allWorking: ["كل الشبابيك تعمل.", "Every counter is working."],
  someTroubled: ["شبابيك تحتاج إلى عناية: {count} من {all}", "Counters that need attention: {count} of {all}"],
  notYetKnown: ["لا تُعرف حالة بعض الشبابيك الآن.", "The state of some counters is not known just now."],
  needAttention: ["تحتاج إلى عناية", "Need attention"],
  why: ["السبب", "Why"],
  waiting: ["زوار ينتظرون مترجماً", "Visitors waiting for an interpreter"],
  waited: ["مدة الانتظار", "Has waited"],
  coming: ["المترجم في الطريق", "An interpreter is coming"],
  unanswered: ["لم يُجب أحد بعد", "Nobody has answered yet"],
  emptyHub: ["ليس في هذا المركز شباك بعد. ابدأ بإحدى الطريقتين.", "This hub has no counter yet. Begin in one of two ways."],
  firstCamera: ["هاتف أو كاميرا شبكة", "A phone or a network camera"],
  firstCameraAdvice: [
    "يقرأ المركز إشارات الزائر بنفسه. أضف كاميرا، ثم امسح رمزها بالجهاز الذي سيواجه الزائر.",
    "The hub itself reads the visitor's signs. Add a camera, and scan its code with the device that will face the visitor.",
  ],
  firstBox: ["جهاز بيان", "A Bayan box"],
  firstBoxAdvice: [
    "صِل الجهاز بوسيط MQTT الذي يستعمله المركز فيظهر هنا. وليستقبل الإصدارات أضف هذا إلى ملف إعداداته:",
    "Give the box this hub's MQTT broker, and it appears here. For it to take releases, add this to its settings:",
  ],

  figures: ["الأرقام", "Figures"],
  siteFigures: ["أرقام «{site}»", "Figures of “{site}”"],
  allSites: ["كل المواقع", "All sites"],
  noSite: ["بلا موقع", "No site"],
  "by-sites": ["حسب الموقع", "By site"],
  "by-counters": ["حسب الشباك", "By counter"],
});
