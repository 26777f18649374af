package rig

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Page is a tab of headless Chromium.
type Page struct {
	t   testing.TB
	tab context.Context
}

// Browse opens a page in a browser that ends with the test.
func Browse(t testing.TB, url string) *Page {
	// chromedp adds --no-sandbox by itself, and only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	browser, quit := chromedp.NewExecAllocator(context.Background(), options...)
	tab, closeTab := chromedp.NewContext(browser)
	t.Cleanup(quit)
	t.Cleanup(closeTab)
	Check(chromedp.Do(tab, chromedp.Navigate(url)))
	return &Page{t, tab}
}

// Holds reports whether an expression in JavaScript is true.
func (p *Page) Holds(expression string) bool {
	return Must(chromedp.Run(p.tab, chromedp.Evaluate[bool]("Boolean("+expression+")")))
}

// Shows reports whether a text can be seen.
func (p *Page) Shows(text string) bool {
	return strings.Contains(Must(chromedp.Run(p.tab, chromedp.Evaluate[string]("document.body.innerText"))), text)
}

// Await waits for a text to be seen.
func (p *Page) Await(text string) {
	p.t.Helper()
	Await(p.t, "the page to show "+text, func() bool { return p.Shows(text) })
}
