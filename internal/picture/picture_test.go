package picture_test

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/picture"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line is parsed later, and wins
	os.Exit(m.Run())
}

func encoded(format string, of image.Image) []byte {
	var file bytes.Buffer
	switch format {
	case "jpeg":
		_ = jpeg.Encode(&file, of, nil)
	case "gif":
		_ = gif.Encode(&file, of, nil)
	default:
		_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, of)
	}
	return file.Bytes()
}

func cleaned(t *testing.T, file []byte) ([]byte, image.Image) {
	t.Helper()
	mediaType, out, err := picture.Clean(file)
	if err != nil {
		t.Fatal(err)
	}
	decoded, format, err := image.Decode(bytes.NewReader(out))
	if err != nil || "image/"+format != mediaType || len(out) > 1<<20 {
		t.Fatalf("%d bytes of %s are called %s: %v", len(out), format, mediaType, err)
	}
	return out, decoded
}

func TestNoMetadataSurvives(t *testing.T) {
	const place = "52.52N 13.40E"
	small := image.NewGray(image.Rect(0, 0, 9, 7))
	photo := encoded("jpeg", small)
	for _, file := range [][]byte{
		slices.Concat(photo[:2], []byte{0xff, 0xe1, 0, byte(2 + len(place))}, []byte(place), photo[2:]),
		append(encoded("png", small), place...), append(encoded("gif", small), place...),
	} {
		if out, decoded := cleaned(t, file); bytes.Contains(out, []byte(place)) || decoded.Bounds() != small.Rect {
			t.Errorf("got %v: %q", decoded.Bounds(), out)
		}
	}
}

func TestWhatTransparencyHidesIsGone(t *testing.T) {
	hiding := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	hiding.SetNRGBA(0, 0, color.NRGBA{R: 200})
	if _, decoded := cleaned(t, encoded("png", hiding)); decoded.At(0, 0) != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("got %v", decoded.At(0, 0))
	}
}

func TestALargeImageIsScaledAndKeepsItsThinLines(t *testing.T) {
	wide := image.NewGray(image.Rect(0, 0, 6272, 8))
	for y := range 8 {
		wide.SetGray(1000, y, color.Gray{255})
	}
	_, decoded := cleaned(t, encoded("png", wide))
	if brightness, _, _, _ := decoded.At(250, 0).RGBA(); decoded.Bounds().Size() != image.Pt(1568, 2) || brightness == 0 {
		t.Errorf("got %v, and a line of brightness %d", decoded.Bounds(), brightness)
	}
	noise := image.NewGray(image.Rect(0, 0, 1400, 1400))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	cleaned(t, encoded("png", noise))
}

func TestLimitsHoldBeforeDecoding(t *testing.T) {
	claim := encoded("gif", image.NewGray(image.Rect(0, 0, 1, 1)))
	copy(claim[6:], []byte{0xff, 0xff, 0xff, 0xff})
	for want, file := range map[string][]byte{
		"million pixels": claim, "10 MiB": make([]byte, picture.MaxFileBytes+1), "not a sound": []byte("<svg/>"),
	} {
		if _, _, err := picture.Clean(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestADamagedFileIsRefusedOrCleaned(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := encoded(rapid.SampledFrom([]string{"png", "jpeg", "gif"}).Draw(t, "format"), image.NewGray(image.Rect(0, 0, 5, 3)))
		file[rapid.IntRange(0, len(file)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		if _, out, err := picture.Clean(file); err == nil {
			if _, _, err := image.Decode(bytes.NewReader(out)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
