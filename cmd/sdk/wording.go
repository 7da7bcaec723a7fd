package sdk

import (
	"fmt"
	"strconv"
	"strings"
)

// counted gives "1 file" or "2 files".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// firstOf joins the first items with commas, and says how many more there are.
func firstOf(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s +%d", strings.Join(items[:most], ", "), len(items)-most)
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// lineRange gives "L3" or "L3-9".
func lineRange(start, end int) string {
	if end <= start {
		return "L" + strconv.Itoa(start)
	}
	return fmt.Sprintf("L%d-%d", start, end)
}

// shortened cuts a text to about that many bytes.
func shortened(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// commaSeparated splits each item at its commas, and drops what is blank.
func commaSeparated(lists ...string) (items []string) {
	for _, list := range lists {
		for item := range strings.SplitSeq(list, ",") {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}
