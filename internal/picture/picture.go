// Package picture turns an untrusted image file into a small one that holds nothing but its pixels.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // a format that GitHub shows
	"image/jpeg"
	"image/png"
	"sync"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // a format that GitHub shows
)

const (
	// MaxFileBytes is also GitHub's limit on an attached image.
	MaxFileBytes = 10 << 20
	maxPixels    = 25_000_000
	// maxSide is about where the providers scale an image down themselves.
	maxSide      = 1568
	maxSentBytes = 1 << 20
	jpegQuality  = 85
)

// The errors are clauses for people to read.
var (
	errFormat   = errors.New("it is not a sound PNG, JPEG, GIF or WebP file")
	errTooLarge = fmt.Errorf("it is larger than %d MiB", MaxFileBytes>>20)
	errTooFine  = fmt.Errorf("it has more than %d million pixels", maxPixels/1_000_000)
)

// oneAtATime bounds the process's memory: a decoded image can take a few hundred MiB.
var oneAtATime sync.Mutex

// Clean draws the file's first frame anew on white, scaled down if need be.
func Clean(file []byte) (mediaType string, cleaned []byte, err error) {
	if len(file) > MaxFileBytes {
		return "", nil, errTooLarge
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(file))
	switch {
	case err != nil || header.Width < 1 || header.Height < 1:
		return "", nil, errFormat
	case header.Width > maxPixels/header.Height:
		return "", nil, errTooFine
	}
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil || decoded.Bounds().Empty() {
		return "", nil, errFormat
	}
	canvas := fitted(decoded, maxSide)
	var out bytes.Buffer
	// PNG keeps small text sharp.
	if format != "jpeg" && png.Encode(&out, canvas) == nil && out.Len() <= maxSentBytes {
		return "image/png", out.Bytes(), nil
	}
	for ; ; canvas = fitted(canvas, longerSide(canvas)*3/4) {
		out.Reset()
		if err := jpeg.Encode(&out, canvas, &jpeg.Options{Quality: jpegQuality}); err != nil || out.Len() <= maxSentBytes {
			return "image/jpeg", out.Bytes(), err
		}
	}
}

func longerSide(of image.Image) int { return max(of.Bounds().Dx(), of.Bounds().Dy()) }

// fitted shrinks by at most half at a time, so that no thin line is lost. A finer filter would need far more memory.
func fitted(source image.Image, side int) image.Image {
	for {
		from, longer := source.Bounds(), longerSide(source)
		next := min(longer, max(side, longer/2))
		canvas := image.NewRGBA(image.Rect(0, 0, max(from.Dx()*next/longer, 1), max(from.Dy()*next/longer, 1)))
		draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
		draw.ApproxBiLinear.Scale(canvas, canvas.Rect, source, from, draw.Over, nil)
		if next <= side {
			return canvas
		}
		source = canvas
	}
}
