package inert_test

import (
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/inert"
)

func TestImagesAreThoseThatAreDrawn(t *testing.T) {
	for text, want := range map[string]string{
		"![a](one \"title\") and <IMG width=9 src='two?a&amp;b' />": "one two?a&b",
		"[![a][r]](link)\r\n\r\n[r]: one":                           "one",
		"<p>\r\n<img\r\n src=\"one\">\r\n</p>":                      "one",
		"| a |\n|-|\n| ![](one) |":                                  "one",
		"![![inner](two)](one)":                                     "one",
		"`![a](code)` [a](link) <!-- ![a](hidden) --> ![a]()":       "",
		"```\n<img src=code>\n```\n\n<!--\n\n![a](hidden)\n\n-->":   "",
	} {
		if got := strings.Join(inert.Images(inert.Visible(text)), " "); got != want {
			t.Errorf("%q shows %q, want %q", text, got, want)
		}
	}
}

func TestASubjectKeepsATicketsKeyAndNoTrailer(t *testing.T) {
	for subject, kept := range map[string]bool{"SHOP-12: round once": true, "GH-12: round once": false, "Reviewed-by: maintainer": false} {
		if got := inert.Subject(subject); (got == subject) != kept {
			t.Errorf("%q became %q", subject, got)
		}
	}
}
