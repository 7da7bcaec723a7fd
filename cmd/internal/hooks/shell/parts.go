package shell

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Part is what a call reads or edits of one file. With neither Lines nor Texts it is all of it, or unknown.
type Part struct {
	Path string
	// Lines holds the first and last line of each range, counted from 1.
	Lines [][2]int
	// Texts are the passages that an edit replaces.
	Texts []string
}

// LastLine stands for the end of a file of any length.
const LastLine = math.MaxInt32

// IsWhole reports whether nothing narrows the part.
func (p Part) IsWhole() bool { return len(p.Lines)+len(p.Texts) == 0 }

// PartsOf gives the same part of each of the named files. Names are resolved as by Resolve.
func PartsOf(dir string, part Part, names ...string) (parts []Part) {
	for _, path := range Resolve(dir, names...) {
		part.Path = path
		parts = append(parts, part)
	}
	return parts
}

// printedLines gives the ranges that head, or sed -n with a script such as 10,20p;40p, prints. Otherwise it is nil.
func printedLines(program string, args []string) [][2]int {
	switch {
	case program == "head":
		return firstLines(args)
	case !strings.HasSuffix(program, "sed") || !slices.Contains(args, "-n") || slices.Contains(args, "-e"):
		return nil
	}
	scripts := operands(args)
	if len(scripts) == 0 {
		return nil
	}
	var ranges [][2]int
	for command := range strings.SplitSeq(strings.TrimSuffix(scripts[0], ";"), ";") {
		address, prints := strings.CutSuffix(strings.TrimSpace(command), "p")
		from, to, isRange := strings.Cut(strings.Replace(address, ",$", ","+strconv.Itoa(LastLine), 1), ",")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if !prints || firstErr != nil || lastErr != nil {
			return nil
		}
		if strings.HasPrefix(to, "+") {
			last += first
		}
		ranges = append(ranges, [2]int{first, last})
	}
	return ranges
}

func firstLines(args []string) [][2]int {
	count := "10"
	for i, arg := range args {
		if arg == "-n" && i+1 < len(args) {
			count = args[i+1]
			break
		} else if option, ok := strings.CutPrefix(arg, "-"); ok {
			count = strings.TrimPrefix(option, "n")
		}
	}
	if last, err := strconv.Atoi(count); err == nil && last > 0 {
		return [][2]int{{1, last}}
	}
	return nil
}

// Patched gives what a unified diff, or a patch of Codex's own form, edits below dir.
func Patched(dir, patch string) (parts []Part) {
	isCodex := strings.Contains(patch, "*** Begin Patch")
	var names []string
	var passages []string
	var passage strings.Builder
	endPassage := func() {
		if strings.TrimSpace(passage.String()) != "" {
			passages = append(passages, passage.String())
		}
		passage.Reset()
	}
	beginFile := func(name ...string) {
		endPassage()
		parts = append(parts, PartsOf(dir, Part{Texts: passages}, names...)...)
		names, passages = name, nil
	}
	lines := strings.Split(strings.ReplaceAll(patch, "\r\n", "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		header, name, _ := strings.Cut(line, ": ")
		switch {
		case isCodex && slices.Contains([]string{"*** Add File", "*** Update File", "*** Delete File"}, header):
			beginFile(strings.TrimSpace(name))
		case isCodex && header == "*** Move to":
			names = append(names, strings.TrimSpace(name))
		case !isCodex && strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ "):
			i++
			beginFile(diffedName(line[4:], lines[i][4:]))
		case strings.HasPrefix(line, " "), strings.HasPrefix(line, "-"):
			passage.WriteString(line[1:] + "\n")
		case !strings.HasPrefix(line, "+"):
			endPassage()
		}
	}
	beginFile()
	return parts
}

func diffedName(before, after string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(after, "b/"), "\t")
	if name == "/dev/null" {
		name, _, _ = strings.Cut(strings.TrimPrefix(before, "a/"), "\t")
	}
	return name
}
