package rig

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Page is headless Chromium, on a screen of 800 by 480.
type Page struct {
	t   testing.TB
	tab context.Context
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
	page := &Page{t, tab}
	t.Cleanup(func() {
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

func (p *Page) text() string {
	return Eval[string](p, `(document.querySelector("dialog[open]") ?? document.body)?.innerText ?? ""`)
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

// Touch presses, where a finger would, the last button or input in view whose text or label has
// a line that is this.
func (p *Page) Touch(text string) {
	p.t.Helper()
	var at []float64
	Await(p.t, "something to touch: "+text, func() bool {
		before := at
		at = Eval[[]float64](p, fmt.Sprintf(`(() => {
			const e = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button:enabled, input, textarea")]
				.findLast((e) => e.checkVisibility() && !e.closest("[inert]") &&
					[e.ariaLabel, e.labels[0]?.innerText, ...e.innerText.split("\n")].includes(%q));
			e?.scrollIntoView({block: "nearest"});
			const box = e?.getBoundingClientRect();
			return box ? [box.x + box.width / 2, box.y + box.height / 2] : [];
		})()`, text))
		return len(at) == 2 && slices.Equal(at, before) // once it has stopped moving
	})
	Check(chromedp.Do(p.tab, chromedp.MouseClickXY(at[0], at[1])))
}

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

// Shot saves a picture of the page in the folder that BAYAN_SHOTS names, if any.
func (p *Page) Shot(name string) {
	if dir := os.Getenv("BAYAN_SHOTS"); dir != "" {
		time.Sleep(1500 * time.Millisecond) // for its films to load, and reach their middle
		Write(filepath.Join(dir, name+".png"), Must(chromedp.Run(p.tab, chromedp.CaptureScreenshot())))
	}
}
