package outline

// TestLines returns the lines of a source file that only its own tests use, such as those of Rust's `mod tests`.
func TestLines(path string, content []byte) map[int]bool {
	lines := map[int]bool{}
	// In Python, only a name marks a test, and the product may have a `test_connection`.
	if f := parse(path, content); f != nil && f.language != &python {
		for _, code := range f.testCode {
			for line, last := f.lines(code); line <= last; line++ {
				lines[line] = true
			}
		}
	}
	return lines
}
