package worktree

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"os"

	"coldstart/gitint"
)

// MaxText is the size of the largest file that is read.
const MaxText = 1_000_000

// maxNotebook bounds a notebook with its outputs. Its cells must fit in MaxText.
const maxNotebook = 50_000_000

// MaxSize is the size of the largest file at a path that may have text.
func MaxSize(path string) int {
	if IsNotebook(path) {
		return maxNotebook
	}
	return MaxText
}

// Why a file has no text.
var (
	ErrTooLarge   = errors.New("larger than 1 MB")
	ErrBinary     = errors.New("binary")
	ErrNotRegular = errors.New("a link or a special file")
)

// A Checksum stands for what Text gave for a path. A file that still reads so has no secret to look for.
type Checksum uint32

// ChecksumOf gives the checksum of a text. That of no text is zero.
func ChecksumOf(text []byte) Checksum {
	return Checksum(crc32.Checksum(text, crc32.MakeTable(crc32.Castagnoli)))
}

// ReadBytes reads a regular file below the root that is small enough to have text. The result may use the memory of buffer.
func ReadBytes(repo *gitint.Repo, path string, buffer []byte) ([]byte, error) {
	abs := repo.Abs(path)
	info, err := os.Lstat(abs)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, ErrNotRegular
	case info.Size() > int64(MaxSize(path)):
		return nil, ErrTooLarge
	}
	file, err := os.OpenFile(abs, openFlags, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(buffer[:0])
	content.Grow(int(info.Size()) + bytes.MinRead)
	if _, err := content.ReadFrom(io.LimitReader(file, int64(MaxSize(path))+1)); err != nil {
		return nil, err
	}
	return content.Bytes(), nil
}

// Text gives what may be stored and shown of a file's bytes: UTF-8 with no BOM, LF line ends and no secret value.
// Of a notebook it is the cells.
func Text(path string, content []byte) ([]byte, error) { return TextAgain(path, content, 0) }

// TextAgain is Text for a file that was read before. known is the checksum of its text then, or zero.
func TextAgain(path string, content []byte, known Checksum) ([]byte, error) {
	text, err := Unmasked(path, content)
	if err != nil || known != 0 && ChecksumOf(text) == known {
		return text, err
	}
	return gitint.Redact(path, text), nil
}

// Unmasked is Text with the secrets left in. It is for comparing, and must not be stored or shown.
func Unmasked(path string, content []byte) ([]byte, error) {
	if IsNotebook(path) && len(content) <= maxNotebook {
		content, _ = NotebookCells(gitint.Text(content)) // the text says where it is damaged
	}
	if len(content) > MaxText {
		return nil, ErrTooLarge
	}
	content = gitint.Text(content)
	isBinary := bytes.IndexByte(content[:min(len(content), 8000)], 0) >= 0 // git's own test
	if isBinary && !gitint.IsSecret(path) {
		return nil, ErrBinary
	}
	return content, nil
}
