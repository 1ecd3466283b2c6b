// Package savedfile reads a small text file as people's editors and shells save it.
package savedfile

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read drops a byte order mark and decodes UTF-16, which is what a redirection writes in Windows PowerShell.
// Past maxBytes it stops, and returns tooLong.
func Read(file io.Reader, maxBytes int, tooLong error) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), int64(maxBytes)+1))
	if len(content) > maxBytes {
		return nil, tooLong
	}
	return content, err
}
