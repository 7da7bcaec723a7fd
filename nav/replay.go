package nav

import (
	"regexp"
	"slices"
	"strings"

	"coldstart/gitint"
	"coldstart/gitint/commits"
	"coldstart/nav/internal/class"
	"coldstart/nav/internal/rank"
	"coldstart/nav/internal/store"
)

const (
	// A commit makes a fair question if it changed at most this many source files, and its subject has this many words.
	mostWanted  = 5
	fewestWords = 3
	replayDepth = 10
	// replayRows is how many files are ranked to get ten source files.
	replayRows = 40
)

// Replayed is a commit asked as a question. Each ranking has the first ten source files.
type Replayed struct {
	Commit   string   `json:"commit"`
	Question string   `json:"question"`
	Wanted   []string `json:"wanted"`
	Found    []string `json:"found"`
	ByBM25   []string `json:"-"`
	ByGrep   []string `json:"-"`
	// Answer is all that Find gave, and Edited the lines that the commit then changed in each wanted file.
	Answer *Found                     `json:"-"`
	Edited map[string][]commits.Lines `json:"-"`
}

// Replay asks the subjects of the latest commits, at most that many, each of its parent's files and history.
// The right answer is the source files that the commit changed. Progress counts commits.
func Replay(repo *gitint.Repo, options Options, most int) (replayed []Replayed, err error) {
	questions, err := recentQuestions(repo, most)
	if err != nil || len(questions) == 0 {
		return nil, err
	}
	progress := options.Progress
	if progress == nil {
		progress = func(int, int) {}
	}
	defer progress(len(questions), len(questions))
	err = withStore(repo, options, func(s *store.Store) error {
		files, err := s.Current()
		if err != nil {
			return err
		}
		replayed, s.Progress = nil, nil
		at := ""
		// Oldest first, so that each history extends the one before.
		for _, question := range slices.Backward(questions) {
			progress(len(replayed), len(questions))
			parent, changed, err := stepBack(repo, files, at, question.Commit)
			if err != nil {
				return err
			}
			var release func()
			files, release, err = s.At(parent, files, changed)
			if err != nil {
				return err
			}
			at = parent
			err = (&Index{store: s, files: files}).ask(&question, parent)
			release()
			if err != nil {
				return err
			}
			if len(question.Wanted) > 0 {
				replayed = append(replayed, question)
			}
		}
		return nil
	})
	slices.Reverse(replayed)
	return replayed, err
}

// stepBack gives a commit's parent, and the paths at which it may differ from a snapshot of another commit or of the work tree.
func stepBack(repo *gitint.Repo, files *store.Snapshot, at, commit string) (parent string, changed []string, err error) {
	parent, err = repo.Parent(commit)
	if err != nil {
		return "", nil, err
	}
	if at == "" {
		for file := range files.Len() {
			changed = append(changed, files.Path(file))
		}
		return parent, changed, nil
	}
	changed, err = repo.ChangedBetween(at, parent)
	return parent, changed, err
}

// ask answers a question from the index of its commit's parent, and keeps of the wanted files those that could be found there.
func (x *Index) ask(question *Replayed, parent string) (err error) {
	isSource := func(file int) bool {
		return x.files.Rows()[file].Skip == store.Indexed && x.files.Class(file) == class.Source
	}
	firstPaths := func(ranked []int) (first []string) {
		for _, file := range ranked[:min(len(ranked), replayDepth)] {
			first = append(first, x.path(file))
		}
		return first
	}
	question.Wanted = slices.DeleteFunc(question.Wanted, func(path string) bool {
		file, ok := x.files.Lookup(path)
		return !ok || !isSource(file)
	})
	question.Edited = map[string][]commits.Lines{}
	for _, path := range question.Wanted {
		question.Edited[path], err = commits.Replaced(x.store.Repo, parent, question.Commit, path)
		if err != nil {
			return err
		}
	}
	question.Answer, err = x.Find(Query{Text: question.Question, Limit: replayRows})
	if err != nil {
		return err
	}
	question.Found = []string{}
	for _, match := range question.Answer.Ranked {
		if match.Class == "" && len(question.Found) < replayDepth {
			question.Found = append(question.Found, match.Path)
		}
	}
	query := rank.Parse(question.Question)
	query.Complete(x.files)
	question.ByBM25 = firstPaths(rank.PlainBM25(x.files, &query, isSource))
	question.ByGrep = firstPaths(rank.GrepCount(x.files, &query, isSource))
	return nil
}

// recentQuestions gives the latest commits that make fair questions, newest first.
func recentQuestions(repo *gitint.Repo, most int) ([]Replayed, error) {
	head, err := repo.Head()
	if err != nil || head == "" {
		return nil, err
	}
	ids, err := commits.Recent(repo, head, 20*most)
	if err != nil {
		return nil, err
	}
	// A scope such as "fix(cache):" often spells out the folder, which would give the answer away.
	noise := regexp.MustCompile(`^[\w/(),.!@ -]{1,40}:\s+|\((\w+ )?#[^)]*\)|#\d+`)
	chore := regexp.MustCompile(`(?i)^(chore|docs?|ci|style|deps|build|release[rd]?|revert|bump|merge)\b|\btypos?\b`)
	var questions []Replayed
	for batch := range slices.Chunk(ids, 200) {
		read, err := commits.Read(repo, batch)
		if err != nil {
			return nil, err
		}
		for _, commit := range read {
			wanted := editedSource(commit)
			if len(wanted) == 0 || len(wanted) > mostWanted || chore.MatchString(commit.Subject) {
				continue
			}
			text := strings.TrimSpace(noise.ReplaceAllString(commit.Subject, ""))
			if len(rank.Parse(text).Words) < fewestWords {
				continue
			}
			questions = append(questions, Replayed{Commit: commit.ID, Question: text, Wanted: wanted})
			if len(questions) == most {
				return questions, nil
			}
		}
	}
	return questions, nil
}

// editedSource gives the source files of a commit as its parent knew them. A new file cannot be found beforehand.
func editedSource(commit commits.Commit) (paths []string) {
	for _, change := range commit.Changes {
		path := change.Path
		if change.From != "" {
			path = change.From
		}
		if !change.Added && !gitint.IsOurs(path) && class.OfPath(path) == class.Source {
			paths = append(paths, path)
		}
	}
	return paths
}
