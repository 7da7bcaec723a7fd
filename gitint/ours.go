package gitint

import (
	"path"
	"slices"
	"strings"
)

// IsOurs reports whether coldstart itself writes this file or folder. Such paths stay out of the index and of history.
func IsOurs(file string) bool {
	if file == "coldstart.md" || strings.Contains("/"+file+"/", "/.coldstart/") {
		return true
	}
	if !strings.HasPrefix(file, ".") {
		return false
	}
	// Rules, commands and skills in the folders of the coding clients.
	for part := range strings.SplitSeq(file, "/") {
		switch name, _, _ := strings.Cut(part, "."); name {
		case "capture-notes", "repair-notes", "repair-aliases", "seed-notes":
			return true
		case "coldstart":
			return slices.Contains([]string{".md", ".mdc", ".rules", ".toml"}, path.Ext(part))
		}
	}
	return false
}
