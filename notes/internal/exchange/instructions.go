package exchange

import (
	"path"
	"slices"
	"strings"
)

var (
	instructionNames   = strings.Fields("agents agent claude claude.local gemini qwen conventions copilot-instructions")
	instructionFolders = strings.Fields(".cursor .clinerules .windsurf .roo .kiro .continue .junie")
	// documentFolders hold what is written about the folder above them.
	documentFolders = slices.Concat(instructionFolders, strings.Fields(
		".claude .github adr adrs architecture decisions doc docs documentation memory-bank memory_bank"))

	include = pattern(`^@[\w~./-]+\.\w+$`)
	// pointingWords are all that a file says which only sends its reader to another.
	pointingWords = strings.Fields("a agent agents all and are at file follow for full guidance guidelines in instructions is " +
		"md please project read refer repository root rules see the this to")
)

// isRuleFile reports whether a file is Markdown although its name does not say so.
func isRuleFile(name string) bool {
	return slices.Contains([]string{".cursorrules", ".windsurfrules", ".clinerules"}, path.Base(name))
}

func isWithin(name string, folders ...string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(name)), "/"), func(folder string) bool {
		return slices.Contains(folders, folder)
	})
}

// isInstructions reports whether a coding client reads a document. Such a one applies by its place and its front matter,
// whatever paths it mentions.
func isInstructions(name string) bool {
	lower := strings.ToLower(name)
	byEnding := path.Ext(lower) == ".mdc" || strings.HasSuffix(lower, ".instructions.md")
	return byEnding || isRuleFile(name) || slices.Contains(instructionNames, stem(lower)) ||
		isWithin(name, instructionFolders...) || strings.Contains("/"+lower, "/.claude/rules/")
}

func isMemoryBank(name string) bool { return isWithin(name, "memory-bank", "memory_bank") }

// isPointer reports whether a document only sends its reader to others.
func isPointer(name string, doc document) bool {
	points := false
	for _, b := range doc.blocks {
		if b.level > 0 {
			continue
		}
		for _, word := range pathLike().FindAllString(b.text, -1) {
			word = strings.Trim(word, "*.")
			switch {
			case include().MatchString(word), isInstructions(name) && isDocument(word):
				points = true
			case word != "" && !slices.Contains(pointingWords, strings.ToLower(word)):
				return false
			}
		}
	}
	return points
}

// withoutIncludes drops the lines that make a client read another file, and gives them.
func (d document) withoutIncludes() (lines []block) {
	for _, b := range d.blocks {
		for n, line := range b.lines {
			if at := b.line - 1 + n; include().MatchString(line) && strings.TrimSpace(d.prose[at]) == line {
				d.prose[at], lines = "", append(lines, block{line: at + 1, text: line})
			}
		}
	}
	return lines
}

// ourGuidance is the block that init writes into such files.
var ourGuidance = pattern(`(?ms)^<!-- coldstart:start -->$.*?^<!-- coldstart:end -->$`)
