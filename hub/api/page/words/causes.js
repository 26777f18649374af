// A counter's states, and what can be wrong with it. The names are those of packages roster and cameras.

import { addWords } from "../../../../internal/web/page/language.js";

addWords({
  "status-working": ["يعمل", "Working"],
  "status-attention": ["يحتاج إلى عناية", "Needs attention"],
  "status-down": ["متوقف", "Down"],
  "status-starting": ["يبدأ العمل", "Starting"],
  "status-unknown": ["غير معروفة", "Not known"],

  "cause-down": ["لا يصل منه شيء. افحص الكهرباء والشبكة.", "Nothing is heard from it. Check its power and network."],
  "cause-camera": ["الكاميرا معطلة.", "Its camera has failed."],
  "cause-unplugged": ["الكاميرا غير موصولة.", "Its camera is not plugged in."],
  "cause-frozen": ["صورة الكاميرا متجمدة.", "Its camera's picture is frozen."],
  "cause-no-video": ["لا يصل فيديو من عنوان الكاميرا.", "No video comes from its camera's address."],
  "cause-no-pictures": ["توقفت الكاميرا عن إرسال الصور.", "Its camera has stopped sending pictures."],
  "cause-slow": ["الكاميرا أبطأ من أن تُقرأ منها الإشارة.", "Its camera is too slow for signing."],
  "cause-strained": ["الجهاز ساخن أو مشغول، فخفّف عمله.", "It is too hot or too busy, and is doing less."],
  "cause-no-display": ["لا شاشة ولا سماعة متصلة به، فلا يُنطق شيء.", "It has no display unit, so nothing is spoken."],
  "cause-refused": ["رفض آخر إصدار.", "It refused the latest release."],
  "cause-withdrawn": ["أُلغي فيه آخر إصدار من لوحة تحكمه.", "The latest release was undone at its console."],
  "cause-revoked": ["أُلغي إذنه.", "It has been revoked."],
  "cause-unpaired": ["لم يُقرن به جهاز بعد.", "No device has been paired with it yet."],

  "cause-no-broker": ["المركز غير متصل بوسيط MQTT.", "The hub cannot reach the MQTT broker."],
  "cause-no-such-host": ["اسم الكاميرا في العنوان غير معروف على الشبكة.", "The network does not know the name in the camera's address."],
  "cause-port-closed": ["الكاميرا ترفض الاتصال على هذا المنفذ.", "The camera refuses connections at that port."],
  "cause-unreachable": ["الكاميرا لا تجيب. افحص الكهرباء والشبكة والعنوان.", "The camera does not answer. Check its power, network and address."],
  "cause-password": ["الكاميرا ترفض اسم المستخدم أو كلمة المرور.", "The camera refuses the user name or password."],
  "cause-no-such-stream": ["ليس في الكاميرا بث بهذا المسار.", "The camera has no stream at that path."],
  "cause-not-video": ["العنوان يجيب، لكن ليس بفيديو.", "The address answers, but not with video."],
});
