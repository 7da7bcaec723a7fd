package exact

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/segment"
	"coldstart/nav/internal/terms"
)

const (
	// fewTokens is the length up to which a query is a list of things to find, and not a sentence.
	fewTokens = 3
	// mostFilesInSentence is how many files are read for a literal that stands in a sentence; with more, only the best are.
	mostFilesInSentence = 60
	// mostFilesOfName is how many files are read for the uses of a declared name.
	mostFilesOfName           = 40
	mostFilesOfNameInSentence = 12
	mostLiterals              = 8
)

// Literal is a text that is sought as it was typed, and the lines that hold it.
type Literal struct {
	Text     string
	Declared bool        // it is a Name's word, so these are its uses
	Asked    bool        // the query is little but this, or quotes it, so that its absence is worth a word
	Leads    bool        // the query is nothing but this
	Files    []FileLines // source first
	Unread   int         // files that may hold it too
}

// FileLines is the lines of one file that hold a literal.
type FileLines struct {
	File  int
	Lines []Line
}

// Line is a line that holds a literal.
type Line struct {
	Number, Column int
	Text           string
	OtherCase      bool
}

// Sureness is lower the more files hold the literal. The uses of a name say less than its definition.
func (l *Literal) Sureness() float32 {
	sureness := 1 / float32(math.Sqrt(float64(len(l.Files)+l.Unread)))
	if l.Declared {
		return sureness / 4
	}
	return sureness
}

func (s *Search) findLiterals() error {
	if found, err := s.findWholeQuery(); found || err != nil {
		return err
	}
	for _, t := range s.tokens {
		literal, sought := s.literalOf(t)
		if !sought || !s.hasRoomFor(literal) {
			continue
		}
		if err := s.seek(&literal); err != nil {
			return err
		}
		if len(literal.Files) > 0 || literal.Asked {
			s.Literals = append(s.Literals, literal)
		}
	}
	return nil
}

// findWholeQuery seeks a query of several words as one phrase, since the shell has taken its quotes away.
func (s *Search) findWholeQuery() (found bool, err error) {
	text := s.query.Text
	isPlainPair := len(s.tokens) == 2 && isIdentifier(strings.ReplaceAll(text, " ", ""))
	if len(s.tokens) < 2 || isPlainPair || strings.Contains(text, "\n") || s.query.IsReport() {
		return false, nil
	}
	whole := Literal{Text: text, Leads: true}
	if err := s.seek(&whole); err != nil || len(whole.Files) == 0 {
		return false, err
	}
	// A sentence that a changelog or a comment happens to hold is still a question about code.
	whole.Leads = s.classWeight(whole.Files[0].File) == 1
	whole.Asked = whole.Leads
	s.Literals = append(s.Literals, whole)
	return whole.Leads, nil
}

func (s *Search) literalOf(t token) (literal Literal, sought bool) {
	if i := slices.IndexFunc(s.Names, func(name Name) bool { return name.Text == t.text }); i >= 0 {
		name := s.Names[i]
		// Most lines with "render" are no uses of App.render.
		isOneOfMany := name.Word != name.Text && !s.IsAlone() && s.isDeclaredOften(name.Word)
		return Literal{Text: name.Word, Declared: true}, name.Leads && !isOneOfMany
	}
	isListed := len(s.tokens) <= fewTokens && !s.query.IsReport()
	literal = Literal{Text: t.text, Asked: isListed || t.quoted && !s.query.IsReport(), Leads: s.IsAlone()}
	if isIdentifier(t.text) {
		return literal, t.quoted || len(terms.Words(nil, t.text)) > 1
	}
	if s.namesFile(t.text) {
		return Literal{Text: t.text}, isListed
	}
	isEnglish := strings.HasSuffix(t.text, "n't") || !strings.ContainsFunc(t.text, terms.IsNameRune) && !literal.Asked
	return literal, !isEnglish
}

// namesFile reports whether a token is the path of a file, with or without a line.
func (s *Search) namesFile(text string) bool {
	return slices.ContainsFunc(s.query.Paths, func(path string) bool {
		return strings.HasPrefix(strings.TrimPrefix(text, "./"), path) && len(rank.Named(s.files, path)) > 0
	})
}

// seek fills in the lines that hold a literal.
func (s *Search) seek(literal *Literal) (err error) {
	files := s.candidates(literal)
	switch {
	case literal.Declared:
		most := mostFilesOfNameInSentence
		if len(s.tokens) <= fewTokens {
			most = mostFilesOfName
		}
		literal.Unread = max(0, len(files)-most)
		files = files[:len(files)-literal.Unread]
	case !literal.Asked && len(files) > mostFilesInSentence:
		s.putOff = append(s.putOff, putOff{literal.Text, files})
		return nil
	}
	literal.Files, err = s.scan(files, literal, true)
	s.dropDefinitions(literal)
	// The index knows whole words. A literal that begins or ends inside one takes a look at every file.
	if err == nil && len(literal.Files) == 0 && literal.Asked && literal.Leads {
		literal.Files, err = s.scan(s.holders(nil), literal, false)
	}
	return err
}

// putOff is a literal of a sentence whose words are in too many files to read.
type putOff struct {
	text       string
	candidates []int
}

// SeekAmong looks for the literals that were put off in the best files, which are read anyway.
func (s *Search) SeekAmong(best []int) error {
	for _, later := range s.putOff {
		files := slices.DeleteFunc(slices.Clone(later.candidates), func(file int) bool { return !slices.Contains(best, file) })
		literal := Literal{Text: later.text, Unread: len(later.candidates) - len(files)}
		var err error
		literal.Files, err = s.scan(files, &literal, true)
		if err != nil {
			return err
		}
		if len(literal.Files) > 0 && s.hasRoomFor(literal) {
			s.Literals = append(s.Literals, literal)
		}
	}
	return nil
}

func (s *Search) hasRoomFor(literal Literal) bool {
	seen := slices.ContainsFunc(s.Literals, func(other Literal) bool { return other.Text == literal.Text })
	return !seen && len(s.Literals) < mostLiterals
}

// dropDefinitions leaves of a declared name's lines the others than its best definition, and puts imports last.
func (s *Search) dropDefinitions(literal *Literal) {
	if !literal.Declared {
		return
	}
	best := s.nameWithWord(literal.Text).Definitions[0]
	for i := range literal.Files {
		file := &literal.Files[i]
		file.Lines = slices.DeleteFunc(file.Lines, func(line Line) bool { return file.File == best.File && line.Number == best.Line })
		slices.SortStableFunc(file.Lines, func(a, b Line) int { return mentionKind(a.Text) - mentionKind(b.Text) })
	}
	literal.Files = slices.DeleteFunc(literal.Files, func(file FileLines) bool { return len(file.Lines) == 0 })
	slices.SortStableFunc(literal.Files, func(a, b FileLines) int {
		return cmp.Or(cmp.Compare(s.classWeight(b.File), s.classWeight(a.File)), mentionKind(a.Lines[0].Text)-mentionKind(b.Lines[0].Text))
	})
}

// mentionKind is 0 for a line of code, and 1 for one that looks like an import, a comment or an item of a list of names.
func mentionKind(line string) int {
	line = strings.TrimSpace(line)
	for _, start := range [...]string{"import ", "from ", "use ", "using ", "export {", "//", "/*", "*", "#", ">>>"} {
		if strings.HasPrefix(line, start) {
			return 1
		}
	}
	if isIdentifier(strings.Trim(line, `"',`)) {
		return 1
	}
	return 0
}

func (s *Search) candidates(literal *Literal) []int {
	if !literal.Declared {
		return s.holdersInAnyCase(literal.Text)
	}
	if needed := terms.Of(literal.Text); len(needed) > 0 {
		return s.holders(needed)
	}
	// A name of one letter is no term, but the resolver knows who refers to it.
	files := slices.Concat(s.files.WithKey(facts.KeyRefers+literal.Text), s.files.WithKey(facts.KeyImports+literal.Text))
	for _, definition := range s.nameWithWord(literal.Text).Definitions {
		files = append(files, definition.File)
	}
	return s.sourceFirst(files)
}

// nameWithWord gives the name of a declared literal.
func (s *Search) nameWithWord(word string) Name {
	return s.Names[slices.IndexFunc(s.Names, func(name Name) bool { return name.Word == word })]
}

// holdersInAnyCase gives the accepted files that may hold a text, source first. A file's terms differ from the text's
// where it has GitHub as github, or max_retries in default_max_retries.
func (s *Search) holdersInAnyCase(text string) []int {
	var files []int
	held, words := make([]int32, s.files.Len()), int32(0)
	for _, identifier := range terms.Identifiers(text) {
		for _, word := range rank.Parse(identifier).Words {
			spellings := word.Spellings()
			if word.Split.Whole != "" {
				spellings = append(spellings, []string{terms.Stem(word.Name)})
			}
			files = nil
			for _, file := range s.finder.With(spellings, rank.In(s.files, segment.Text)) {
				if held[file] == words {
					held[file], files = words+1, append(files, file)
				}
			}
			if len(files) == 0 {
				return nil
			}
			words++
		}
	}
	if words == 0 {
		return s.holders(nil)
	}
	return s.sourceFirst(files)
}

// holders gives the accepted files that hold all of some terms, source first.
func (s *Search) holders(needed []string) []int {
	if len(needed) > 0 {
		return s.sourceFirst(slices.Clone(s.finder.With([][]string{needed}, rank.In(s.files, segment.Text))))
	}
	all := make([]int, s.files.Len())
	for file := range all {
		all[file] = file
	}
	return s.sourceFirst(all)
}

func (s *Search) sourceFirst(files []int) []int {
	files = slices.DeleteFunc(files, func(file int) bool { return !s.accept(file) })
	slices.SortFunc(files, func(a, b int) int { return cmp.Or(cmp.Compare(s.classWeight(b), s.classWeight(a)), a-b) })
	return slices.Compact(files)
}
