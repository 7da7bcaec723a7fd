package fold

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"coldstart/notes/internal/record"
)

// StampKey holds, inside an anchor, the evidence that goes with its hash and the claims that it verifies.
const StampKey = "x-stamp"

// The kinds of claim.
const (
	SummaryClaim  = "summary"
	FacetClaim    = "facet"
	BehaviorClaim = "behavior"
	StepClaim     = "step"
	AnchorClaim   = "anchor"
	// InvariantClaim is an invariant of a file note. Those of a flow or lesson rest on its steps and anchors.
	InvariantClaim = "invariant"
	// CoverClaim is not among a note's Claims: it is made when a folder or glob is found to match nothing.
	CoverClaim = "covers"
)

// A Claim is the unit that is stamped and judged: one thing that a note says about some code.
type Claim struct {
	Kind string `json:"claim"`
	// Step counts from 1 in a flow.
	Step int    `json:"step,omitempty"`
	Path string `json:"path"`
	// Symbols is empty for a claim about the whole file.
	Symbols []string `json:"symbols,omitempty"`
	Text    string   `json:"text,omitempty"`
	// Key names the claim within its note.
	Key string `json:"-"`
	// Stamp is nil if the claim was never verified.
	Stamp *Stamp `json:"-"`
}

// FacetKey is the key of a facet's claim, and its field in a Contest.
func FacetKey(symbol string) string { return FacetClaim + ":" + symbol }
func behaviorKey(id string) string  { return BehaviorClaim + ":" + id }
func anchorKey(path string) string  { return AnchorClaim + ":" + path }
func invariantKey(text string) string {
	return fmt.Sprintf("%s:%08x", InvariantClaim, xxhash.Sum64String(text)>>32)
}

// Claims lists what the note claims. An anchor is a claim of its own only where no summary, facet or step speaks for it.
func (n *Note) Claims() []Claim {
	var claims []Claim
	if path := n.Path(); path != "" {
		if prose := n.Prose(); strings.TrimSpace(prose) != "" {
			claims = append(claims, Claim{Kind: SummaryClaim, Key: SummaryClaim, Path: path, Text: prose})
		}
		for _, f := range n.Facets {
			claims = append(claims, Claim{
				Kind: FacetClaim, Key: FacetKey(f.Symbol), Path: path, Symbols: []string{f.Symbol}, Text: f.Detail,
			})
		}
		for _, b := range n.Behaviors {
			claims = append(claims, Claim{
				Kind: BehaviorClaim, Key: behaviorKey(b.ConceptID), Path: path, Symbols: b.Symbols, Text: b.Detail,
			})
		}
		for _, invariant := range n.Invariants {
			claims = append(claims, Claim{Kind: InvariantClaim, Key: invariantKey(invariant), Path: path, Text: invariant})
		}
	}
	for i, s := range n.Steps {
		key := StepClaim + ":" + s.Path + "#" + strings.Join(s.Symbols, ",")
		claims = append(claims, Claim{Kind: StepClaim, Key: key, Step: i + 1, Path: s.Path, Symbols: s.Symbols, Text: s.Role})
	}
	for _, a := range n.Anchors {
		spoken, unspoken := false, slices.Clone(a.Symbols)
		for _, c := range claims {
			if c.Path == a.Path {
				spoken = true
				unspoken = slices.DeleteFunc(unspoken, func(s string) bool {
					return n.Type == record.File || slices.Contains(c.Symbols, s)
				})
			}
		}
		if !spoken || len(unspoken) > 0 {
			claims = append(claims, Claim{Kind: AnchorClaim, Key: anchorKey(a.Path), Path: a.Path, Symbols: unspoken})
		}
	}
	for i := range claims {
		claims[i].Stamp = n.stamps[claims[i].Key]
	}
	return claims
}

// Writes reports whether the put r gives the claim its text.
func Writes(r record.Object, c Claim) bool {
	switch c.Kind {
	case SummaryClaim:
		return r.HasString("summary") || r.HasString("body")
	case FacetClaim:
		return slices.ContainsFunc(r.Objects("facets", "symbol", "detail"), func(f record.Object) bool {
			return FacetKey(f.String("symbol")) == c.Key
		})
	case BehaviorClaim:
		return slices.ContainsFunc(r.Objects("behaviors", "concept_id", "detail"), func(b record.Object) bool {
			return behaviorKey(b.String("concept_id")) == c.Key
		})
	case InvariantClaim:
		return slices.Contains(r.Strings("invariants"), c.Text)
	}
	return false
}

// Verifies picks the claims that the put r vouches for when it stamps path. In a file note those are the claims that it
// writes, so that writing one facet never re-verifies another; a put that only lists the path as verified vouches for all.
func Verifies(r record.Object, path string, claims []Claim) []Claim {
	claims = slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool { return c.Path != path })
	if r.String("type") != record.File {
		return claims
	}
	written := slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool { return !Writes(r, c) })
	if len(written) == 0 && slices.Contains(r.Strings("verified"), path) {
		return claims
	}
	return written
}

func (f *folder) putStamps(r record.Object) {
	claims := f.Claims()
	f.dropOutdatedStamps(r, claims)
	for _, anchor := range r.Objects("anchors", "path", "hash") {
		path, evidence := anchor.String("path"), anchor.Object(StampKey)
		stamp := f.readStamp(anchor, evidence)
		vouched := evidence.Strings("claims")
		if evidence == nil {
			for _, c := range Verifies(r, path, claims) {
				vouched = append(vouched, c.Key)
			}
		}
		for _, c := range claims {
			// 3.0 did not list the invariants that it wrote.
			listed := slices.Contains(vouched, c.Key) || c.Kind == InvariantClaim && Writes(r, c)
			if c.Path == path && listed && f.sawText(c) {
				f.stamps[c.Key] = stamp
			}
		}
		own := slices.IndexFunc(claims, func(c Claim) bool { return c.Key == anchorKey(path) })
		// The stamps of a file note that followed its file list the anchor under its old path.
		if own < 0 || f.Type == record.File && f.stamps[anchorKey(path)] == nil && f.sawText(claims[own]) {
			f.stamps[anchorKey(path)] = stamp
		}
	}
}

// dropOutdatedStamps takes the stamp from each claim whose words the put has changed. A claim that is gone leaves none behind.
// In format 2.3 a stamp belongs to the anchor: it outlasts a change of words, and a new claim takes it.
func (f *folder) dropOutdatedStamps(r record.Object, claims []Claim) {
	before := f.wording
	f.wording = make(map[string]string, len(claims))
	_, stampsEachClaim := r[record.SeenKey]
	for _, c := range claims {
		f.wording[c.Key] += f.wordingOf(c) + "\x00" // The steps of a flow that comes back to a place have one key.
	}
	for _, c := range claims {
		switch was, known := before[c.Key]; {
		case stampsEachClaim && (!known || was != f.wording[c.Key]):
			f.stamps[c.Key] = nil
		case !known:
			f.stamps[c.Key] = f.stamps[anchorKey(c.Path)]
		}
	}
	maps.DeleteFunc(f.stamps, func(key string, _ *Stamp) bool {
		_, kept := f.wording[key]
		return !kept && !strings.HasPrefix(key, anchorKey(""))
	})
}

// wordingOf gives the words that a claim's label vouches for. A step or an anchor speaks for the whole of its note.
func (f *folder) wordingOf(c Claim) string {
	words := append([]string{c.Text}, c.Symbols...)
	if f.Type != record.File {
		words = slices.Concat(words, []string{f.Prose()}, f.Invariants)
	}
	if f.Type == record.Lesson { // A lesson's title states it; a flow's only names it.
		words = append(words, f.Title)
	}
	return strings.Join(words, "\x00")
}

// sawText reports whether the current record's writer knew the claim's present text:
// one cannot vouch for words written on another branch.
func (f *folder) sawText(c Claim) bool {
	switch c.Kind {
	case SummaryClaim, AnchorClaim:
		return f.sawAll("summary", "body")
	case StepClaim:
		return f.sawAll("steps", "summary", "body")
	}
	return f.sawAll(c.Key)
}

func (f *folder) sawAll(fields ...string) bool {
	for _, field := range fields {
		live := f.live[field]
		seenAndCurrent := func(s Side) bool { return s.Text == live[len(live)-1].Text && f.saw(s) }
		if len(live) > 0 && !slices.ContainsFunc(live, seenAndCurrent) {
			return false
		}
	}
	return true
}

func (f *folder) readStamp(anchor, evidence record.Object) *Stamp {
	stamp := &Stamp{
		Hash: anchor.String("hash"), Head: cmp.Or(anchor.String("head"), f.current.Fields.String("head")), Time: f.current.TS,
		Path: cmp.Or(anchor.String(record.WasKey), anchor.String("path")),
	}
	stamp.readEvidence(evidence)
	if evidence != nil {
		return stamp
	}
	// Format 2.3 stamped the bytes alone. What is known about the same bytes still holds.
	for _, key := range slices.Sorted(maps.Keys(f.stamps)) {
		known := f.stamps[key]
		sameBytes := known != nil && known.Hash == stamp.Hash
		if sameBytes && known.Blob != "" && (stamp.Blob == "" || known.Version == stamp.Version) {
			stamp.Blob, stamp.Version, stamp.Whole = known.Blob, known.Version, known.Whole
			maps.Copy(stamp.Symbols, known.Symbols)
			maps.Copy(stamp.Bodies, known.Bodies)
		}
	}
	return stamp
}

// Same reports whether two folds of one note say the same on the same evidence, whatever their counts and times.
func Same(a, b *Note) bool {
	return a != nil && b != nil && SameWords(a, b) &&
		slices.EqualFunc(a.Claims(), b.Claims(), sameEvidence)
}

// SameWords is Same apart from the evidence.
func SameWords(a, b *Note) bool { return a.words() == b.words() }

func (n *Note) words() string {
	bare := *n
	bare.Updated, bare.Head, bare.Edits, bare.AliasesVerifiedAtEdit, bare.Private = "", "", 0, 0, false
	bare.Drift = nil
	bare.Anchors, bare.Facets = slices.Clone(n.Anchors), slices.Clone(n.Facets)
	for i := range bare.Anchors {
		bare.Anchors[i].Hash, bare.Anchors[i].Head = "", ""
	}
	for i := range bare.Facets {
		bare.Facets[i].Head = ""
	}
	return record.Canonical(record.Plain(bare))
}
