package exact

import (
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/store"
	"coldstart/nav/internal/terms"
)

// The kinds of a Place.
const (
	NamePlace    = "name"
	FramePlace   = "frame"
	MessagePlace = "message"
)

const (
	// leastFit leaves out headings, and the keys of data files.
	leastFit         = 0.6
	mostFramePlaces  = 2
	mostQuotedPlaces = 3
)

// Place is the one line of source that a part of a request stands for.
type Place struct {
	Kind, Text string
	File, Line int
	Symbol     int // of a name, and otherwise -1
}

// Places finds the innermost frames of a request, its messages and the given names. Unlike New it reads few files,
// and passes over whatever could be in two places.
func Places(files *store.Snapshot, request string, names []string, segmentsOf func(string) []string) ([]Place, error) {
	query := rank.Parse(terms.Spaced(request))
	query.Text = request
	s := &Search{files: files, query: &query, finder: rank.NewFileFinder(files)}
	s.accept = func(file int) bool { return files.Rows()[file].Skip == store.Indexed }
	places := s.framePlaces()

	s.accept = func(file int) bool {
		return files.Rows()[file].Skip == store.Indexed && files.Class(file) == class.Source
	}
	for _, message := range slices.Concat(quotations(request), s.printedFormats()) {
		literal := Literal{Text: message}
		if err := s.seek(&literal); err != nil {
			return nil, err
		}
		if place, ok := onlyPlaceOf(literal); ok {
			places = append(places, place)
		}
	}
	for _, name := range names {
		if place, ok := s.declarationOf(name, segmentsOf(name)); ok {
			places = append(places, place)
		}
	}
	return places, nil
}

func (s *Search) framePlaces() (places []Place) {
	s.findFrames()
	for _, frame := range s.Frames {
		inFile := frame.Line <= strings.Count(s.Text(frame.File), "\n")+1
		if inFile && len(places) < mostFramePlaces {
			places = append(places, Place{Kind: FramePlace, File: frame.File, Line: frame.Line, Symbol: -1})
		}
	}
	return places
}

// quotations gives the first quoted phrases that are long enough to be messages.
func quotations(text string) (phrases []string) {
	for _, quotes := range [...][2]string{{`"`, `"`}, {"`", "`"}, {" '", "'"}, {"“", "”"}, {"‘", "’"}, {"「", "」"}} {
		for rest := " " + text; rest != ""; {
			_, rest, _ = strings.Cut(rest, quotes[0])
			phrase, after, closed := strings.Cut(rest, quotes[1])
			isPhrase := strings.Contains(terms.Spaced(phrase), " ") && !strings.Contains(phrase, "\n")
			if closed && isPhrase && len(phrase) >= fewestLetters && len(terms.Of(phrase)) > 1 {
				phrases = append(phrases, strings.TrimSpace(phrase))
			}
			rest = after
		}
	}
	return phrases[:min(len(phrases), mostQuotedPlaces)]
}

// printedFormats gives the strings of the source that could have printed an error of the request, or what it quotes.
func (s *Search) printedFormats() (formats []string) {
	s.findMessages()
	files := s.printers
	for _, quoted := range quotations(s.query.Text) {
		s.messages = append(s.messages, quoted)
		files = append(files, s.holdersOfMost(quoted)...)
	}
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		for _, line := range linesOf(s.Text(file)) {
			if format := s.formatIn(line); format != "" && !slices.Contains(formats, format) {
				formats = append(formats, format)
			}
		}
	}
	// Where one message wraps another, the longest string says most.
	slices.SortStableFunc(formats, func(a, b string) int { return len(b) - len(a) })
	return formats[:min(len(formats), mostQuotedPlaces)]
}

// onlyPlaceOf gives the line that holds a literal, if comments aside there is just one.
func onlyPlaceOf(literal Literal) (place Place, ok bool) {
	count := 0
	for _, file := range literal.Files {
		for _, line := range file.Lines {
			if mentionKind(line.Text) == 0 {
				place = Place{Kind: MessagePlace, Text: literal.Text, File: file.File, Line: line.Number, Symbol: -1}
				count++
			}
		}
	}
	return place, count == 1
}

// declarationOf gives a name's first declaration, if all are in one file and differ only as overloads do.
func (s *Search) declarationOf(name string, segments []string) (place Place, ok bool) {
	if len(segments) == 0 {
		return place, false
	}
	last := len(segments) - 1
	found := slices.DeleteFunc(s.definitions(segments[last], segments[:last]), func(d Definition) bool { return d.fit < leastFit })
	if len(found) == 0 {
		return place, false
	}
	first, symbols := found[0], s.files.Facts(found[0].File).Symbols
	isOther := func(d Definition) bool {
		return d.File != first.File || symbols[d.Symbol].Qualified != symbols[first.Symbol].Qualified
	}
	return Place{NamePlace, name, first.File, first.Line, first.Symbol}, !slices.ContainsFunc(found, isOther)
}
