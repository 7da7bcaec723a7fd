package exact

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/rank"
)

const mostFrames = 12

// Frame is a line of the repository that a stack trace names.
type Frame struct {
	File, Line int
	Source     bool // it is in the product's own code
}

func (s *Search) findFrames() {
	for _, written := range s.query.Frames {
		files := slices.DeleteFunc(rank.Named(s.files, written.Path), func(file int) bool {
			return !s.accept(file) || isOfLibrary(written.Path, s.files.Path(file))
		})
		var found []Frame
		for _, file := range files[:min(len(files), mostFrames)] {
			line, named := lineOfFrame(s.files.Facts(file), written)
			if line > 0 && (named || len(files) == 1) {
				found = append(found, Frame{file, line, s.files.Class(file) == class.Source})
			}
		}
		if len(found) == 1 && !slices.Contains(s.Frames, found[0]) && len(s.Frames) < mostFrames {
			s.Frames = append(s.Frames, found[0])
		}
	}
}

// isOfLibrary reports whether a frame lies in an installed package, in a folder of another name than the repository's
// file of that name: requests/models.py is not shop/models.py.
func isOfLibrary(written, own string) bool {
	installed := [...]string{"/site-packages/", "/dist-packages/", "/lib/python", "/node_modules/", "/gems/", "/pkg/mod/", "/.cargo/"}
	isInstalled := slices.ContainsFunc(installed[:], func(mark string) bool { return strings.Contains("/"+strings.ToLower(written), mark) })
	folder := path.Base(path.Dir(own))
	return isInstalled && folder != "." && !strings.EqualFold(folder, path.Base(path.Dir(written)))
}

// lineOfFrame goes by the function's name where the frame has one, since a trace is often of another version of the file.
func lineOfFrame(known *facts.File, frame rank.Frame) (line int, named bool) {
	nearest, distance := -1, 0
	for i := range known.Symbols {
		symbol := &known.Symbols[i]
		if !symbol.Is(facts.Callable) || indexOfWord(frame.Around, symbol.Name) < 0 || isWordOfTraces(symbol.Name) {
			continue
		}
		away := max(0, symbol.StartLine-frame.Line, frame.Line-symbol.EndLine)
		if nearest < 0 || away <= distance {
			nearest, distance = i, away
		}
	}
	switch {
	case nearest < 0:
		return frame.Line, false
	case distance == 0:
		return frame.Line, true
	}
	return known.Symbols[nearest].Line, true
}

func isWordOfTraces(name string) bool {
	return name == "at" || name == "in" || name == "line" || name == "File" || name == "from"
}
