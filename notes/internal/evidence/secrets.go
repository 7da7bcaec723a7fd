package evidence

import (
	"bytes"
	"slices"
	"strings"

	"coldstart/gitint/masking"
	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/secrets"
)

// Claims are judged by a file's own text, so that a new value of a secret flags them. Only what is shown or kept is masked.

// changedMark makes a line differ in a diff when only its secret has changed.
const changedMark = "[redacted, changed]"

func (f *file) masked() []byte { return masking.Apply(f.target, f.text) }

// shownLines gives the lines of two versions of a file as a diff may show them.
func shownLines(then, now *file) (before, after []line) {
	before, after = splitLines(then.masked()), splitLines(now.masked())
	if !slices.ContainsFunc(after, func(l line) bool { return strings.Contains(l.text, masking.Mark) }) {
		return before, after
	}
	written, shown := map[string]bool{}, map[string]bool{}
	for i, l := range splitLines(then.text) {
		// Of a line that was kept masked, nobody can say whether its value has changed.
		written[l.text], shown[before[i].text] = true, shown[before[i].text] || l.text != before[i].text
	}
	for i, l := range splitLines(now.text) {
		if !written[l.text] && shown[after[i].text] {
			after[i].text = strings.ReplaceAll(after[i].text, masking.Mark, changedMark)
		}
	}
	return before, after
}

// maskedName is the name under which a text is kept masked. It is no longer that blob, and nothing is judged by it.
func (j *Judge) maskedName(blob string) string { return j.repo.BlobID([]byte("masked " + blob)) }

// KeptNames lists the names under which a blob's text may be kept.
func (j *Judge) KeptNames(blob string) []string { return []string{blob, j.maskedName(blob)} }

// keepText stores a stamped text, without its secrets.
func (j *Judge) keepText(blob string, f *file) error {
	if masked := []byte(secrets.WithoutTokens(string(f.masked()))); !bytes.Equal(masked, f.text) {
		return j.texts.KeepText(j.maskedName(blob), masked)
	}
	return j.texts.KeepText(blob, f.raw)
}

// keptTexts gives what is stored of a stamp's blob. One that 3.0 kept with a secret in it is masked on the way.
func (j *Judge) keptTexts(stamp *fold.Stamp) [][]byte {
	texts := j.texts.Texts(stamp.Blob)
	for _, text := range texts {
		f := newFile(stamp.Path, text)
		if !bytes.Equal(f.masked(), f.text) && j.keepText(stamp.Blob, f) == nil {
			_ = j.texts.KeepText(stamp.Blob, nil) // Where nothing can be written, the next reading tries again.
		}
	}
	return texts
}

// stampedToShow is stamped, or else the text as it was kept masked.
func (j *Judge) stampedToShow(stamp *fold.Stamp) *file {
	if f := j.stamped(stamp); f != nil || stamp.Blob == "" {
		return f
	}
	if texts := j.texts.Texts(j.maskedName(stamp.Blob)); len(texts) > 0 {
		return newFile(stamp.Path, texts[0])
	}
	return nil
}
