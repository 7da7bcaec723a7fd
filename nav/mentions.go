package nav

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"coldstart/gitint/cache"
	"coldstart/gitint/parallel"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/terms"
)

// Mention is a file's lines that hold a symbol's name as a whole word, and are none of its uses or declarations.
type Mention struct {
	Word string `json:"word"`
	Path string `json:"path"`
	// Lines hold it in a comment, a string, a document, a template, or a local name.
	Lines []Line `json:"lines"`
	// Namesakes are the lines that declare or use something else of that name.
	Namesakes []int `json:"namesakes,omitempty"`
}

// wordLines is the lines of a file that hold a word.
type wordLines struct {
	file  int
	lines []Line
}

// linesWithWord reads the files that the index lists under a word.
func (x *Index) linesWithWord(word string) []wordLines {
	files := slices.DeleteFunc(x.filesWith(segment.Text, textTerm(word)), x.isGeneratedData)
	found := make([]wordLines, len(files))
	read := func(half int) {
		text := x.files.TextReader()
		for i := half; i < len(files); i += 2 {
			found[i] = wordLines{files[i], linesHolding(cache.View(text(files[i])), word)}
		}
	}
	parallel.Both(func() { read(0) }, func() { read(1) })
	return slices.DeleteFunc(found, func(one wordLines) bool { return len(one.lines) == 0 })
}

// isGeneratedData is true of lock files and source maps, which no rename edits.
func (x *Index) isGeneratedData(file int) bool {
	if x.files.Class(file) != class.Generated {
		return false
	}
	return !slices.ContainsFunc(x.files.Facts(file).Symbols, func(s facts.Symbol) bool { return !s.IsData() }) &&
		len(x.files.Facts(file).Imports) == 0
}

func linesHolding(text, word string) (lines []Line) {
	number, counted := 1, 0
	for from := 0; from < len(text); {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		at += from
		from = at + len(word)
		if !terms.IsWholeName(text, at, from) {
			continue
		}
		number, counted = number+strings.Count(text[counted:at], "\n"), at
		start := strings.LastIndexByte(text[:at], '\n') + 1
		line, _, _ := strings.Cut(text[start:], "\n")
		lines, from = append(lines, Line{number, excerpt(line, at-start)}), start+len(line)
	}
	return lines
}

// mentions gives what is left of a word's lines beside those that a description accounts for.
// The files that declare or use the symbol come first, then those that are no code.
func (x *Index) mentions(word string, found []wordLines, d *Description, file int, asked []int) (mentions []Mention) {
	shown := accountedLines(word, d)
	for _, i := range asked {
		if s := &x.files.Facts(file).Symbols[i]; s.Name == word {
			shown[d.Path] = append(shown[d.Path], s.Line)
		}
	}
	nearness := func(one wordLines) int {
		switch {
		case shown[x.files.Path(one.file)] != nil:
			return 0
		case slices.Contains([]class.Class{class.Data, class.Prose}, x.files.Class(one.file)):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b wordLines) int { return cmp.Compare(nearness(a), nearness(b)) })
	for _, one := range found {
		accounted := shown[x.files.Path(one.file)]
		left := slices.DeleteFunc(one.lines, func(line Line) bool { return slices.Contains(accounted, line.Line) })
		if len(left) == 0 {
			continue
		}
		mention := Mention{Word: strings.Clone(word), Path: x.path(one.file), Lines: []Line{}}
		inCode := linesNaming(x.files.Facts(one.file), word)
		for _, line := range left {
			if inCode[line.Line] {
				mention.Namesakes = append(mention.Namesakes, line.Line)
			} else {
				mention.Lines = append(mention.Lines, line)
			}
		}
		mentions = append(mentions, mention)
	}
	return mentions
}

// accountedLines gives, by path, the lines that the ties of the symbols of one name list.
func accountedLines(name string, d *Description) map[string][]int {
	lines := map[string][]int{}
	for _, s := range d.Symbols {
		if !endsInSegments(s.Name, name) {
			continue
		}
		for _, use := range slices.Concat(s.Uses, s.PossibleUses, s.RelatedUses) {
			lines[use.Path] = append(lines[use.Path], use.Line)
		}
		for _, other := range slices.Concat(s.Implementations, s.Overrides) {
			lines[other.Path] = append(lines[other.Path], other.Line)
		}
	}
	return lines
}

// linesNaming gives the lines whose code declares, imports or refers to a name.
func linesNaming(known *facts.File, name string) map[int]bool {
	lines := map[int]bool{}
	for i := range known.Symbols {
		if s := &known.Symbols[i]; s.Name == name && !s.IsData() && s.Kind != "constructor" {
			lines[s.Line] = true
		}
	}
	for i := range known.Imports {
		if m := &known.Imports[i]; m.Name == name || m.Local == name {
			lines[m.Line] = true
		}
	}
	var names facts.Names
	names.Add(name)
	for ref := range known.Refs(&names) {
		for site := range known.Sites(ref) {
			lines[site.Line] = true
		}
	}
	return lines
}

// filesBeside gives a file, and the others of its folder that hold a name.
func (x *Index) filesBeside(file int, name string) []int {
	folder := path.Dir(x.files.Path(file))
	others := slices.DeleteFunc(x.filesWith(segment.Text, textTerm(name)), func(other int) bool {
		return other == file || path.Dir(x.files.Path(other)) != folder
	})
	return append([]int{file}, others...)
}
