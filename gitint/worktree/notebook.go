package worktree

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Marks in the text of a Jupyter notebook.
const (
	// CellBreak stands between lines of a cell that share one line of the file.
	CellBreak = "␤"
	// ForeignCode starts each line of code that is not Python.
	ForeignCode = "#% "
)

// IsNotebook reports whether a path is that of a Jupyter notebook.
func IsNotebook(path string) bool { return strings.HasSuffix(path, ".ipynb") }

// NotebookCells gives the cells of a Jupyter notebook as Python, each line on the line of the file that holds it.
// Prose becomes comments, and outputs and images are left out. With an error it gives the cells before the fault.
func NotebookCells(content []byte) ([]byte, error) {
	n := notebook{decoder: json.NewDecoder(bytes.NewReader(content))}
	err := n.object(n.readField)
	var text []byte
	written := 0 // the offset in content that text has reached
	for _, cell := range n.cells {
		prefix := cell.prefix(cmp.Or(n.language, "python"))
		for _, line := range cell.lines {
			if breaks := bytes.Count(content[written:line.offset], []byte("\n")); breaks > 0 {
				text = append(text, strings.Repeat("\n", breaks)...)
			} else if written > 0 {
				text = append(text, CellBreak...)
			}
			written = line.offset
			text = append(text, prefix+withoutImages(line.text)...)
		}
	}
	if err != nil {
		return fmt.Appendf(text, "\n# The rest is not a notebook: %v\n", err), err
	}
	return append(text, strings.Repeat("\n", bytes.Count(content[written:], []byte("\n")))...), nil
}

type notebook struct {
	decoder  *json.Decoder
	language string
	cells    []cell
}

type cell struct {
	kind  string
	lines []cellLine
}

type cellLine struct {
	text   string
	offset int // in the file
}

// pythonMagics are the cell magics whose cell is still Python.
var pythonMagics = [...]string{"%%time", "%%timeit", "%%capture", "%%prun"}

func (c cell) prefix(language string) string {
	if c.kind != "code" {
		return "# "
	}
	magic := ""
	if len(c.lines) > 0 && strings.HasPrefix(c.lines[0].text, "%%") {
		magic = strings.Fields(c.lines[0].text)[0]
	}
	isPython := strings.Contains(strings.ToLower(language), "python")
	if !isPython || magic != "" && !slices.Contains(pythonMagics[:], magic) {
		return ForeignCode
	}
	return ""
}

var embedded = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`;base64,[\w+/=]{40,}`) })

func withoutImages(line string) string {
	if !strings.Contains(line, ";base64,") {
		return line
	}
	return embedded().ReplaceAllString(line, ";base64,…")
}

func (n *notebook) readField(key string) error {
	switch key {
	case "cells":
		return n.array(n.readCell)
	case "worksheets": // version 3 of the format
		return n.array(func() error { return n.object(n.readField) })
	case "metadata":
		var metadata struct {
			Kernelspec struct{ Language string }
			Info       struct{ Name string } `json:"language_info"`
		}
		err := n.decoder.Decode(&metadata)
		n.language = cmp.Or(metadata.Info.Name, metadata.Kernelspec.Language, n.language)
		return err
	}
	return n.decoder.Decode(new(json.RawMessage))
}

func (n *notebook) readCell() error {
	var c cell
	err := n.object(func(key string) (err error) {
		switch key {
		case "cell_type":
			return n.decoder.Decode(&c.kind)
		case "source", "input":
			c.lines, err = n.readSource()
			return err
		}
		return n.decoder.Decode(new(json.RawMessage))
	})
	n.cells = append(n.cells, c)
	return err
}

// readSource reads a string, or a list of strings that are to be joined.
func (n *notebook) readSource() (lines []cellLine, err error) {
	unfinished := false
	for inList := false; ; {
		token, err := n.decoder.Token()
		if err != nil {
			return lines, err
		}
		piece, _ := token.(string)
		for line := range strings.Lines(piece) {
			if !unfinished {
				lines = append(lines, cellLine{offset: int(n.decoder.InputOffset())})
			}
			lines[len(lines)-1].text += strings.TrimRight(line, "\r\n")
			unfinished = !strings.HasSuffix(line, "\n")
		}
		inList = token == json.Delim('[') || inList && token != json.Delim(']')
		if !inList {
			return lines, nil
		}
	}
}

func (n *notebook) object(readValue func(key string) error) error {
	return n.items('{', func() error {
		token, err := n.decoder.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		return readValue(key)
	})
}

func (n *notebook) array(readItem func() error) error { return n.items('[', readItem) }

func (n *notebook) items(opening json.Delim, read func() error) error {
	token, err := n.decoder.Token()
	if err != nil {
		return err
	}
	if token != opening {
		return fmt.Errorf("%v is missing", opening)
	}
	for n.decoder.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err = n.decoder.Token()
	return err
}
