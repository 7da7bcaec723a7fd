package ops

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// withNamesOnOneLine writes as \n each line break in a file's name, whose rest could otherwise pass for a line of ours.
// The names are taken from the result's fields, so that no rendering has to remember this.
func withNamesOnOneLine(page string, result Result) string {
	broken := map[string]bool{}
	findBrokenNames(reflect.ValueOf(result), false, broken)
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(broken), longestFirst) {
		page = strings.ReplaceAll(page, name, strings.ReplaceAll(name, "\n", `\n`))
	}
	return page
}

// pathFields are the endings of the names of fields that hold paths.
var pathFields = []string{"Path", "Paths", "File", "Files", "Folder", "Via", "Targets", "Matches", "MovedTo", "Candidates"}

func findBrokenNames(value reflect.Value, isPath bool, broken map[string]bool) {
	switch value.Kind() {
	case reflect.String:
		if isPath && strings.Contains(value.String(), "\n") && strings.TrimSpace(value.String()) != "" {
			broken[value.String()] = true
		}
	case reflect.Pointer, reflect.Interface:
		findBrokenNames(value.Elem(), isPath, broken)
	case reflect.Slice:
		for i := range value.Len() {
			findBrokenNames(value.Index(i), isPath, broken)
		}
	case reflect.Struct:
		for _, field := range fieldsOf(value.Type()) {
			findBrokenNames(value.Field(field.index), field.isPath, broken)
		}
	}
}

type resultField struct {
	index  int
	isPath bool
}

// knownFields spares a long list the inspection of its type for each item.
var knownFields sync.Map

// fieldsOf gives the fields that are part of an answer.
func fieldsOf(structure reflect.Type) (fields []resultField) {
	if known, ok := knownFields.Load(structure); ok {
		return known.([]resultField)
	}
	for i := range structure.NumField() {
		field := structure.Field(i)
		isPath := slices.ContainsFunc(pathFields, func(ending string) bool { return strings.HasSuffix(field.Name, ending) })
		if field.IsExported() || field.Anonymous {
			fields = append(fields, resultField{i, isPath})
		}
	}
	knownFields.Store(structure, fields)
	return fields
}
