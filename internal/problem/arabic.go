package problem

// arabic has the translation of each format. One that leaves out an argument names the others by their places.
var arabic = map[string]string{
	// Requests and logins.
	"it is over the limit of %d bytes":                      "تجاوز الحد المسموح، وهو %d بايت",
	"the request is not the JSON that it should be: %w":     "الطلب غير صالح. أعد تحميل الصفحة",
	"this page needs the site's password":                   "تحتاج هذه الصفحة إلى كلمة المرور",
	"too many wrong passwords: wait a minute":               "محاولات خاطئة كثيرة. انتظر دقيقة",
	"that is not the password":                              "كلمة المرور غير صحيحة",
	"the password must have at least %d characters":         "يجب ألا تقل كلمة المرور عن %d أحرف",
	"the period must be a month such as 2027-01, or a year": "يجب أن تكون المدة شهراً أو سنة",

	// Files.
	"it is over %d MB":                                                          "حجمه يزيد على %d ميغابايت",
	"it is over %d seconds long":                                                "مدته تزيد على %d ثانية",
	"it is over %g minutes long":                                                "مدته بالدقائق تزيد على %v",
	"it is not a video":                                                         "ليس فيديو",
	"it is not a video, a photo or a landmark array":                            "ليس فيديو ولا صورة",
	"the video is damaged, or of a kind that cannot be read":                    "الفيديو تالف، أو من نوع لا يُقرأ",
	"the file is damaged, or is no phrasebook":                                  "الملف تالف، أو ليس كتاب عبارات",
	"this version of Bayan reads formats up to %d":                              "الملف من إصدار أحدث، فحدّث بيان أولاً",
	"it is not in a folder named for its text, within one named for its signer": "ليس في مجلد باسم جملته داخل مجلد باسم من يشير",

	// Lists.
	"there is no such list":                                              "لا توجد هذه القائمة",
	"the list has no Arabic sentences":                                   "ليس في القائمة جمل عربية",
	"the list has over %d sentences, which is the limit":                 "في القائمة أكثر من %d جملة، وهو الحد الأقصى",
	"not an Excel workbook that can be read: %w":                         "تعذّرت قراءة ملف إكسل. احفظه من جديد، بلا كلمة مرور",
	"a sentence runs over several lines: is a quotation mark left open?": "امتدت جملة على عدة أسطر. هل نسيت إغلاق علامة اقتباس؟",
	"several columns hold Arabic: put the header arabic over the right one, and quotes round a text that holds the separator":   "في أكثر من عمود نص عربي. اكتب العنوان «الجملة» فوق عمود الجمل",
	"several columns hold English: put the header english over the right one, and quotes round a text that holds the separator": "في أكثر من عمود نص إنجليزي. اكتب العنوان «الإنجليزية» فوق عمود الترجمة",
	"the row of %.30q has more cells than the header: put quotes round a text that holds the separator":                         "في سطر «%.30v» خانات أكثر من العناوين. ضع النص الذي فيه فاصلة بين علامتي اقتباس",
	`the text is not Unicode: save it as UTF-8, which in Excel is "CSV UTF-8", or as "Unicode Text" or "Excel Workbook"`:        "ترميز الملف لا يُقرأ. احفظه في إكسل بنوع «CSV UTF-8» أو «نص Unicode» أو «مصنف Excel»",
	`its Arabic was lost in saving: in Excel, save it as "CSV UTF-8" or "Excel Workbook"`:                                       "ضاعت الحروف العربية عند الحفظ. احفظه في إكسل بنوع «CSV UTF-8» أو «مصنف Excel»",

	// Entries and replies.
	"the text is empty":           "النص فارغ",
	"there is no such entry":      "لم تعد هذه العبارة موجودة",
	"there is no such reply":      "لم يعد هذا الرد موجوداً",
	"a reply needs a text":        "اكتب نص الرد",
	"another entry has that text": "هذا نص عبارة أخرى",
	"the entry has no recording":  "ليس للعبارة تسجيل صوتي",
	"the text has changed, and its recording, vowels or English have not": "تغيّر النص ولم يتغير تسجيله أو تشكيله أو ترجمته",
	"%.40q has a text that is not UTF-8, or is over %d characters":        "نص «%.40v» تالف، أو يزيد على %d حرف",
	"%.40q would have more than %d takes, which is the limit":             "ستزيد محاولات «%.40v» على %d، وهو الحد الأقصى",
	"%.40q has a recording that is not a WAV file, or is over %d MB":      "تسجيل «%.40v» تالف، أو يزيد على %d ميغابايت",
	"that makes %d entries and planned sentences, and the limit is %d":    "سيصير عدد العبارات %d، والحد الأقصى %d",
	"that makes %d prepared replies, and the limit is %d":                 "سيصير عدد الردود %d، والحد الأقصى %d",
	"the phrasebook would be over %d MB, and could not be opened again":   "سيزيد حجم الكتاب على %d ميغابايت، وهو الحد الأقصى",

	// Takes and films.
	"no signing was found":                                                "لم تُرَ فيه إشارة",
	"a lesson needs video, not a photo":                                   "يلزم للتعليم فيديو، لا صورة",
	"it was poorly tracked: %s":                                           "لم تُرَ فيه اليدان أو الجسم جيداً",
	"there is no such take":                                               "لم تعد هذه المحاولة موجودة",
	"no recording run is open":                                            "لا توجد جلسة تسجيل",
	"no film is being made":                                               "لا يوجد فيديو قيد التصوير",
	"nothing has been filmed yet":                                         "لم يُصوَّر شيء بعد",
	"a recording has the camera: stop that first":                         "الكاميرا مشغولة بتسجيل آخر، فأوقفه أولاً",
	"a film needs its interpreter's consent":                              "تلزم موافقة المترجم",
	"another film is open: save or cancel that first":                     "هناك فيديو آخر مفتوح. احفظه أو ألغه أولاً",
	"a take must be landmarks of up to %d s":                              "يجب ألا تزيد المحاولة على %d ثانية",
	"the signer needs a name, of at most %d characters":                   "اكتب اسم من يشير، في %d حرفاً على الأكثر",
	"%s has nothing left to record: add sentences to the list":            "لم يبقَ لـ%v ما يسجّله. أضف جملاً إلى القائمة",
	"the hands come to rest within it, so a counter would read it as two": "نزلت اليدان في وسطه، فيُقرأ إشارتين",

	// The history.
	"there is no earlier version":                                           "لا يوجد ما يُتراجع عنه",
	"there is no undone version":                                            "لا يوجد ما يُعاد",
	"the phrasebook has been changed since":                                 "تغيّر الكتاب بعد ذلك. تراجع من صفحة «كتاب العبارات»",
	"nothing is by %q, and nothing was changed":                             "لا يوجد شيء باسم «%v»، ولم يتغير شيء",
	"that version is damaged and has been dropped, and nothing was changed": "تلك النسخة تالفة فأُسقطت، ولم يتغير الكتاب",

	// The first run.
	"the zone's left must be before its right, and its top above its bottom": "حدود المنطقة غير صحيحة",
	"the display unit, which has the speaker, is not connected":              "وحدة العرض، وفيها السماعة، غير متصلة",

	// The self-test.
	"the drawn signer was not understood":                                    "لم يُفهم المشير المرسوم",
	"%d of %d entries were not understood from their own guides, such as %s": "لم تُفهم %d من %d عبارة من أمثلتها، ومنها %v",

	// The hub's requests and names.
	"too many requests: the limit is %d a second":      "الطلبات كثيرة، والحد %d في الثانية",
	"a name must be 1 to 64 letters, digits, - and _":  "يجب أن يكون الاسم من 1 إلى 64 حرفاً لاتينياً أو رقماً أو شرطة",
	"the name must be of at most 64 characters":        "يجب ألا يزيد الاسم على 64 حرفاً",
	"a site may have 64 characters, and a note %d":     "الحد 64 حرفاً للموقع و%d للملاحظة",
	"there is none of that name":                       "لا يوجد شيء بهذا الاسم",
	"that name is taken":                               "هذا الاسم مستخدم",
	"this hub is reading %d files, which is its limit": "يقرأ المركز الآن %d من الملفات، وهو حده الأقصى",

	// The hub's cameras.
	"the url must be an rtsp, rtsps, http or https address":             "يجب أن يبدأ العنوان بـ rtsp أو rtsps أو http أو https",
	"a counter has that name, even if it is switched off":               "هذا اسم شبّاك موجود، وإن كان مطفأً",
	"this hub is full: it serves as many cameras as hub.cameras allows": "المركز ممتلئ: يخدم أقصى عدد من الكاميرات تسمح به إعداداته",
	"another hub serves this camera":                                    "يخدم هذه الكاميرا مركز آخر",

	// Releases.
	"that version cannot be opened: %w":                                                           "تعذّر فتح هذا الإصدار: %v",
	"it failed the self-test: %w":                                                                 "لم يجتز الفحص الذاتي: %v",
	"a trial needs one or more of the group's own counters":                                       "اختر للتجربة شبّاكاً أو أكثر من المجموعة نفسها",
	"there is nothing earlier to go back to":                                                      "لا يوجد إصدار سابق يُرجع إليه",
	"group %s uses it":                                                                            "تستخدمه المجموعة «%v»",
	"group %s would roll back to it":                                                              "هو الإصدار الذي ترجع إليه المجموعة «%v» عند التراجع",
	`%w: roll it out with "accept" if that is meant`:                                              "%v. أكّد النشر إن كان ذلك مقصوداً",
	"a trial is under way: roll it out to the rest, or roll it back":                              "هناك تجربة جارية. انشرها على البقية، أو تراجع عنها",
	"this hub lacks the fleet's signing key: use the first hub, or copy its hub-signing.key here": "ليس في هذا المركز مفتاح التوقيع. استخدم المركز الأول، أو انسخ منه الملف hub-signing.key",

	// The pool and training.
	"this hub is training already":                                                                         "يجري تدريب في هذا المركز الآن",
	"the pool holds %d takes from here, which is the limit":                                                "وصلت من هنا %d محاولة مشتركة، وهو الحد الأقصى",
	"training needs the takes of two signers to learn from, and of a third who has never been learnt from": "يحتاج التدريب إلى محاولات شخصين يتعلم منهما، وثالث لم يتعلم منه من قبل",
	"it holds takes that %q has had deleted: erase them at its counter, and export it again":               "فيه محاولات حُذفت بطلب من «%v». امسحها في الشبّاك، ثم صدّره من جديد",
	"it holds takes that %q did not agree to share: get the consent of all its signers":                    "فيه محاولات لم يوافق «%v» على مشاركتها. خذ موافقة كل من أشار فيه",
	"it holds a film of %q, who agreed to one site: get their consent for all":                             "فيه فيديو لـ«%v»، وموافقته لموقع واحد. خذ موافقته لكل المواقع",
}
