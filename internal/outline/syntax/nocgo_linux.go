//go:build !cgo

package syntax

// This stops the build, and the compiler's message quotes the cause.
const _ int = "Draftproof's parsers need cgo on Linux: install gcc and set CGO_ENABLED=1"
