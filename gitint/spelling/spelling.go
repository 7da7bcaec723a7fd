// Package spelling is the one rule for "did you mean".
package spelling

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// shortestPart is the length from which a name that is part of another is worth suggesting.
const shortestPart = 4

// Nearest gives the names that typed may be a slip for, nearest first, and at most that many. Case does not count,
// and a name such as Cart.total also answers to its last part. Names that are equally near keep their order.
func Nearest(typed string, names []string, most int) []string {
	return nearest(typed, names, most, func(name string) (string, string) {
		return name, name[strings.LastIndexByte(name, '.')+1:]
	})
}

// NearestBy is Nearest for items that are known by a key alone, as a path is by its base name.
func NearestBy(typed string, items []string, most int, key func(item string) string) []string {
	return nearest(typed, items, most, func(item string) (string, string) { return key(item), "" })
}

func nearest(typed string, items []string, most int, names func(item string) (whole, short string)) (near []string) {
	typed = strings.ToLower(typed)
	allowed := max(1, (len(typed)+1)/3)
	distances := map[string]int{}
	for _, item := range items {
		if _, seen := distances[item]; seen {
			continue
		}
		whole, short := names(item)
		whole, short = strings.ToLower(whole), strings.ToLower(short)
		distance := distanceUpTo(allowed+1, typed, whole)
		if short != "" && short != whole {
			distance = min(distance, distanceUpTo(allowed+1, typed, short))
		}
		if distance <= allowed || isPartOf(typed, whole) || isPartOf(whole, typed) {
			near = append(near, item)
			distances[item] = distance
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return distances[a] - distances[b] })
	return near[:min(len(near), most)]
}

func isPartOf(part, name string) bool {
	return len(part) >= shortestPart && strings.Contains(name, part)
}

// distanceUpTo counts the edits from a to b, up to a limit.
func distanceUpTo(limit int, a, b string) int {
	switch {
	case max(len(a)-len(b), len(b)-len(a)) >= limit:
		return limit
	case differByASwap(a, b):
		return 1
	}
	return min(limit, levenshtein.ComputeDistance(a, b))
}

// differByASwap knows the commonest slip, as in "fnid", which Levenshtein's distance counts as two.
func differByASwap(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
