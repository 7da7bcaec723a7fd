package text

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"coldstart/cmd/internal/ops/lists"
)

// Section is a titled list on a page of limited size.
type Section struct {
	Title string
	Count int
	// Forms are the ways to write the list, the fullest first. Only the last is ever cut.
	Forms [][]Entry
	Share int    // of the page, relative to the other sections
	Rest  string // the flag that shows what was cut
}

// Entry is a line, and the number of items on it.
type Entry struct {
	Text  string
	Items int
}

// Entries puts each item on a line of its own.
func Entries(lines []string) []Entry {
	return lists.Map(lines, func(line string) Entry { return Entry{line, 1} })
}

func (s Section) size(form int) int {
	size := len(s.Title) + 10
	for _, line := range s.Forms[form] {
		size += len(line.Text) + 3
	}
	return size
}

// WriteSections gives each section its share of room, and what one does not need to the others. With no room given, nothing is cut.
func WriteSections(page *strings.Builder, room int, sections ...Section) {
	sections = slices.DeleteFunc(sections, func(s Section) bool { return s.Count == 0 })
	order, shares := make([]int, len(sections)), 0
	for i, s := range sections {
		order[i], shares = i, shares+s.Share
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return sections[a].size(0)/sections[a].Share - sections[b].size(0)/sections[b].Share
	})
	texts, unlimited := make([]string, len(sections)), room == 0
	for _, i := range order {
		if unlimited {
			texts[i] = sections[i].text(sections[i].size(0))
			continue
		}
		texts[i] = sections[i].text(room * sections[i].Share / shares)
		room, shares = room-len(texts[i]), shares-sections[i].Share
	}
	page.WriteString(strings.Join(texts, ""))
}

func (s Section) text(room int) string {
	form := 0
	for form < len(s.Forms)-1 && s.size(form) > room {
		form++
	}
	if s.size(form) > room {
		room -= len(s.Rest) + 20
	}
	text, shown := fmt.Sprintf("%s (%d):\n", s.Title, s.Count), 0
	for _, line := range s.Forms[form] {
		if len(text)+len(line.Text)+3 > room {
			break
		}
		text, shown = text+"  "+line.Text+"\n", shown+line.Items
	}
	if shown < s.Count {
		text += fmt.Sprintf("  +%d more: %s\n", s.Count-shown, s.Rest)
	}
	return text
}

// Packed puts items on lines of about 200 bytes.
func Packed(items []string) (lines []Entry) {
	for _, item := range items {
		if n := len(lines) - 1; n >= 0 && len(lines[n].Text)+len(item) < 200 {
			lines[n] = Entry{lines[n].Text + ", " + item, lines[n].Items + 1}
		} else {
			lines = append(lines, Entry{item, 1})
		}
	}
	return lines
}

// ByFolder writes neighbouring paths of one folder as folder/{a, b}.
func ByFolder(paths []string) (lines []Entry) {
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
		for _, line := range Packed(names) {
			if line.Items > 1 && folder != "" {
				line.Text = "{" + line.Text + "}"
			}
			lines = append(lines, Entry{folder + line.Text, line.Items})
		}
	}
	return lines
}
