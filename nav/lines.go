package nav

import "strings"

// longestLine is where a line is cut that only points at a place.
const longestLine = 120

// Line is a line of a file, perhaps trimmed or cut.
type Line struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// excerpt trims a line, and cuts a long one around a column.
func excerpt(line string, column int) string { return trimmedAround(line, column, longestLine) }

func trimmedAround(line string, column, most int) string {
	trimmed := strings.TrimLeft(line, " \t")
	return cutAround(strings.TrimSpace(trimmed), column-(len(line)-len(trimmed)), most)
}

// cutAround gives about that many bytes of a line, with a column in their first half, and marks where it is cut.
// The result is a copy, since the line may lie in a buffer that is used again.
func cutAround(line string, column, most int) string {
	if len(line) <= most {
		return strings.Clone(line)
	}
	if column > most/2 {
		line = "…" + line[min(column-most/3, len(line)-most):]
	}
	if len(line) > most+len("…") {
		line = line[:most] + "…"
	}
	return strings.Clone(strings.ToValidUTF8(line, ""))
}
