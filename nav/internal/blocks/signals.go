package blocks

// Signal is one named reason to rank a block.
type Signal int

const (
	byFile     Signal = iota // its file's score
	byPlace                  // its file's place in the list
	bySource                 // its file is source
	byCrowd                  // the more blocks its file has, the less each gets
	byCode                   // BM25 on its lines of code
	byText                   // BM25 on all its lines, beside the best block of its file
	byTitle                  // how much of the query's first line it holds
	byPhrase                 // it holds words in the query's order
	ByName                   // the share of its name's words that are terms
	byNamed                  // the query spells its name
	byOwner                  // the query spells the name of its type
	ByFrame                  // a stack trace goes through it
	ByLiteral                // it holds a literal of the query
	ByMessage                // it holds the string that made a message of the query
	byCalled                 // the best blocks name it
	bySize                   // the longer it is, the likelier it holds the place
	byType                   // it is a type's own lines, or declares what is defined elsewhere
	byPrivate                // it is private: a report names what is public, and the fault lies behind that
	byComments               // the share of its lines that are no code

	// Only a report has these.
	byBody       // its code holds the words below the first line
	byWritten    // the report has its name, letter for letter
	byHandles    // its name is a verb and a type that the report has, as in visitCall
	byOwnerWords // the share of its type's words that are terms
	byStrings    // the share of its code that is in quotes: a list of options with their help matches any report
	signalCount
)

// The weights are a softmax fit to the questions of docs/ranking.md, rounded. These signals did not help: being named by
// the best tests, calling or lying beside the best functions, and leaving out a title's opening verb.
var signals = [signalCount]struct {
	name          string
	short, report float32 // its weight for a short query, and for a report
}{
	byFile:     {"file", 4.4, 4.4},
	byPlace:    {"place", 0.5, 0.2},
	bySource:   {"source", 3.6, 3.6},
	byCrowd:    {"crowd", 0.45, 0.2},
	byCode:     {"code", 1.9, 1.4},
	byText:     {"text", 1.5, 2.1},
	byTitle:    {"title", 1.4, 0.2},
	byPhrase:   {"phrase", 0.2, 0.5},
	ByName:     {"name", 1.2, 0.9},
	byNamed:    {"named", 0.5, 0.5},
	byOwner:    {"owner", 1.3, 1.5},
	ByFrame:    {"frame", 2.2, 1.8},
	ByLiteral:  {"literal", 0.5, 0.3},
	ByMessage:  {"message", 0.3, 0.3},
	byCalled:   {"called", 0.5, 0.9},
	bySize:     {"size", 0.65, 0.65},
	byType:     {"type", -1.8, -1.8},
	byPrivate:  {"private", 0.2, 1},
	byComments: {"comments", 1.3, -0.5},

	byBody:       {"body", 0, 1.2},
	byWritten:    {"written", 0, 0.7},
	byHandles:    {"handles", 0, 1.8},
	byOwnerWords: {"owner-words", 0, 0.6},
	byStrings:    {"strings", 0, -1.2},
}

func (r *Ranking) weightOf(signal Signal) float32 {
	if r.question.Report {
		return signals[signal].report
	}
	return signals[signal].short
}
