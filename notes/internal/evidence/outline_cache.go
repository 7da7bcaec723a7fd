package evidence

import (
	"encoding/binary"
	"errors"

	"coldstart/gitint/cache"
)

// A call that shows a dozen notes reads the outline of each changed file that they use. As JSON those would cost more
// than the notes, so an outline is a row of numbers and of strings with their lengths.

const outlineLayout = 2

var errShortOutline = errors.New("the outline ends early")

// saveOutline leaves out the lines that only a diff or a write needs.
func (j *Judge) saveOutline(name string, o *Outline) {
	var data []byte
	numbers := func(all ...int) {
		for _, n := range all {
			data = binary.AppendUvarint(data, uint64(n))
		}
	}
	texts := func(all ...string) {
		for _, text := range all {
			numbers(len(text))
			data = append(data, text...)
		}
	}
	texts(o.Version, o.Whole)
	numbers(len(o.Symbols))
	for _, s := range o.Symbols {
		texts(s.Name, s.Kind, s.Fingerprint, s.Own, s.Body, s.Around)
		numbers(s.Lines[0], s.Lines[1], len(s.Names))
		numbers(s.Names...)
		numbers(len(s.Imports))
		for local, module := range s.Imports {
			texts(local, module)
		}
	}
	j.pruneOutlines()
	j.cache().Write(name, outlineLayout, data).Close()
}

// loadOutline gives what saveOutline stored, or nil.
func (j *Judge) loadOutline(name string) (o *Outline) {
	pack, err := j.cache().Open(name, outlineLayout)
	if err != nil {
		return nil
	}
	defer pack.Close()
	if cache.Guard(func() (err error) {
		o, err = decodeOutline(pack.Section(0).Bytes())
		return err
	}) != nil {
		return nil
	}
	return o
}

func decodeOutline(data []byte) (o *Outline, err error) {
	all, at := string(data), 0
	number := func() int {
		n, size := binary.Uvarint(data[at:])
		if size <= 0 {
			err = errShortOutline
			return 0
		}
		at += size
		return int(n)
	}
	count := func() int {
		n := number()
		return max(min(n, len(data)-at), 0)
	}
	text := func() string {
		length := count()
		at += length
		return all[at-length : at]
	}
	o = &Outline{Version: text(), Whole: text(), Symbols: make([]Symbol, count()), brief: true}
	for i := range o.Symbols {
		s := &o.Symbols[i]
		s.Name, s.Kind, s.Fingerprint, s.Own, s.Body, s.Around = text(), text(), text(), text(), text(), text()
		s.Lines, s.Names = [2]int{number(), number()}, make([]int, count())
		for k := range s.Names {
			s.Names[k] = number()
		}
		for range count() {
			if s.Imports == nil {
				s.Imports = map[string]string{}
			}
			local := text()
			s.Imports[local] = text()
		}
	}
	return o, err
}
