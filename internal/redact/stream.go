package redact

import (
	"bytes"
	"io"
	"slices"
)

const streamBytes = 32 << 10

// Mask copies src to dst with each known secret overwritten by asterisks, so the length stays.
// It leaves other secrets alone, since the stream may be a package whose checksum counts.
func (r *Redactor) Mask(dst io.Writer, src io.Reader) error {
	longest := max(1, r.spellings.longest, r.weakPasswords.longest)
	// The search runs on the original, as one secret may overlap another.
	var original, masked []byte
	chunk := make([]byte, streamBytes)
	for {
		n, err := src.Read(chunk)
		original, masked = append(original, chunk[:n]...), append(masked, chunk[:n]...)
		for _, found := range r.knownSecrets(string(original)) {
			copy(masked[found.start:], bytes.Repeat([]byte("*"), found.end-found.start))
		}
		// The rest may be the start of a secret.
		safe := max(len(masked)-longest+1, 0)
		if err == io.EOF {
			safe = len(masked)
		}
		if _, err := dst.Write(masked[:safe]); err != nil {
			return err
		}
		original, masked = slices.Delete(original, 0, safe), slices.Delete(masked, 0, safe)
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}
