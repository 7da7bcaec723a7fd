package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"coldstart/fixtures/testrepo"
)

// manual gives the text of each page by its path.
func manual(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"../../*.md", "../../docs/*.md"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages[path] = string(text)
		}
	}
	if pages["../../README.md"] == "" {
		t.Fatal("no README.md")
	}
	return pages
}

func sampleRepo(t *testing.T) *testrepo.Repo {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/sample.txtar")
	if err != nil {
		t.Fatal(err)
	}
	repo := testrepo.New(t)
	for _, file := range archive.Files {
		repo.Write(file.Name, string(file.Data))
	}
	repo.Commit("Begin the shop")
	return repo
}

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	prompt       = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n`)
)

// The console blocks of a page run one after another in the sample repository. In what they show, … stands for any text.
func TestConsoleExamplesPrintWhatTheyShow(t *testing.T) {
	for path, page := range manual(t) {
		blocks := consoleBlock.FindAllStringSubmatch(page, -1)
		if len(blocks) == 0 {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			repo := sampleRepo(t)
			for _, block := range blocks {
				shown := prompt.Split(block[1], -1)[1:]
				for i, command := range prompt.FindAllStringSubmatch(block[1], -1) {
					want := strings.TrimSpace(shown[i])
					got, err := repo.Try("sh", "-c", command[1])
					matches := regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + `$`).MatchString(got)
					if !matches || want == "" && err != nil {
						t.Errorf("$ %s\n%s\n(%v); the page shows\n%s", command[1], got, err, want)
					}
				}
			}
		})
	}
}

var (
	commandLine = regexp.MustCompile("(?m)(?:^|`|\\$ |\\| )coldstart ((?:kb |plan )?[a-z][a-z-]*)([^`\n#|]*)")
	longFlag    = regexp.MustCompile(`[ \[](--[a-z][a-z-]+)`)
	fenced      = regexp.MustCompile("(?s)```(?:sh|console)\n.*?```|`coldstart [^`\n]*`")
)

func TestCommandsAndFlagsInTheManualExist(t *testing.T) {
	repo, helps := testrepo.New(t), map[string]string{"hook": ""} // hook takes any arguments
	for path, page := range manual(t) {
		for _, line := range commandLine.FindAllStringSubmatch(strings.Join(fenced.FindAllString(page, -1), "\n"), -1) {
			help, known := helps[line[1]]
			if !known {
				help, _ = repo.Try("coldstart", append(strings.Fields(line[1]), "--help")...)
				if helps[line[1]] = help; !strings.Contains(help, "--help") {
					t.Errorf("%s: coldstart %s: %s", path, line[1], help)
				}
			}
			for _, flag := range longFlag.FindAllStringSubmatch(line[2], -1) {
				if help != "" && !strings.Contains(help, flag[1]) {
					t.Errorf("%s: coldstart %s has no %s", path, line[1], flag[1])
				}
			}
		}
	}
}

var localLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)

var (
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// anchorsOf names a page's headings as forges do.
func anchorsOf(page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for path, page := range pages {
		for _, link := range localLink.FindAllStringSubmatch(page, -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(link[1], filepath.Base(path)))
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if link[2] != "" && !slices.Contains(anchorsOf(pages[target]), link[2]) {
				t.Errorf("%s: %s has no heading #%s", path, target, link[2])
			}
		}
	}
}
