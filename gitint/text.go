package gitint

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text is the one rule for bytes to text: UTF-8 with no byte order mark, and LF line ends. UTF-16 is known by its mark;
// bytes with no mark are not decoded. The result may share memory with content.
func Text(content []byte) []byte {
	if len(content) > 0 && content[0] >= 0xef { // Every mark begins so. This spares other files a copy.
		content, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	}
	if bytes.IndexByte(content, '\r') >= 0 {
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	}
	return content
}

// CutBOM parts a UTF-8 byte order mark from a text, for an editor that must write it back. Readers use Text.
func CutBOM(text string) (mark, rest string) {
	rest = strings.TrimPrefix(text, "\ufeff")
	return text[:len(text)-len(rest)], rest
}
