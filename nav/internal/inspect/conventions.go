package main

import (
	"fmt"
	"maps"
	"slices"

	"coldstart/nav/internal/lang"
	"coldstart/nav/internal/resolve"
)

// conventions counts the marks that lead to a file. One that does not may well name something outside the repository.
func conventions(r *resolve.Resolver) {
	marks, linked := map[string]int{}, map[string]int{}
	for file := range r.Len() {
		f := r.Facts(file)
		for _, m := range f.Marks {
			for _, c := range lang.Named(f.Language).Conventions {
				if c.Mark != m.Kind {
					continue
				}
				kind := f.Language + " " + m.Kind
				marks[kind]++
				if len(c.Targets(r, file, &m)) > 0 {
					linked[kind]++
				} else {
					fmt.Printf("unlinked %s %s:%d %s %q\n", m.Kind, r.Path(file), m.Line, m.Value, m.Args)
				}
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(marks)) {
		fmt.Printf("%s: %d of %d marks lead to a file\n", kind, linked[kind], marks[kind])
	}
}
