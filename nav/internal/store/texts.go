package store

import "coldstart/gitint/worktree"

// Text reads a file as it was indexed, or gives nil if it cannot be read any more.
func (s *Snapshot) Text(file int) []byte {
	text, _ := s.readText(s.Path(file), nil, s.rows[file].checksum)
	return text
}

// Unmasked is [Snapshot.Text] with the secrets left in. It is for comparing, and must not be stored or shown.
func (s *Snapshot) Unmasked(file int) []byte {
	content, _ := s.readBytes(s.Path(file), nil)
	text, _ := worktree.Unmasked(s.Path(file), content)
	return text
}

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

func (s *Snapshot) readText(path string, buffer []byte, known worktree.Checksum) ([]byte, error) {
	content, err := s.readBytes(path, buffer)
	if err != nil {
		return nil, err
	}
	return worktree.TextAgain(path, content, known)
}
