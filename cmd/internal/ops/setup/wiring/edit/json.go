package edit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"coldstart/gitint"
)

// JSON is a settings file: one object, possibly with comments.
type JSON struct {
	bom     string
	root    hujson.Value
	eol     string
	indent  string // one level
	oneLine bool
}

// Node is a value in a JSON file. The zero Node stands for an absent one: it
// has no members and no text. Changing an object or array invalidates the Nodes
// below it.
type Node struct {
	doc   *JSON
	value *hujson.Value
	depth int
}

// ParseJSON reads a settings file. A blank one is an empty object.
func ParseJSON(text string) (*JSON, error) {
	mark, body := gitint.CutBOM(text)
	doc := &JSON{bom: mark, eol: lineEnding(body), indent: "  "}
	if strings.TrimSpace(body) == "" {
		body = "{}" + doc.eol
	}
	var err error
	// The parser wants a newline after a final line comment; String drops it again.
	doc.root, err = hujson.Parse([]byte(body + "\n"))
	if err != nil {
		return nil, errors.New("not valid JSON: " + strings.TrimPrefix(err.Error(), "hujson: "))
	}
	object, ok := doc.root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("not a JSON object")
	}
	if len(object.Members) > 0 {
		var ownLine bool
		doc.indent, ownLine = indentation(object.Members[0].Name.BeforeExtra)
		doc.oneLine = !ownLine
	}
	return doc, nil
}

func (d *JSON) String() string { return d.bom + strings.TrimSuffix(d.root.String(), "\n") }

// Strict reports whether the file has neither comments nor trailing commas.
func (d *JSON) Strict() bool { return d.root.IsStandard() }

// Root is the outermost object.
func (d *JSON) Root() Node { return Node{d, &d.root, 0} }

// Exists reports whether n is a value at all.
func (n Node) Exists() bool { return n.value != nil }

// Keys lists an object's keys.
func (n Node) Keys() (keys []string) {
	if object, ok := n.inner().(*hujson.Object); ok {
		for _, member := range object.Members {
			keys = append(keys, member.Name.Value.(hujson.Literal).String())
		}
	}
	return keys
}

// Items lists an array's elements, or an object's values.
func (n Node) Items() (items []Node) {
	for _, e := range n.entries() {
		items = append(items, Node{n.doc, e.value, n.depth + 1})
	}
	return items
}

// Get is an object's member. Of two with one key the last counts, as it does
// for the programs that read these files.
func (n Node) Get(key string) Node {
	if i := n.index(key); i >= 0 {
		return n.Items()[i]
	}
	return Node{}
}

// Text is the value of a string, and the spelling of any other scalar.
func (n Node) Text() string {
	literal, _ := n.inner().(hujson.Literal)
	return literal.String()
}

// Object is the member with this key, added as an empty object when absent.
func (n Node) Object(key string) (Node, error) { return n.container(key, "{}", "an object") }

// Array is the member with this key, added as an empty array when absent.
func (n Node) Array(key string) (Node, error) { return n.container(key, "[]", "an array") }

func (n Node) container(key, empty, kind string) (Node, error) {
	if !n.Get(key).Exists() {
		n.Add(key, json.RawMessage(empty))
	}
	member := n.Get(key)
	if member.inner().Kind() != hujson.Kind(empty[0]) {
		return Node{}, fmt.Errorf("%q is not %s", key, kind)
	}
	return member, nil
}

// Add appends a member to an object, laid out like its neighbours.
func (n Node) Add(key string, value any) {
	before, v := n.makeRoom(value)
	if !n.doc.oneLine {
		v.BeforeExtra = hujson.Extra(" ")
	}
	object := n.inner().(*hujson.Object)
	name := hujson.Value{BeforeExtra: before, Value: hujson.String(key)}
	object.Members = append(object.Members, hujson.ObjectMember{Name: name, Value: v})
}

// Push appends an element to an array, laid out like its neighbours.
func (n Node) Push(value any) {
	before, v := n.makeRoom(value)
	v.BeforeExtra = before
	array := n.inner().(*hujson.Array)
	array.Elements = append(array.Elements, v)
}

// makeRoom renders value as the next entry of n and gives the space that goes
// before it. Comments after the last entry stay with that entry.
func (n Node) makeRoom(value any) (hujson.Extra, hujson.Value) {
	entries, closing := n.entries(), n.closing()
	indent, ownLine := strings.Repeat(n.doc.indent, n.depth+1), !n.doc.oneLine
	if len(entries) > 0 {
		indent, ownLine = indentation(*entries[len(entries)-1].before)
	}

	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	var before hujson.Extra
	if ownLine {
		encoder.SetIndent(indent, n.doc.indent)
		comments, lastLine := cutLastLine(*closing)
		if len(entries) == 0 && lastLine == nil {
			lastLine = hujson.Extra(n.doc.eol + strings.Repeat(n.doc.indent, n.depth))
		}
		before, *closing = slices.Concat(comments, []byte(n.doc.eol+indent)), lastLine
	}
	if err := encoder.Encode(value); err != nil {
		panic(err) // the values are our own literals
	}
	v, _ := hujson.Parse(bytes.ReplaceAll(bytes.TrimSpace(text.Bytes()), []byte("\n"), []byte(n.doc.eol)))
	if len(entries) > 0 && entries[len(entries)-1].value.AfterExtra != nil {
		v.AfterExtra = hujson.Extra{} // the file uses trailing commas
	}
	return before, v
}

// Delete removes an object's member, if it is there.
func (n Node) Delete(key string) {
	if i := n.index(key); i >= 0 {
		n.DeleteAt(i)
	}
}

// DeleteAt removes item i and keeps the comments around it.
func (n Node) DeleteAt(i int) {
	entries := n.entries()
	gone, following := entries[i], n.closing()
	if i+1 < len(entries) {
		following = entries[i+1].before
	} else if i > 0 && gone.value.AfterExtra == nil {
		// The new last entry gets no trailing comma either.
		previous := entries[i-1].value
		*gone.before = slices.Concat(previous.AfterExtra, *gone.before)
		previous.AfterExtra = nil
	} else if i > 0 && entries[i-1].value.AfterExtra == nil {
		entries[i-1].value.AfterExtra = hujson.Extra{}
	}
	kept := *gone.before
	if !gone.value.AfterExtra.IsStandard() {
		kept = slices.Concat(kept, gone.value.AfterExtra)
	}
	if rest := bytes.TrimLeft(*following, "\r"); bytes.HasPrefix(rest, []byte("\n")) {
		kept, _ = cutLastLine(kept)
	}
	if len(bytes.Trim(kept, " \t")) == 0 && i == len(entries)-1 {
		kept = nil
	} else if kept.IsStandard() && len(bytes.Trim(*following, " \t")) == 0 && i < len(entries)-1 {
		*following = nil // the next entry moves up into the place of this one
	}
	*following = slices.Concat(kept, *following)
	if len(entries) == 1 && len(bytes.TrimSpace(*following)) == 0 {
		*following = nil
	}
	switch container := n.inner().(type) {
	case *hujson.Object:
		container.Members = slices.Delete(container.Members, i, i+1)
	case *hujson.Array:
		container.Elements = slices.Delete(container.Elements, i, i+1)
	}
}

// Empty reports whether n is an object or array that holds nothing, not even
// a comment.
func (n Node) Empty() bool {
	closing := n.closing()
	return closing != nil && len(n.entries()) == 0 && len(bytes.TrimSpace(*closing)) == 0
}

// Prune removes the member with this key if it is Empty.
func (n Node) Prune(key string) {
	if n.Get(key).Empty() {
		n.Delete(key)
	}
}

func (n Node) inner() hujson.ValueTrimmed {
	if n.value == nil {
		return nil
	}
	return n.value.Value
}

func (n Node) index(key string) int {
	for i, k := range slices.Backward(n.Keys()) {
		if k == key {
			return i
		}
	}
	return -1
}

// entry lets members and elements be laid out by the same code.
type entry struct {
	before *hujson.Extra
	value  *hujson.Value
}

func (n Node) entries() (entries []entry) {
	switch container := n.inner().(type) {
	case *hujson.Object:
		for i := range container.Members {
			member := &container.Members[i]
			entries = append(entries, entry{&member.Name.BeforeExtra, &member.Value})
		}
	case *hujson.Array:
		for i := range container.Elements {
			element := &container.Elements[i]
			entries = append(entries, entry{&element.BeforeExtra, element})
		}
	}
	return entries
}

// closing is the space before the closing bracket.
func (n Node) closing() *hujson.Extra {
	switch container := n.inner().(type) {
	case *hujson.Object:
		return &container.AfterExtra
	case *hujson.Array:
		return &container.AfterExtra
	}
	return nil
}

// cutLastLine splits space before its last line break, if only indentation
// follows that.
func cutLastLine(space hujson.Extra) (rest, lastLine hujson.Extra) {
	i := bytes.LastIndexByte(space, '\n')
	if i < 0 || len(bytes.TrimSpace(space[i:])) > 0 {
		return space, nil
	}
	if i > 0 && space[i-1] == '\r' {
		i--
	}
	return space[:i], space[i:]
}

// indentation is that of an entry after this space, if the entry starts a line.
func indentation(space hujson.Extra) (indent string, ownLine bool) {
	_, lastLine := cutLastLine(space)
	return strings.TrimLeft(string(lastLine), "\r\n"), lastLine != nil
}
