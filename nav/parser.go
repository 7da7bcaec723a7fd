package nav

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"coldstart/gitint/worktree"
	"coldstart/nav/internal/extract"
	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/worker"
)

// ParserCommand is the hidden subcommand under which a coldstart binary must call ServeParser.
const ParserCommand = worker.Command

// ServeParser is the body of a parser process. It returns when in ends.
func ServeParser(in io.Reader, out io.Writer) error { return worker.Serve(in, out) }

// Outline is the symbols of a file with their fingerprints.
type Outline struct {
	Version string // fingerprints compare only within one version
	Whole   string // the fingerprint of the whole file
	Symbols []OutlineSymbol
	Imports map[int]string // by line, a fingerprint for each import there, with spaces between
}

// OutlineSymbol is one declaration. Overloads share a Name.
type OutlineSymbol struct {
	Name string // Type.Method
	Kind string
	// Fingerprint covers, without comments and layout, all that the symbol rests on in its file: docs/labels.md has the rule.
	Fingerprint string
	// Own covers what a use in another file rests on, Body the symbol's syntax without its name or its type's, and Around
	// the types and conditions that enclose it, without their names. The last two stay the same when it is moved or renamed.
	Own, Body, Around string
	Lines             [2]int            // first and last
	RestsOn           [][2]int          // the lines that Fingerprint covers
	OwnLines          [][2]int          // those that Own covers, if they are not Lines
	Names             []int             // the symbols of the outline that its own text names
	Imports           map[string]string // the imports that it names, with what each stands for
}

// Parser fingerprints files in a child process, which it starts when first needed. It is safe for concurrent use.
type Parser struct {
	mu     sync.Mutex
	worker *worker.Worker
}

// NewParser makes a parser that runs the given coldstart binary.
func NewParser(binary string) *Parser { return &Parser{worker: worker.New(binary)} }

// Outline fingerprints content as the language of path. A file of plain text, or one that cannot be parsed,
// has no symbols, and its Whole covers all its text.
func (p *Parser) Outline(path string, content []byte) (Outline, error) {
	language := lang.NameOfText(path, content)
	if worktree.IsNotebook(path) {
		if cells, err := worktree.NotebookCells(content); err == nil {
			content = cells
		} else {
			language = ""
		}
	}
	found, err := p.parse(language, content)
	if err != nil {
		return Outline{}, fmt.Errorf("parse %s: %w", path, err)
	}
	outline := Outline{Version: OutlineVersion(path), Whole: found.Whole, Imports: found.Imports}
	for _, symbol := range found.Symbols {
		outline.Symbols = append(outline.Symbols, OutlineSymbol(symbol))
	}
	return outline, nil
}

func (p *Parser) parse(language string, content []byte) (extract.Outline, error) {
	if language != "" {
		p.mu.Lock()
		defer p.mu.Unlock()
		outline, err := p.worker.Outline(language, content)
		if _, unparsable := errors.AsType[worker.Failure](err); !unparsable {
			return outline, err
		}
	}
	return extract.OutlineOf(nil, content), nil
}

// Close ends the child process.
func (p *Parser) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.worker.Close()
}

// OutlineVersion is the Version of the outline of a path, without the cost of parsing.
func OutlineVersion(path string) string { return lang.FingerprintVersionOf(path) }

// ExtractionVersion changes whenever an outline may, even where its fingerprints do not.
func ExtractionVersion() uint64 { return lang.Version() }
