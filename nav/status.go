package nav

import (
	"cmp"
	"strings"
	"time"

	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/store"
)

// Status is what is indexed, and what is not.
type Status struct {
	Root      string         `json:"root"`
	Files     int            `json:"files"`
	Symbols   int            `json:"symbols"`
	Languages map[string]int `json:"languages"` // "text" has no grammar
	// Skipped gives, for each reason, the files that git lists and the index leaves out.
	Skipped map[string][]string `json:"skipped"`
	// Ignored counts the files with the attribute coldstart=ignore.
	Ignored int `json:"ignored"`
	// Unparsed gives, for each file that is searchable as text only, why it has no symbols.
	Unparsed      map[string]string `json:"unparsed"`
	Commits       int               `json:"commits"`
	NoHistory     string            `json:"noHistory,omitempty"`
	Cache         string            `json:"cache"` // "" if nothing can be stored
	CacheBytes    int64             `json:"cacheBytes"`
	LastReconcile Reconcile         `json:"lastReconcile"`
	Repairs       []string          `json:"repairs"`
}

// Reconcile is the work of bringing the index up to date.
type Reconcile struct {
	At     time.Time `json:"at"`
	Files  int       `json:"files"`  // indexed afterwards
	Read   int       `json:"read"`   // files read from disk
	Parsed int       `json:"parsed"` // blobs that were new to the cache
}

// Reconciled is the work that this very call needed, which is none if nothing had changed.
func (x *Index) Reconciled() Reconcile {
	work := x.lastReconcile()
	if !x.store.Worked {
		work.Read, work.Parsed = 0, 0
	}
	return work
}

func (x *Index) lastReconcile() Reconcile {
	at := time.Unix(0, x.files.Reconciled).UTC().Truncate(time.Second)
	return Reconcile{At: at, Files: rank.Indexed(x.files), Read: int(x.files.Read), Parsed: int(x.files.Parsed)}
}

// Status reports on the index.
func (x *Index) Status() *Status {
	status := &Status{
		Root: x.store.Repo.Root, Ignored: int(x.files.Ignored),
		Languages: map[string]int{}, Skipped: map[string][]string{}, Unparsed: map[string]string{},
		Commits: x.files.History.Commits(), NoHistory: x.files.History.Absent(), Cache: x.store.Folder.Path(),
		LastReconcile: x.lastReconcile(), Repairs: append([]string{}, x.store.Repairs()...),
	}
	for file, row := range x.files.Rows() {
		if row.Skip != store.Indexed {
			status.Skipped[row.Skip.String()] = append(status.Skipped[row.Skip.String()], x.path(file))
			continue
		}
		known := x.files.Facts(file)
		status.Files, status.Symbols = status.Files+1, status.Symbols+len(known.Symbols)
		status.Languages[cmp.Or(x.files.Language(file), "text")]++
		if known.Failure != "" {
			status.Unparsed[x.path(file)] = strings.Clone(known.Failure)
		}
	}
	for _, file := range x.store.Folder.Files("") {
		status.CacheBytes += file.Size()
	}
	return status
}
