package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"coldstart/gitint"
	"coldstart/gitint/globs"
)

// Parse reads the text of a policy file. A rule with a mistake is left out, and the others stand.
func Parse(text []byte) *Policy {
	text = gitint.Text(text)
	var faults []string
	for rest := text; ; {
		p, faultyLine := parseYAML(rest)
		if faultyLine > 0 && len(faults) < mostSalvaged {
			faults = append(faults, p.Mistakes[len(p.Mistakes)-1])
			rest = withoutPassage(rest, faultyLine)
			continue
		}
		p.Mistakes = append(faults, p.Mistakes...)
		if len(p.Mistakes) > 0 && asksToBlock(text) {
			p.Gate = Block
		}
		return p
	}
}

// parseYAML stops at the first line that is not YAML, and gives its number. Its mistake is then the last.
func parseYAML(text []byte) (_ *Policy, faultyLine int) {
	p := &Policy{Gate: Advise, lineOfID: map[string]int{}}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return p, 0
		} else if err != nil {
			return p, p.syntaxMistake(err, text)
		}
		p.readSettings(document.Content[0])
	}
}

func (p *Policy) mistake(line int, format string, args ...any) {
	p.Mistakes = append(p.Mistakes, fmt.Sprintf("%s:%d: %s", File, line, fmt.Sprintf(format, args...)))
}

// syntaxMistake names the first line at which the text stops being YAML in the way that err says. The library's own
// line is often that of the enclosing block, and is absent for some faults.
func (p *Policy) syntaxMistake(err error, text []byte) (line int) {
	position := regexp.MustCompile(`^yaml: (line \d+: )?`)
	cause := position.ReplaceAllString(err.Error(), "")
	lines := slices.Collect(bytes.Lines(text))
	at := sort.Search(len(lines)-1, func(i int) bool {
		sooner := yaml.Unmarshal(bytes.Join(lines[:i+1], nil), new(yaml.Node))
		return sooner != nil && sooner.Error() == err.Error()
	})
	number, culprit := at+1, string(lines[at])
	switch {
	case strings.Contains(culprit, "\t"):
		cause += "; indent with spaces, not tabs"
	case regexp.MustCompile(`[:,\[-]\s*\*`).MatchString(culprit):
		cause += "; put a pattern that begins with * in quotes"
	case strings.Count(culprit, ": ") > 1:
		cause += "; put a text that holds a colon in quotes"
	}
	p.mistake(number, "not YAML: %s", cause)
	return number
}

// fields yields the known keys of a mapping with their values, and reports the others.
func (p *Policy) fields(mapping *yaml.Node, known ...string) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		keys := strings.Join(known, ", ")
		mapping = resolved(mapping)
		if mapping.Kind != yaml.MappingNode {
			p.mistake(mapping.Line, "expected the keys %s", keys)
			return
		}
		seen := map[string]bool{}
		for pair := range slices.Chunk(mapping.Content, 2) {
			switch key := pair[0]; {
			case !slices.Contains(known, key.Value):
				p.mistake(key.Line, "unknown key %q; the keys here are %s", key.Value, keys)
			case seen[key.Value]:
				p.mistake(key.Line, "%s is given twice", key.Value)
			default:
				seen[key.Value] = true
				if !yield(key.Value, resolved(pair[1])) {
					return
				}
			}
		}
	}
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isEmpty(node *yaml.Node) bool { return node.Tag == "!!null" && node.Value == "" }

func (p *Policy) readSettings(top *yaml.Node) {
	if isEmpty(top) {
		return
	}
	for key, value := range p.fields(top, "rules", "gate", "version") {
		switch gate := strings.ToLower(value.Value); {
		case key == "gate" && (gate == Advise || gate == Block):
			p.Gate = gate
		case key == "gate":
			p.mistake(value.Line, "gate is %s or %s, not %q", Advise, Block, value.Value)
		case key == "rules" && value.Kind == yaml.SequenceNode:
			for _, item := range value.Content {
				p.readRule(item)
				if p.patterns+len(p.Mistakes) > mostPatterns {
					p.mistake(item.Line, "there are over %d patterns; the rest is not read", mostPatterns)
					return
				}
			}
		case key == "rules" && !isEmpty(value):
			p.mistake(value.Line, `rules is a list: begin each rule with "- id:"`)
		}
	}
}

func (p *Policy) readRule(item *yaml.Node) {
	rule, before := Rule{Weight: defaultWeight, Line: item.Line}, len(p.Mistakes)
	for key, value := range p.fields(item, "id", "pattern", "message", "weight") {
		switch key {
		case "id":
			rule.ID = p.text(key, value)
		case "message":
			rule.Message = p.text(key, value)
		case "weight":
			rule.Weight = p.weight(value)
		case "pattern":
			p.readPatterns(&rule, value)
		}
	}
	switch {
	case len(p.Mistakes) > before:
	case rule.ID == "":
		p.mistake(rule.Line, "the rule has no id")
	case len(rule.Patterns) == 0:
		p.mistake(rule.Line, "the rule %s has no pattern", rule.ID)
	case rule.Message == "":
		p.mistake(rule.Line, "the rule %s has no message", rule.ID)
	case p.lineOfID[rule.ID] > 0:
		p.mistake(rule.Line, "the id %s is taken by the rule on line %d", rule.ID, p.lineOfID[rule.ID])
	default:
		p.Rules, p.lineOfID[rule.ID] = append(p.Rules, rule), rule.Line
	}
}

// text gives a value as it was written, so that 007, 1.10 and no stay what they are.
func (p *Policy) text(key string, value *yaml.Node) string {
	if value.Kind != yaml.ScalarNode || value.Style&yaml.TaggedStyle != 0 {
		p.mistake(value.Line, "%s must be text; put it in quotes", key)
	}
	return strings.TrimSpace(value.Value)
}

func (p *Policy) weight(value *yaml.Node) float64 {
	if isEmpty(value) {
		return defaultWeight
	}
	weight, err := strconv.ParseFloat(value.Value, 64)
	if err != nil || !(0 <= weight && weight <= mostWeight) {
		p.mistake(value.Line, "weight is a number from 0 to %d, not %q", mostWeight, value.Value)
	}
	return weight
}

func (p *Policy) readPatterns(rule *Rule, value *yaml.Node) {
	items := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		items = value.Content
	}
	p.patterns += len(items)
	for _, item := range items {
		if pattern := p.text("pattern", resolved(item)); pattern != "" {
			rule.Patterns = append(rule.Patterns, pattern)
		}
	}
	var err error
	rule.filter, err = globs.New(rule.Patterns...)
	if err != nil {
		p.mistake(value.Line, "%v", err)
	}
}
