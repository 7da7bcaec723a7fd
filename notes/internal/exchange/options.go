package exchange

import (
	"slices"
	"strings"
)

var (
	rejectedHeadings = []string{"rejected", "rejected alternatives", "rejected options",
		"alternatives", "alternatives considered", "considered alternatives"}
	optionHeadings = []string{"considered options", "options considered", "options"}

	chosenOption = pattern(`(?i)chosen option:?[\s*]*(?:["“](.+?)["”](?:\W|$)|'?([^"”'\n,*]+))`)
	argument     = pattern(`(?i)^[*_]*(good|bad|neutral|pros?|cons?)\b`)
	optionWords  = pattern(`[\pL\d]+[+#]*`)
	linkAddress  = pattern(`\]\([^)]*\)`)
)

// options gives the arguments on the chosen option, and the other options, each with what spoke against it.
// A list of all options serves only if the chosen one is found in it.
func options(doc document, decision string) (arguments string, others []string) {
	_, considered := doc.section(optionHeadings...)
	_, weighed := doc.section("pros and cons of the options", "pros and cons")
	weighed = slices.Concat(weighed, considered)
	all := optionsIn(considered)
	if len(all) == 0 {
		all = subheadings(weighed)
	}
	chosen := ""
	if match := chosenOption().FindStringSubmatch(decision); match != nil {
		chosen = match[1] + match[2]
	}
	if i := likest(chosen, all); i >= 0 {
		arguments = strings.Join(argumentsOn(all[i], weighed, "good", "pro", "pros", "neutral", "bad", "con", "cons"), "\n")
		others = slices.Delete(all, i, i+1)
	}
	if _, blocks := doc.section(rejectedHeadings...); blocks != nil {
		others, weighed = optionsIn(blocks), nil
		for i, option := range others {
			others[i] = withReasons(option, textsOf(below(option, blocks)))
		}
	}
	for i, option := range others {
		others[i] = withReasons(option, argumentsOn(option, weighed, "bad", "con", "cons"))
	}
	return arguments, others
}

func withReasons(option string, reasons []string) string {
	if len(reasons) == 0 {
		return option
	}
	for i, reason := range reasons {
		reasons[i] = strings.TrimSuffix(strings.Join(strings.Fields(reason), " "), ".")
	}
	return option + " (" + strings.Join(reasons, ". ") + ")"
}

// argumentsOn gives the items below an option's heading that begin with one of the verdicts.
// Where none has a verdict, the text is taken as a whole, and only for an option that won.
func argumentsOn(option string, blocks []block, verdicts ...string) (arguments []string) {
	headings := subheadings(blocks)
	i := likest(option, headings)
	if i < 0 {
		return nil
	}
	texts := textsOf(below(headings[i], blocks))
	if !slices.ContainsFunc(texts, argument().MatchString) && slices.Contains(verdicts, "good") {
		return texts
	}
	return slices.DeleteFunc(texts, func(text string) bool {
		return !slices.Contains(verdicts, strings.ToLower(submatch(argument().FindStringSubmatch(text))))
	})
}

// below gives the blocks under the first heading with a text.
func below(heading string, blocks []block) []block {
	i := slices.IndexFunc(blocks, func(b block) bool { return b.level > 0 && b.text == heading })
	if i < 0 {
		return nil
	}
	return blocksUnder(blocks[i:])
}

// textsOf gives the statements among blocks. A label such as "Cons:" goes before each of the items that follow it.
func textsOf(blocks []block) (texts []string) {
	verdict := ""
	for _, b := range withNestedItems(blocks) {
		switch {
		case argument().MatchString(b.name()) && !strings.Contains(b.name(), " "):
			verdict = strings.Trim(b.text, "*_: ") + ": "
		case b.level > 0:
			verdict = ""
		default:
			texts = append(texts, verdict+b.text)
		}
	}
	return texts
}

// subheadings gives the headings of the first one's level, or above it.
func subheadings(blocks []block) (headings []string) {
	level := 0
	for _, b := range blocks {
		if b.level > 0 && (level == 0 || b.level <= level) {
			headings, level = append(headings, b.text), b.level
		}
	}
	return headings
}

// optionsIn takes a section's subheadings, or else its items, or else its paragraphs.
func optionsIn(blocks []block) []string {
	if headings := subheadings(blocks); len(headings) > 0 {
		return headings
	}
	items := slices.DeleteFunc(slices.Clone(blocks), func(b block) bool { return !b.item })
	if len(items) > 0 {
		return textsOf(items)
	}
	return textsOf(blocks)
}

// likest finds the one option that has a name's words, or only words of it, and the fewest others. It is -1 in doubt.
func likest(name string, options []string) int {
	wordsOf := func(text string) []string {
		return optionWords().FindAllString(strings.ToLower(linkAddress().ReplaceAllString(text, " ")), -1)
	}
	lacking := func(these, in []string) int {
		return len(slices.DeleteFunc(slices.Clone(these), func(word string) bool { return slices.Contains(in, word) }))
	}
	best, fewest, tied := -1, 0, false
	for i, option := range options {
		a, b := wordsOf(name), wordsOf(option)
		if len(a) == 0 || len(b) == 0 || min(lacking(a, b), lacking(b, a)) > 0 {
			continue
		}
		switch others := lacking(a, b) + lacking(b, a); {
		case best < 0 || others < fewest:
			best, fewest, tied = i, others, false
		case others == fewest && option != options[best]:
			tied = true
		}
	}
	if tied {
		return -1
	}
	return best
}
