package notes

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"coldstart/notes/internal/disk"
	"coldstart/notes/internal/record"
	"coldstart/notes/internal/schema"
	"coldstart/notes/internal/secrets"
)

const lowConfidence = "low confidence"

// A Held is a write that waits in local state for a person, because it may hold a secret or its writer was in doubt.
type Held struct {
	ID   string `json:"id"`
	Time string `json:"ts"`
	// Reasons say what was found and in which field, and never repeat it.
	Reasons []string `json:"reasons"`
	Paths   []string `json:"paths"`
	// Spec is what the writer gave, with each secret replaced unless they were asked for.
	Spec map[string]any `json:"spec"`
}

// secretsIn leaves out what a person has approved before.
func (nb *Notebook) secretsIn(value any, skip ...string) []secrets.Finding {
	return slices.DeleteFunc(secrets.InValue(value, skip...), func(f secrets.Finding) bool { return nb.store.Allowed(f.Digest()) })
}

func describe(found []secrets.Finding) (reasons []string) {
	for _, f := range found {
		reasons = append(reasons, f.String())
	}
	return distinct(reasons)
}

// reasonsToHold is empty for a spec that may be written.
func (w *write) reasonsToHold() []string {
	reasons := describe(w.secrets)
	if w.given[schema.ConfidenceKey] == "low" {
		reasons = append(reasons, lowConfidence)
	}
	return reasons
}

// hold puts in the queue what the draft would add. The same spec again takes the place of the first.
func (w *write) hold(writer *disk.Writer, d *draft, reasons []string) {
	held := disk.Held{
		ID: "q-" + record.New(w.given).Key(), Time: record.NextTime(time.Now(), nil),
		Reasons: reasons, Paths: w.out.Paths, Spec: w.given,
	}
	for ; d != nil && writer != nil; d = d.former {
		for _, stamp := range d.stamps {
			w.judge.Keep(stamp)
		}
		held.Logs = append(held.Logs, disk.HeldLog{ID: d.id, Lines: string(linesOf(d.added)), Private: d.private})
	}
	if writer != nil {
		writer.Hold(held)
	}
	w.out.Status, w.out.ID, w.out.Warnings = Queued, held.ID, []string{}
	w.out.Message = "held for a person's review, outside git: " + strings.Join(reasons, ", ")
	if len(w.secrets) > 0 {
		w.out.Message += "; to record it now, write it again without that"
	}
}

// redact takes the secrets out of all that an outcome says.
func (o *Outcome) redact(found []secrets.Finding) {
	o.Label, o.Message = secrets.Redact(o.Label, found), secrets.Redact(o.Message, found)
	for _, texts := range [][]string{o.Warnings, o.Paths} {
		for i, text := range texts {
			texts[i] = secrets.Redact(text, found)
		}
	}
}

// Queue gives the held writes, oldest first. Only with reveal do their specs hold the secrets.
func (nb *Notebook) Queue(reveal bool) (queue []Held) {
	for _, held := range nb.store.Queue() {
		shown := Held{held.ID, held.Time, held.Reasons, append([]string{}, held.Paths...), held.Spec}
		if found := secrets.InValue(held.Spec); !reveal {
			shown.Spec = secrets.RedactValue(held.Spec, found).(map[string]any)
			for i, path := range shown.Paths {
				shown.Paths[i] = secrets.Redact(path, found)
			}
		}
		queue = append(queue, shown)
	}
	return queue
}

func (nb *Notebook) held(id string) (disk.Held, error) {
	for _, held := range nb.store.Queue() {
		if held.ID == id {
			return held, nil
		}
	}
	return disk.Held{}, fmt.Errorf("%w is held as %q; `coldstart kb review` lists the queue", ErrNoNote, id)
}

// Approve writes a held note as it was stamped, and gives its id. What was taken for a secret in it passes from now on.
func (nb *Notebook) Approve(id string) (noteID string, err error) {
	err = nb.change(func(w *disk.Writer) error {
		held, err := nb.held(id)
		if err != nil {
			return err
		}
		// The logs of a note that follows its file go to one place.
		unshared := slices.ContainsFunc(held.Logs, func(log disk.HeldLog) bool { return nb.store.HasPrivateRecordsOf(log.ID) })
		for _, log := range held.Logs {
			d, err := nb.draft(log.ID)
			if err != nil {
				return err
			}
			d.added, _ = record.Parse(log.ID, []byte(log.Lines))
			d.records, _ = record.Parse(log.ID, linesOf(slices.Concat(d.records, d.added)))
			d.note, d.private, d.unshared = d.with(), log.Private, unshared
			if err := nb.save(w, d); err != nil {
				return err
			}
			if noteID == "" {
				noteID = log.ID
			}
		}
		for _, f := range nb.secretsIn(held.Spec) {
			w.Allow(f.Digest())
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	return noteID, nb.Reject(id) // Only now that the note is durable.
}

// Reject erases a held write.
func (nb *Notebook) Reject(id string) error {
	if _, err := nb.held(id); err != nil {
		return err
	}
	return nb.change(func(w *disk.Writer) error { return w.Release(id) })
}
