package rig

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Page is headless Chromium, on a screen of 800 by 480.
type Page struct {
	t   testing.TB
	tab context.Context

	tapped   time.Time // The screens take two quick taps in one place for one.
	tappedAt []float64
}

// Browse opens a page in a browser that ends with the test. Flags are pairs of name and value.
func Browse(t testing.TB, url string, flags ...string) *Page {
	// chromedp adds --no-sandbox by itself, and only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("use-fake-device-for-media-stream", true), chromedp.Flag("use-fake-ui-for-media-stream", true))
	for i := 0; i < len(flags); i += 2 {
		options = append(options, chromedp.Flag(flags[i], flags[i+1]))
	}
	browser, quit := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(browser)
	t.Cleanup(quit)
	t.Cleanup(closeTab)
	Check(chromedp.Do(tab, chromedp.EmulateViewport(800, 480), chromedp.Navigate(url)))
	page := &Page{t: t, tab: tab}
	t.Cleanup(func() {
		if key := Eval[string](page, `document.documentElement?.dataset.untranslated ?? ""`); key != "" {
			t.Errorf("a page has no text for %q", key)
		}
		if t.Failed() {
			t.Logf("a page shows %q", page.text())
		}
	})
	return page
}

// Eval returns the value of an expression in JavaScript, or of its promise.
func Eval[T any](p *Page, expression string) T {
	return Must(chromedp.Run(p.tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise)))
}

// Holds reports whether an expression is true.
func (p *Page) Holds(expression string) bool { return Eval[bool](p, "Boolean("+expression+")") }

// Shows reports whether a text can be seen.
func (p *Page) Shows(text string) bool { return strings.Contains(p.text(), text) }

// text is empty while the browser goes from one page to another.
func (p *Page) text() string {
	const shown = `([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body)?.innerText ?? ""`
	text, _ := chromedp.Run(p.tab, chromedp.Evaluate[string](shown))
	return text
}

// Await waits for a text to be seen.
func (p *Page) Await(text string) {
	p.t.Helper()
	Await(p.t, "the page to show "+text, func() bool { return p.Shows(text) })
}

// AwaitGone waits for a text to go.
func (p *Page) AwaitGone(text string) {
	p.t.Helper()
	Await(p.t, "the page to stop showing "+text, func() bool { return !p.Shows(text) })
}

// Touch presses, where a finger would, the last control in view whose text or label has
// a line that is this.
func (p *Page) Touch(text string) {
	p.t.Helper()
	at := p.reach(text)
	Check(chromedp.Do(p.tab, chromedp.MouseClickXY(at[0], at[1])))
	p.tapped, p.tappedAt = time.Now(), at
}

// DoubleTap touches something twice, with time between for the screen to change.
func (p *Page) DoubleTap(text string) {
	p.t.Helper()
	p.Touch(text)
	time.Sleep(250 * time.Millisecond)
	Check(chromedp.Do(p.tab, chromedp.MouseClickXY(p.tappedAt[0], p.tappedAt[1])))
	p.tapped = time.Now()
}

// Hold keeps a finger on something while a function runs.
func (p *Page) Hold(text string, meanwhile func()) {
	p.t.Helper()
	at := p.reach(text)
	Check(chromedp.Do(p.tab, chromedp.MouseEvent("mousePressed", at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1))))
	meanwhile()
	Check(chromedp.Do(p.tab, chromedp.MouseEvent("mouseReleased", at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1))))
}

// Drag moves something by some pixels.
func (p *Page) Drag(text string, right, down float64) {
	p.t.Helper()
	at := p.reach(text)
	x, y := at[0]+right, at[1]+down
	Check(chromedp.Do(p.tab,
		chromedp.MouseEvent("mousePressed", at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", x, y, chromedp.ButtonLeft, func(e *input.DispatchMouseEventParams) { e.Buttons = 1 }),
		chromedp.MouseEvent("mouseReleased", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1))))
}

// Fill pastes into the field with a label, in the place of whatever it holds, so that a search is made only once.
// A text that ends in a return is then entered.
func (p *Page) Fill(label, text string) {
	p.t.Helper()
	p.Touch(label)
	p.Holds("document.activeElement.select()")
	text, enters := strings.CutSuffix(text, "\r")
	if text == "" {
		p.Type("\b")
	}
	Must(chromedp.Call(p.tab, input.InsertText, input.InsertTextParams{Text: text}))
	if enters {
		p.Type("\r")
	}
}

// SignIn gives the password to a sign-in page in Arabic.
func (p *Page) SignIn(password string) {
	p.t.Helper()
	p.Fill("كلمة المرور", password+"\r")
}

// reach returns the place of something, once a touch there would not be taken for a double tap.
func (p *Page) reach(text string) []float64 {
	p.t.Helper()
	const quick, near = 750 * time.Millisecond, 150 // pixels
	at := p.find(text)
	if p.tappedAt == nil || math.Hypot(at[0]-p.tappedAt[0], at[1]-p.tappedAt[1]) > near || time.Since(p.tapped) > quick {
		return at
	}
	time.Sleep(quick - time.Since(p.tapped))
	return p.find(text)
}

func (p *Page) find(text string) []float64 {
	p.t.Helper()
	var at []float64
	Await(p.t, "something to touch: "+text, func() bool {
		before := at
		at = Eval[[]float64](p, fmt.Sprintf(`(() => {
			const e = [...([...document.querySelectorAll("dialog[open]")].at(-1) ?? document).querySelectorAll("button:enabled, input, textarea, a")]
				.findLast((e) => e.checkVisibility() && !e.closest("[inert]") &&
					[e.ariaLabel, e.labels?.[0]?.innerText, ...e.innerText.split("\n")].includes(%q));
			e?.scrollIntoView({block: "nearest"});
			const box = e?.getBoundingClientRect();
			return box ? [box.x + box.width / 2, box.y + box.height / 2] : [];
		})()`, text))
		return len(at) == 2 && slices.Equal(at, before) // once it has stopped moving
	})
	return at
}

// Sees reports whether some words are in view: within the screen, not scrolled away and not covered.
func (p *Page) Sees(words string) bool {
	return p.Holds(fmt.Sprintf(`%s(%q).some(({node, box}) => box.width > 0 && [box.top + box.height / 3, box.bottom - box.height / 3]
		.every((y) => document.elementFromPoint(box.x + box.width / 2, y)?.contains(node)))`, places, words))
}

// Reads reports whether some words stand from left to right, wherever they are shown together.
func (p *Page) Reads(words ...string) bool {
	var last []float64
	for _, word := range words {
		xs := Eval[[]float64](p, fmt.Sprintf(`%s(%q).filter(({box}) => box.width > 0).map(({box}) => box.x)`, places, word))
		if len(xs) == 0 || last != nil && len(xs) != len(last) {
			return false
		}
		for i := range last {
			if xs[i] <= last[i] {
				return false
			}
		}
		last = xs
	}
	return true
}

// places is a function that finds where the page draws some words.
const places = `((words) => {
	const found = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	for (let node; (node = texts.nextNode()); ) {
		const at = node.data.indexOf(words), range = new Range();
		if (at < 0) continue;
		range.setStart(node, at);
		range.setEnd(node, at + words.length);
		found.push({node, box: range.getClientRects()[0] ?? new DOMRect()});
	}
	return found;
})`

// Type types into whatever has the focus.
func (p *Page) Type(text string) { Check(chromedp.Do(p.tab, chromedp.KeyEvent(text))) }

// Choose chooses files in the input with an id.
func (p *Page) Choose(id string, files ...string) {
	Check(chromedp.Do(p.tab, chromedp.SetUploadFiles("#"+id, files)))
}

// Open goes to another page, and says why it could not.
func (p *Page) Open(url string) error { return chromedp.Do(p.tab, chromedp.Navigate(url)) }

// Resize changes the screen.
func (p *Page) Resize(width, height int64) {
	Check(chromedp.Do(p.tab, chromedp.EmulateViewport(width, height)))
}

// Shots saves pictures of an operator's page in Arabic, on a desk and on a phone, and leaves it in English.
func (p *Page) Shots(name string) {
	if os.Getenv("BAYAN_SHOTS") == "" {
		return
	}
	const turn = `document.getElementById("language").click()`
	p.Holds(turn)
	p.Shot(name)
	p.Resize(390, 844)
	p.Shot(name + "-phone")
	p.Resize(1200, 720)
	p.Holds(turn)
}

// Shot saves a picture of the page in the folder that BAYAN_SHOTS names, if any.
func (p *Page) Shot(name string) {
	if dir := os.Getenv("BAYAN_SHOTS"); dir != "" {
		time.Sleep(1500 * time.Millisecond) // for its films to load, and reach their middle
		Write(filepath.Join(dir, name+".png"), Must(chromedp.Run(p.tab, chromedp.CaptureScreenshot())))
	}
}
