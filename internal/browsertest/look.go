package browsertest

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// The widths that every page must fit, in CSS pixels.
const (
	phone   = 390
	desktop = 1280
)

// Look fails the test if the page scrolls sideways on a phone or a desktop. If DRAFTPROOF_SCREENSHOTS
// names a folder, it also saves the page there at both widths, light and dark.
func (b *Tab) Look(name string) {
	b.t.Helper()
	for _, width := range []int64{phone, desktop} {
		Run(b, chromedp.EmulateViewport(width, 800))
		if over := Eval[int](b, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); over > 0 {
			b.t.Errorf("%s is %d px too wide for a window of %d px", name, over, width)
		}
		if dir := os.Getenv("DRAFTPROOF_SCREENSHOTS"); dir != "" {
			for _, scheme := range []string{"dark", "light"} {
				b.save(filepath.Join(dir, fmt.Sprintf("%s-%d-%s.png", name, width, scheme)), scheme)
			}
		}
	}
}

func (b *Tab) save(path, scheme string) {
	b.t.Helper()
	media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}
	Send(b, emulation.SetEmulatedMedia, media)
	if err := os.WriteFile(path, Run(b, chromedp.FullScreenshot(100)), 0o644); err != nil {
		b.t.Fatal(err)
	}
}
