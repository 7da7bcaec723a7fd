// Package lists has the few operations on slices that the standard library lacks.
package lists

// Distinct gives each item once, in the order of its first place.
func Distinct(items []string) []string {
	seen, kept := map[string]bool{}, []string{}
	for _, item := range items {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}

// Filter gives the items that pass a test.
func Filter[T any](items []T, passes func(T) bool) (kept []T) {
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Map converts each item.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
