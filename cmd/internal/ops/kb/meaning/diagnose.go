package meaning

import (
	"fmt"
	"time"

	"github.com/cespare/xxhash/v2"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/text"
)

// A Diagnosis is how recall by meaning fares. It is empty if that is off, and has a Fix if something is amiss.
type Diagnosis struct {
	Detail, Fix string
	// Broken says that words alone are used.
	Broken bool
}

// Diagnose tries the endpoint, with a text that is no note's.
func Diagnose(nb *ops.Notebook) Diagnosis {
	const byWords = "; recall goes by words alone"
	s, err := open(nb)
	switch {
	case err != nil:
		return Diagnosis{err.Error() + byWords, "git config --global " + section + ".url URL, and likewise .model", true}
	case s == nil && nb.Workspace.Repo.HasSetting(section+".url"):
		return Diagnosis{section + ".url is set where it is not read, such as in an included file" + byWords,
			"set it with git config --global or --local", true}
	case s == nil:
		return Diagnosis{}
	}
	start := time.Now()
	probe, err := s.embedWithin(searchTime, probeText)
	if err != nil {
		return Diagnosis{err.Error() + byWords, "start the server, or mend " + section + ".url, .model or $" + keyEnv, true}
	}
	if took := time.Since(start); took > promptTime {
		slow := fmt.Sprintf("%s took %.1f s, and a prompt waits %s before it goes by words", s.endpoint, took.Seconds(), promptTime)
		return Diagnosis{Detail: slow, Fix: "keep the model loaded, or use a smaller one"}
	}
	return s.coverage(len(probe))
}

func (s *source) coverage(dimensions int) Diagnosis {
	sendable, withheld, err := s.sendable()
	if err != nil {
		return Diagnosis{err.Error(), "mend the notebook", true}
	}
	known, lacking := s.known(dimensions), 0
	for _, note := range sendable {
		if known[xxhash.Sum64String(textOf(note))] == nil {
			lacking++
		}
	}
	d := Diagnosis{Detail: fmt.Sprintf("%s at %s, %s", s.model, s.endpoint, text.Counted(len(sendable)-lacking, "vector"))}
	if at := s.lastTime(failed); time.Since(at) < 24*time.Hour {
		d.Detail += "; at " + at.Format("15:04") + " it failed or was slow, and a prompt went by words"
		d.Fix = "if that happens often, keep the model loaded"
	}
	if withheld > 0 {
		d.Detail, d.Fix = d.Detail+"; "+WithheldText(withheld), "use a server on this machine, or share the notes"
	}
	if lacking > 0 {
		d.Detail, d.Fix = d.Detail+"; "+text.Counted(lacking, "note")+" without one", "coldstart kb embed"
	}
	return d
}
