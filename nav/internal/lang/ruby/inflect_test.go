package ruby

import "testing"

func TestInflection(t *testing.T) {
	for one, many := range map[string]string{
		"story": "stories", "day": "days", "person": "people", "sales_person": "sales_people", "status": "statuses",
		"address": "addresses",
		"box":     "boxes", "batch": "batches", "movie": "movies", "news": "news", "man": "men", "shelf": "shelves",
		"response": "responses",
	} {
		if got := singular(many); got != one {
			t.Errorf("singular(%q) = %q, want %q", many, got, one)
		}
		if got := plural(one); got != many {
			t.Errorf("plural(%q) = %q, want %q", one, got, many)
		}
	}
}
