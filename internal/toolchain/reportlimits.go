package toolchain

import (
	"encoding/xml"
	"fmt"
	"io"

	"golang.org/x/net/html/charset"
)

const (
	maxReportBytes = 256 << 20
	// maxEntryBytes bounds what a decoder holds at once, which takes several times its size in memory.
	maxEntryBytes = 32 << 20
	maxNesting    = 100
)

var (
	errLargeReport = fmt.Errorf("it is larger than %d MiB", maxReportBytes>>20)
	errLargeEntry  = fmt.Errorf("one entry of it is larger than %d MiB, so have the tests print less", maxEntryBytes>>20)
	errDeepReport  = fmt.Errorf("it is nested more than %d deep", maxNesting)
)

// boundedReport fails at a limit, where an end would let a part pass for the whole.
type boundedReport struct {
	source       io.Reader
	total, entry int
	err          error
}

// nextEntry says that what was read so far has been let go of.
func (b *boundedReport) nextEntry() { b.entry = 0 }

func (b *boundedReport) Read(p []byte) (int, error) {
	switch {
	case b.total > maxReportBytes:
		b.err = errLargeReport
	case b.entry > maxEntryBytes:
		b.err = errLargeEntry
	}
	if b.err != nil {
		return 0, b.err
	}
	n, err := b.source.Read(p[:min(len(p), maxLine)])
	b.total, b.entry = b.total+n, b.entry+n
	return n, err
}

// newXMLDecoder bounds nesting, which the library does only for elements that it unmarshals.
func newXMLDecoder(source io.Reader, entities map[string]string) *xml.Decoder {
	decoder := xml.NewDecoder(source)
	decoder.CharsetReader, decoder.Entity = charset.NewReaderLabel, entities
	return xml.NewTokenDecoder(&shallowXML{decoder: decoder})
}

type shallowXML struct {
	decoder *xml.Decoder
	depth   int
}

func (s *shallowXML) Token() (xml.Token, error) {
	token, err := s.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		if s.depth++; s.depth > maxNesting {
			return nil, errDeepReport
		}
	case xml.EndElement:
		s.depth--
	}
	return token, err
}
