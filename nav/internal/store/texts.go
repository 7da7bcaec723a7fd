package store

// TextReader gives a function like [Snapshot.Text] for one goroutine that scans many files.
// What it returns is overwritten by its next call.
func (s *Snapshot) TextReader() func(file int) []byte {
	var buffer []byte
	return func(file int) []byte {
		text, _ := s.readText(s.Path(file), buffer, s.rows[file].checksum)
		if cap(text) > cap(buffer) {
			buffer = text
		}
		return text
	}
}
