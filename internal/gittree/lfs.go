package gittree

import (
	"regexp"
	"strconv"
	"sync"
)

// MaxPointerBytes is the format's own limit.
const MaxPointerBytes = 1023

// Pointer names the content of a Git LFS file by its SHA-256 and size.
type Pointer struct {
	OID  string `json:"oid"`
	Size int64  `json:"size"`
}

// ParsePointer reads what git holds in place of an LFS file.
func ParsePointer(content []byte) (Pointer, bool) {
	if len(content) > MaxPointerBytes {
		return Pointer{}, false
	}
	match := pointerFormat().FindSubmatch(content)
	if match == nil {
		return Pointer{}, false
	}
	size, err := strconv.ParseInt(string(match[2]), 10, 64)
	return Pointer{OID: string(match[1]), Size: size}, err == nil
}

var pointerFormat = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^version https://git-lfs\.github\.com/spec/v1\r?\noid sha256:([0-9a-f]{64})\r?\nsize (\d+)\s*$`)
})
