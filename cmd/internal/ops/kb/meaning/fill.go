package meaning

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/lists"
	"coldstart/cmd/internal/ops/text"
	"coldstart/notes"
)

const (
	// batchSize is below the 32 texts that Hugging Face's server takes by default.
	batchSize = 16
	batchTime = 2 * time.Minute
	probeText = "probe"
	fillLock  = "vectors"
)

// Filled counts the active notes: those with a vector, those of them that were just sent, and those that may not be.
type Filled struct {
	Model                   string
	Vectors, Sent, Withheld int
}

// WithheldText says why notes have no vector.
func WithheldText(count int) string {
	return text.Counted(count, "private note") + " not sent, since the endpoint is not on loopback"
}

// Fill gets the vectors that notes lack. It asks the endpoint even if none does, which wakes a model that has been unloaded.
func Fill(nb *ops.Notebook) (Filled, error) {
	s, err := open(nb)
	if err != nil {
		return Filled{}, err
	}
	if s == nil {
		return Filled{}, fmt.Errorf("no endpoint is named; set %s.url and %[1]s.model with git config", section)
	}
	unlock, _ := s.folder.Lock(fillLock, true)
	defer unlock()
	probe, err := s.embedWithin(batchTime, probeText)
	if err != nil {
		return Filled{}, err
	}
	return s.fill(context.Background(), len(probe))
}

// sendable gives the active notes that the endpoint may see. A held write is no note yet, so it is never among them.
func (s *source) sendable() (sendable []*notes.Note, withheld int, err error) {
	all, err := s.nb.WithPrivate()
	for _, note := range ops.ActiveOf(all) {
		if s.isLoopback() || !note.Private && !s.nb.IsPrivate() {
			sendable = append(sendable, note)
		} else {
			withheld++
		}
	}
	return sendable, withheld, err
}

// known gives the model's vectors by the hash of their text, from every worktree.
func (s *source) known(dimensions int) map[uint64][]float32 {
	known := map[uint64][]float32{}
	for _, file := range s.folder.Files(s.modelPrefix()) {
		if t := loadTable(s.folder, file.Name()); t.fits(dimensions) {
			for _, r := range t.rows {
				known[r.hash] = r.vector
			}
		}
	}
	return known
}

// fill makes the table anew. What it has got by a failure is kept.
func (s *source) fill(ctx context.Context, dimensions int) (Filled, error) {
	version := s.nb.Version()
	sendable, withheld, err := s.sendable()
	if err != nil {
		return Filled{}, err
	}
	known := s.known(dimensions)
	s.table = table{}
	var lacking []*notes.Note
	for _, note := range sendable {
		hash := xxhash.Sum64String(textOf(note))
		if vector, ok := known[hash]; ok {
			s.table.rows = append(s.table.rows, row{note.ID, hash, vector})
		} else {
			lacking = append(lacking, note)
		}
	}
	for batch := range slices.Chunk(lacking, batchSize) {
		if err = s.addBatch(ctx, batch, dimensions); err != nil {
			break
		}
	}
	if err == nil {
		s.table.version = version
	}
	s.table.save(s.folder, s.name)
	return Filled{s.model, len(s.table.rows), len(lacking), withheld}, err
}

func (s *source) addBatch(ctx context.Context, batch []*notes.Note, dimensions int) error {
	ctx, cancel := context.WithTimeout(ctx, batchTime)
	defer cancel()
	texts := lists.Map(batch, textOf)
	vectors, err := s.embed(ctx, texts...)
	if err != nil {
		return err
	}
	if len(vectors[0]) != dimensions {
		return fmt.Errorf("%s answered with vectors of %d and of %d dimensions", s.endpoint, dimensions, len(vectors[0]))
	}
	for i, note := range batch {
		s.table.rows = append(s.table.rows, row{note.ID, xxhash.Sum64String(texts[i]), vectors[i]})
	}
	return nil
}
