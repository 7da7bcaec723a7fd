package meaning

import "math"

const (
	// weight is the score of one standard deviation, where a word that one note alone has scores 1.
	weight = 0.35
	// MostLift is about as much as meaning adds to a note's score beyond chance.
	MostLift = 1.5
)

// Nearness says by how many standard deviations each note is nearer to a text than the average note is.
// Unlike a cosine, that means the same with every model.
type Nearness map[string]float64

func nearnessOf(vector []float32, rows []row) Nearness {
	near, count := Nearness{}, float64(len(rows))
	var mean, variance float64
	for _, r := range rows {
		near[r.id] = dot(vector, r.vector)
		mean += near[r.id] / count
	}
	for _, r := range rows {
		variance += (near[r.id] - mean) * (near[r.id] - mean) / count
	}
	const rounding = 1e-12
	if variance < rounding {
		return nil
	}
	for id, cosine := range near {
		near[id] = (cosine - mean) / math.Sqrt(variance)
	}
	return near
}

// AddTo fuses the nearness with the scores of words.
func (n Nearness) AddTo(scores map[string]float64) {
	for id := range n {
		scores[id] += n.lift(id)
	}
}

func (n Nearness) lift(id string) float64 { return weight * max(n[id], 0) }

// Chance is about what the nearest note gets from AddTo when no note has to do with the text.
func (n Nearness) Chance() float64 {
	return weight * 0.85 * math.Sqrt(2*math.Log(float64(max(len(n), 1))))
}

// IsNear reports whether a note stands out enough to match without a shared word. Among few notes none can stand out far.
func (n Nearness) IsNear(id string) bool {
	deviations, known := n[id]
	return known && deviations >= min(2, 0.6*math.Sqrt(float64(len(n)-1)))
}
