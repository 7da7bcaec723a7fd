package facts

import (
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// Encode gives the bytes that Decode reads.
func (f *File) Encode() []byte {
	b := make([]byte, 0, 64+len(f.exprs)+len(f.refs)+112*len(f.Symbols)+64*len(f.Imports))
	b = appendStrings(b, f.Language, f.Package, f.Failure)
	b = appendInts(b, len(f.Symbols), len(f.Imports), len(f.Exports), len(f.Marks))
	for i := range f.Symbols {
		s := &f.Symbols[i]
		b = appendPart(appendStrings(b, s.Qualified, s.Qualifier, s.Kind, s.Signature), s.Qualified, s.Name)
		b = appendInts(b, s.Parent+1, s.Line, s.StartLine, s.EndLine, int(s.Flags),
			int(s.Owner), int(s.Type), int(s.Bases), int(s.Params), int(s.MinArgs), int(s.MaxArgs))
	}
	for i := range f.Imports {
		m := &f.Imports[i]
		b = appendPart(appendString(b, m.Spec), m.Spec, m.Name)
		b = appendPart(appendPart(b, m.Name, m.Local), m.Spec, m.Key)
		b = appendInts(b, m.Line, m.Scope+1, int(m.Flags))
	}
	for _, e := range f.Exports {
		b = appendInts(appendString(b, e.Name), int(e.Expr))
	}
	for _, m := range f.Marks {
		b = appendInts(appendStrings(b, m.Kind, m.Value), int(m.Expr), m.Line, m.Enclosing+1, len(m.Args))
		b = appendStrings(b, m.Args...)
	}
	return appendStrings(b, f.refs, f.exprs)
}

// Decode reads encoded facts. The result points into data, which must outlive it and stay unchanged.
func Decode(data []byte) (*File, error) {
	r := reader{data: view(data)}
	f := &File{Language: r.string(), Package: r.string(), Failure: r.string()}
	f.Symbols, f.Imports = sized[Symbol](&r), sized[Import](&r)
	f.Exports, f.Marks = sized[Export](&r), sized[Mark](&r)
	for i := range f.Symbols {
		s := &f.Symbols[i]
		s.Qualified, s.Qualifier, s.Kind, s.Signature = r.string(), r.string(), r.string(), r.string()
		s.Name, s.Parent = r.part(s.Qualified), r.index(i)
		s.Line, s.StartLine, s.EndLine, s.Flags = r.int(), r.int(), r.int(), Flags(r.int())
		s.Owner, s.Type, s.Bases, s.Params = r.expr(), r.expr(), r.expr(), r.expr()
		s.MinArgs, s.MaxArgs = uint8(r.int()), uint8(r.int())
	}
	for i := range f.Imports {
		m := &f.Imports[i]
		m.Spec = r.string()
		m.Name = r.part(m.Spec)
		m.Local, m.Key = r.part(m.Name), r.part(m.Spec)
		m.Line, m.Scope, m.Flags = r.int(), r.index(len(f.Symbols)), ImportFlags(r.int())
	}
	for i := range f.Exports {
		f.Exports[i] = Export{r.string(), r.expr()}
	}
	for i := range f.Marks {
		m := &f.Marks[i]
		m.Kind, m.Value, m.Expr, m.Line = r.string(), r.string(), r.expr(), r.int()
		m.Enclosing, m.Args = r.index(len(f.Symbols)), sized[string](&r)
		for j := range m.Args {
			m.Args[j] = r.string()
		}
	}
	f.refs, f.exprs = r.string(), r.string()
	if r.bad || r.more() {
		return nil, errors.New("damaged facts")
	}
	return f, nil
}

func appendInts(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.AppendUvarint(b, uint64(max(v, 0)))
	}
	return b
}

func appendString(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

func appendStrings(b []byte, values ...string) []byte {
	for _, s := range values {
		b = appendString(b, s)
	}
	return b
}

// appendPart stores only the length of a string that ends one already stored.
func appendPart(b []byte, whole, part string) []byte {
	if strings.HasSuffix(whole, part) {
		return appendInts(b, len(part)+1)
	}
	return appendString(append(b, 0), part)
}

// reader gives zero values once it has met bad bytes.
type reader struct {
	data string
	at   int
	bad  bool
}

func (r *reader) more() bool { return r.at < len(r.data) }

func (r *reader) fail() {
	r.bad, r.at = true, len(r.data)
}

func (r *reader) int() int {
	if r.at < len(r.data) && r.data[r.at] < 0x80 {
		r.at++
		return int(r.data[r.at-1])
	}
	return r.longInt()
}

func (r *reader) longInt() int {
	value := uint64(0)
	for shift := 0; shift < 35 && r.more(); shift += 7 {
		c := r.data[r.at]
		r.at++
		value |= uint64(c&0x7f) << shift
		if c < 0x80 && value <= math.MaxInt32 {
			return int(value)
		}
	}
	r.fail()
	return 0
}

func (r *reader) expr() Expr { return Expr(r.int()) }

// index reads -1 or a number below limit.
func (r *reader) index(limit int) int {
	i := r.int() - 1
	if i >= limit {
		r.fail()
		return -1
	}
	return i
}

func (r *reader) string() string {
	n := r.int()
	if n > len(r.data)-r.at {
		r.fail()
		return ""
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

func (r *reader) part(whole string) string {
	n := r.index(len(whole) + 1)
	if n < 0 {
		return r.string()
	}
	return whole[len(whole)-n:]
}

// sized reads a count and makes a slice of it. Each item takes at least a byte, which bounds the count.
func sized[T any](r *reader) []T {
	if n := r.index(len(r.data)-r.at) + 1; n > 0 {
		return make([]T, n)
	}
	return nil
}
