package exchange

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"coldstart/notes/internal/fold"
	"coldstart/notes/internal/record"
)

const tagNames = `owns|reads[\s_-]+from|writes[\s_-]+to|invariants?|flows?|tensions?|decided|decisions?`

var (
	tagged      = pattern("(?is)^[*_`]*(" + tagNames + ")[*_`]*\\s*[:：](?:[*_`]+(?:\\s|$)|\\*\\*)?(.*)")
	reasonLine  = pattern(`(?is)^[*_]*(?:rationale|reason|because|why)[*_]*:[*_]*(.*\S)`)
	everydayTag = pattern(`(?i)^(?:flow|decision)`)
	tagHeading  = pattern(`^(?:` + tagNames + `)$`)
)

// tagMeanings gives, by a tag's first four letters, the list of a subsystem or the kind of note that it stands for.
var tagMeanings = map[string]string{"owns": "owns", "read": "readsFrom", "writ": "writesTo",
	"inva": fold.Invariant, "flow": record.Flow, "tens": fold.Tension, "deci": fold.Decision}

var memorySections = map[string]string{"collaboration": fold.Collaboration, "mental model": fold.Thread, "landmarks": fold.Landmark}

func isTagged(line string) bool { return tagged().MatchString(line) }

func meaningOf(tag string) string { return tagMeanings[strings.ToLower(tag)[:4]] }

// isKnowledge tells a file of tagged lines or memory sections from a text in which "Flow:" or "Collaboration" is just a word.
func isKnowledge(name string, doc document) bool {
	const leastShare = 5 // one in five
	var statements, everyday, headings, sections int
	for _, b := range doc.blocks {
		tag := submatch(tagged().FindStringSubmatch(b.text))
		switch {
		case tag != "" && (tag == strings.ToUpper(tag) || !everydayTag().MatchString(tag)):
			return true
		case tag != "":
			everyday++
		case b.level > 0 && memorySections[b.name()] != "":
			sections++
		case b.level == 2:
			headings++
		}
		statements++
	}
	isMemory := sections > 0 && (sections >= min(headings, 2) || strings.Contains(strings.ToLower(stem(name)), "memory"))
	isLog := strings.Contains(strings.ToLower(stem(name)), "decision")
	return isMemory || everyday > 0 && (isLog || everyday*leastShare >= statements)
}

// A topic is what the blocks below a heading are about.
type topic struct {
	level  int
	title  string
	places []string
	// meaning is that of the blocks with no tag of their own.
	meaning string
}

// knowledge reads tagged lines, and the sections of a memory file.
type knowledge struct {
	*reader
	topics     []topic
	subsystems map[string]record.Object
	// decision is the note just read, if it is one and so may be given a reason.
	decision record.Object
}

func (r *reader) readKnowledge(doc document) {
	whole := topic{title: cmp.Or(doc.value("title", "name"), stem(r.source)), places: r.tree.declared(doc, r.source)}
	if len(whole.places) == 0 {
		whole.places = r.subjectOfFile()
	}
	k := knowledge{r, []topic{whole}, map[string]record.Object{}, nil}
	var listTag block // a tag that stands alone above its items
	for _, b := range withNestedItems(doc.blocks) {
		tag := tagged().FindStringSubmatch(b.text)
		outsideList := !b.item || listTag.item && b.indent <= listTag.indent
		standsApart := tag != nil || b.level > 0 || b.line > listTag.line+1
		if outsideList && standsApart {
			listTag = block{}
		}
		switch {
		case tag != nil && strings.Trim(tag[2], "* \t") != "":
			k.note(b.line, meaningOf(tag[1]), tag[2])
		case b.level > 0:
			k.decision = nil
			k.enter(b)
		case k.decision != nil && reasonLine().MatchString(b.text):
			k.decision["reason"] = strings.TrimSpace(submatch(reasonLine().FindStringSubmatch(b.text)))
		case tag != nil:
			listTag = b
			listTag.text = meaningOf(tag[1])
		case cmp.Or(listTag.text, k.topic().meaning) != "":
			k.note(b.line, cmp.Or(listTag.text, k.topic().meaning), b.text)
		default:
			r.skip(b.line, "no tag", b.text)
		}
	}
}

// withNestedItems makes the untagged items below a statement part of it.
func withNestedItems(blocks []block) (joined []block) {
	for _, b := range blocks {
		last := len(joined) - 1
		nested := last >= 0 && b.item && joined[last].item && b.indent > joined[last].indent
		if nested && !isTagged(b.text) {
			if tag := tagged().FindStringSubmatch(joined[last].text); tag == nil || strings.Trim(tag[2], "* \t") != "" {
				joined[last].text += "\n- " + b.text
				continue
			}
		}
		joined = append(joined, b)
	}
	return joined
}

// subjectOfFile is the folder that a knowledge file lies in, or that its own path or name spells.
func (r *reader) subjectOfFile() []string {
	name := stem(r.source)
	generalNames := []string{"knowledge", ".knowledge", "readme", "agents", "claude", "notes"}
	if slices.Contains(generalNames, strings.ToLower(name)) && r.tree.isFolder[path.Dir(r.source)] {
		return []string{path.Dir(r.source)}
	}
	spellings := []string{strings.NewReplacer("--", "/", "__", "/", "-", "/").Replace(name)}
	for parts := strings.Split(path.Join(path.Dir(r.source), name), "/"); len(parts) > 0; parts = parts[1:] {
		spellings = slices.Insert(spellings, len(spellings)-1, strings.Join(parts, "/"))
	}
	for _, spelling := range spellings {
		if place := r.tree.find(spelling); place != "" && !isAboutItsFolder(r.source) {
			return []string{place}
		}
	}
	return nil
}

func (k *knowledge) topic() topic { return k.topics[len(k.topics)-1] }

func (k *knowledge) enter(title block) {
	k.topics = slices.DeleteFunc(k.topics, func(t topic) bool { return t.level >= title.level })
	next := k.topic()
	next.level = title.level
	switch name := title.name(); {
	case memorySections[name] != "":
		next.meaning, next.places = memorySections[name], nil
	case tagHeading().MatchString(name):
		next.meaning = meaningOf(name)
	case next.meaning == "":
		next.title = strings.Trim(title.text, "`*")
		if places := k.tree.named(title.text, next.places...); len(places) > 0 {
			next.places = places
		} else if folder := k.tree.find(strings.ToLower(next.title), next.places...); k.tree.isFolder[folder] {
			next.places = []string{folder}
		}
	}
	k.topics = append(k.topics, next)
}

func (k *knowledge) note(line int, meaning, text string) {
	text = strings.TrimSpace(text)
	if strings.Count(text, "**") == 1 {
		text = strings.TrimSuffix(text, "**") // The whole line was bold.
	}
	topic := k.topic()
	named := k.tree.named(text, append(slices.Clone(topic.places), path.Dir(k.source))...)
	spec := lesson(meaning, titleOf(text), text)
	k.decision = nil
	switch meaning {
	case fold.Decision:
		k.decision = spec
	case "owns", "readsFrom", "writesTo":
		spec = k.subsystem(line)
		appendTo(spec, meaning, text)
		// A folder that the subsystem only uses is not one that its note covers.
		onlyUsed := func(p string) bool { return !k.tree.isFile(p) && (meaning != "owns" || len(topic.places) > 0) }
		k.tree.attach(spec, slices.DeleteFunc(named, onlyUsed)...)
		return
	case record.Flow:
		spec = record.Object{"type": record.Flow, "title": titleOf(text), "summary": text}
	}
	k.tree.attach(spec, append(named, topic.places...)...)
	k.add(line, spec, meaning, strings.Join(strings.Fields(text), " "), strings.Join(topic.places, " "))
}

// subsystem gives the one note for the topic's OWNS, READS FROM and WRITES TO.
func (k *knowledge) subsystem(line int) record.Object {
	title := cmp.Or(strings.Join(k.topic().places, ", "), k.topic().title)
	if k.subsystems[title] == nil {
		spec := record.Object{"type": record.Lesson, "kind": fold.Subsystem, "title": title}
		k.tree.attach(spec, k.topic().places...)
		k.add(line, spec, fold.Subsystem, title, path.Base(k.source))
		k.subsystems[title] = spec
	}
	return k.subsystems[title]
}
