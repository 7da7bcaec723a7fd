package nav

import "coldstart/nav/internal/exact"

const (
	// mostOccurrences bounds the lines that are given of one literal. Its counts are always whole.
	mostOccurrences   = 200
	longestOccurrence = 160
)

// Occurrences is where a text of the query stands as it was typed.
type Occurrences struct {
	Text string `json:"text"`
	// Declared says that it is a name which the repository declares. Its best definition is not among the lines.
	Declared bool `json:"declared,omitempty"`
	// Asked says that the query is little but this text, or quotes it.
	Asked bool `json:"-"`
	// Alone says that the query is nothing but this text. Only then is it also sought inside longer words.
	Alone     bool              `json:"-"`
	Count     int               `json:"count"`               // of lines
	OtherCase int               `json:"otherCase,omitempty"` // how many of them hold it in another case
	Files     []FileOccurrences `json:"files"`               // source first
	// Unread counts further files that hold its terms, and were not read.
	Unread int `json:"unread,omitempty"`
}

// FileOccurrences is the lines of one file that hold a text.
type FileOccurrences struct {
	Path  string `json:"path"`
	Count int    `json:"count"`
	Lines []Line `json:"lines"`
}

func (x *Index) occurrences(spelled *exact.Search) (all []Occurrences) {
	for _, literal := range spelled.Literals {
		one := Occurrences{Text: literal.Text, Declared: literal.Declared, Asked: literal.Asked, Unread: literal.Unread}
		one.Alone, one.Files = literal.Leads, []FileOccurrences{}
		for _, file := range literal.Files {
			held := FileOccurrences{Path: x.path(file.File), Count: len(file.Lines), Lines: []Line{}}
			for i, line := range file.Lines {
				if line.OtherCase {
					one.OtherCase++
				}
				if one.Count < mostOccurrences || i == 0 {
					held.Lines = append(held.Lines, Line{line.Number, trimmedAround(line.Text, line.Column, longestOccurrence+len(one.Text))})
				}
				one.Count++
			}
			one.Files = append(one.Files, held)
		}
		all = append(all, one)
	}
	return all
}
