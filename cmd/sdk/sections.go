package sdk

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// section is a titled list on a page of limited size.
type section struct {
	title string
	count int
	// forms are the ways to write the list, the fullest first. Only the last is ever cut.
	forms [][]entry
	share int    // of the page, relative to the other sections
	rest  string // the flag that shows what was cut
}

// entry is a line, and the number of items on it.
type entry struct {
	text  string
	items int
}

func entries(lines []string) []entry {
	return mapped(lines, func(line string) entry { return entry{line, 1} })
}

func (s section) size(form int) int {
	size := len(s.title) + 10
	for _, line := range s.forms[form] {
		size += len(line.text) + 3
	}
	return size
}

// writeSections gives each section its share of room, and what one does not need to the others. With no room given, nothing is cut.
func writeSections(page *strings.Builder, room int, sections ...section) {
	sections = slices.DeleteFunc(sections, func(s section) bool { return s.count == 0 })
	order, shares := make([]int, len(sections)), 0
	for i, s := range sections {
		order[i], shares = i, shares+s.share
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return sections[a].size(0)/sections[a].share - sections[b].size(0)/sections[b].share
	})
	texts, unlimited := make([]string, len(sections)), room == 0
	for _, i := range order {
		if unlimited {
			texts[i] = sections[i].text(sections[i].size(0))
			continue
		}
		texts[i] = sections[i].text(room * sections[i].share / shares)
		room, shares = room-len(texts[i]), shares-sections[i].share
	}
	page.WriteString(strings.Join(texts, ""))
}

func (s section) text(room int) string {
	form := 0
	for form < len(s.forms)-1 && s.size(form) > room {
		form++
	}
	if s.size(form) > room {
		room -= len(s.rest) + 20
	}
	text, shown := fmt.Sprintf("%s (%d):\n", s.title, s.count), 0
	for _, line := range s.forms[form] {
		if len(text)+len(line.text)+3 > room {
			break
		}
		text, shown = text+"  "+line.text+"\n", shown+line.items
	}
	if shown < s.count {
		text += fmt.Sprintf("  +%d more: %s\n", s.count-shown, s.rest)
	}
	return text
}

// packed puts items on lines of about 200 bytes.
func packed(items []string) (lines []entry) {
	for _, item := range items {
		if n := len(lines) - 1; n >= 0 && len(lines[n].text)+len(item) < 200 {
			lines[n] = entry{lines[n].text + ", " + item, lines[n].items + 1}
		} else {
			lines = append(lines, entry{item, 1})
		}
	}
	return lines
}

// byFolder writes neighbouring paths of one folder as folder/{a, b}.
func byFolder(paths []string) (lines []entry) {
	for len(paths) > 0 {
		folder, _ := path.Split(paths[0])
		var names []string
		for ; len(paths) > 0; paths = paths[1:] {
			other, name := path.Split(paths[0])
			if other != folder {
				break
			}
			names = append(names, name)
		}
		for _, line := range packed(names) {
			if line.items > 1 && folder != "" {
				line.text = "{" + line.text + "}"
			}
			lines = append(lines, entry{folder + line.text, line.items})
		}
	}
	return lines
}
