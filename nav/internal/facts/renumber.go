package facts

// Renumber changes every line number of a file that is being built.
func (b *Builder) Renumber(f *File, to func(line int) int) {
	for i := range f.Symbols {
		s := &f.Symbols[i]
		s.Line, s.StartLine, s.EndLine = to(s.Line), to(s.StartLine), to(s.EndLine)
	}
	for i := range f.Imports {
		f.Imports[i].Line = to(f.Imports[i].Line)
	}
	for i := range f.Marks {
		f.Marks[i].Line = to(f.Marks[i].Line)
	}
	for i := range b.places {
		b.places[i].line = int32(to(int(b.places[i].line)))
	}
}
