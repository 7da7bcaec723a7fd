package nav

import (
	"slices"

	"coldstart/nav/internal/blocks"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/exact"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/rank"
)

const (
	// filesRead is how many of the best files are cut into blocks.
	filesRead = 14
	// mostFilesRead adds room for those with a definition, a frame or a message.
	mostFilesRead = 20
)

// bestFiles is the second stage of a query: the best files, read and cut into ranked blocks.
type bestFiles struct {
	*blocks.Ranking
	index   *Index
	files   []int // in the order of the ranking's sources
	spelled *exact.Search
	report  bool
	named   []int // the files whose paths a short query spells
}

func (x *Index) readBest(query *rank.Query, ranked rank.Ranked, spelled *exact.Search, tests bool) (*bestFiles, error) {
	best := &bestFiles{index: x, spelled: spelled, report: query.IsReport(), files: filesToRead(ranked, spelled)}
	for _, mention := range query.Paths {
		if files := rank.Named(x.files, mention); len(files) == 1 && !best.report {
			best.named = append(best.named, files[0])
		}
	}
	if err := spelled.SeekAmong(best.files); err != nil {
		return nil, err
	}
	question := &blocks.Question{
		Text: query.Text, Terms: ranked.Terms, Phrases: query.Phrases,
		Indexed: rank.Indexed(x.files), Report: best.report, Tests: tests,
	}
	sources := make([]blocks.File, len(best.files))
	for i, file := range best.files {
		// A file that is not among the ranked ones counts as the last of them.
		place := slices.IndexFunc(ranked.Hits, func(hit rank.Hit) bool { return hit.File == file })
		if place < 0 {
			place = len(ranked.Hits) - 1
		}
		sources[i] = blocks.File{Class: x.files.Class(file), Score: ranked.Hits[place].Score, Stubs: class.IsStubs(x.files.Path(file))}
		sources[i].Read = func() (string, *facts.File, []blocks.Exact) {
			return spelled.Text(file), x.files.Facts(file), exactLines(spelled, file)
		}
	}
	var err error
	best.Ranking, err = blocks.Rank(question, sources)
	return best, err
}

func filesToRead(ranked rank.Ranked, spelled *exact.Search) (files []int) {
	if len(ranked.Hits) == 0 {
		return nil
	}
	add := func(file int) {
		if len(files) < mostFilesRead && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	for _, hit := range ranked.Hits[:min(len(ranked.Hits), filesRead)] {
		add(hit.File)
	}
	for _, file := range spelled.Printers() {
		add(file)
	}
	for _, frame := range spelled.Frames {
		if frame.Source {
			add(frame.File)
		}
	}
	for _, name := range spelled.Names {
		if name.Leads {
			add(name.Definitions[0].File)
		}
	}
	return files
}

// exactLines gives the lines of a file that a frame, a literal or a message points at.
func exactLines(spelled *exact.Search, file int) (lines []blocks.Exact) {
	depth := 0
	for _, frame := range spelled.Frames {
		if frame.File == file {
			lines = append(lines, blocks.Exact{Line: frame.Line, Signal: blocks.ByFrame, Sureness: 2 / float32(depth+2)})
		}
		if frame.Source {
			depth++
		}
	}
	for _, literal := range spelled.Literals {
		i := slices.IndexFunc(literal.Files, func(held exact.FileLines) bool { return held.File == file })
		if i < 0 || literal.Declared {
			continue
		}
		for _, line := range literal.Files[i].Lines {
			lines = append(lines, blocks.Exact{Line: line.Number, Signal: blocks.ByLiteral, Sureness: literal.Sureness()})
		}
	}
	for _, line := range spelled.MessageLines(file) {
		lines = append(lines, blocks.Exact{Line: line, Signal: blocks.ByMessage, Sureness: 1})
	}
	return lines
}

func (best *bestFiles) sourceOf(file int) *blocks.Source {
	if place := slices.Index(best.files, file); place >= 0 {
		return best.Sources[place]
	}
	return nil
}

func (best *bestFiles) pathOf(source *blocks.Source) string {
	return best.index.path(best.files[source.Place])
}
