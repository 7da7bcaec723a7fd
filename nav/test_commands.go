package nav

import (
	"path"
	"slices"
	"strings"

	"coldstart/nav/internal/class"
	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang"
)

// TestCommand runs some test files.
type TestCommand struct {
	Folder string // where to run it; "." is the root
	Words  []string
}

// testRun is a command for one test. Those of the same folder and start are joined.
type testRun struct {
	folder string
	start  string   // words that need no quoting
	test   []string // the words that select the test
}

// TestCommands gives the commands that run the first few of some tests, where the repository shows how they are run.
func (x *Index) TestCommands(tests []Dependent) (commands []TestCommand) {
	var runs []testRun
	for _, test := range tests[:min(len(tests), bestTests)] {
		run := x.testRun(test.Path)
		if run.start == "" {
			continue
		}
		at := slices.IndexFunc(runs, func(other testRun) bool { return other.folder == run.folder && other.start == run.start })
		if at < 0 {
			runs = append(runs, run)
		} else if !slices.Contains(runs[at].test, run.test[len(run.test)-1]) {
			runs[at].test = append(runs[at].test, run.test...)
		}
	}
	for _, run := range runs {
		if strings.HasSuffix(run.start, " -Dtest=") { // Maven takes one list
			run.start, run.test = strings.TrimSuffix(run.start, " -Dtest="), []string{"-Dtest=" + strings.Join(run.test, ",")}
		}
		commands = append(commands, TestCommand{run.folder, append(strings.Fields(run.start), run.test...)})
	}
	return commands
}

func (x *Index) testRun(test string) testRun {
	isNamedSo := class.Subject(path.Base(test)) != ""
	switch language := lang.NameOf(test); {
	case language == "rust":
		return x.cargoRun(test)
	case !isNamedSo:
	case language == "go":
		if module, ok := x.folderWith(test, "", "go.mod"); ok {
			return testRun{module, "go test", []string{strings.TrimSuffix("./"+below(module, path.Dir(test)+"/"), "/")}}
		}
	case language == "python":
		return x.pytestRun(test)
	case language == "ruby" && strings.HasSuffix(test, "_spec.rb"):
		if bundle, ok := x.folderWith(test, "", "Gemfile"); ok {
			return testRun{bundle, "bundle exec rspec", pathWord(bundle, test)}
		}
		return testRun{".", "rspec", pathWord(".", test)}
	case slices.Contains([]string{"java", "kotlin", "scala", "groovy"}, language):
		return x.jvmRun(test)
	case slices.Contains([]string{"javascript", "typescript", "tsx"}, language):
		return x.nodeRun(test)
	}
	return testRun{}
}

func (x *Index) pytestRun(test string) testRun {
	_, hasOwnFile := x.folderWith(test, "", "pytest.ini", "conftest.py")
	_, isConfigured := x.folderWith(test, "pytest", "pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt")
	isImported := slices.ContainsFunc(x.version(test).Imports, func(m facts.Import) bool { return m.Spec == "pytest" })
	if !hasOwnFile && !isConfigured && !isImported {
		return testRun{}
	}
	return testRun{".", "pytest", pathWord(".", test)}
}

func (x *Index) nodeRun(test string) testRun {
	ownRunners := []string{"@playwright/test", "node:test", "bun:test"}
	if slices.ContainsFunc(x.version(test).Imports, func(m facts.Import) bool { return slices.Contains(ownRunners, m.Spec) }) {
		return testRun{}
	}
	vitest, hasVitest := x.folderWith(test, `"vitest"`, "package.json")
	jest, hasJest := x.folderWith(test, `"jest"`, "package.json")
	switch {
	case hasJest && (!hasVitest || len(jest) > len(vitest)):
		return testRun{jest, "npx jest --runTestsByPath", pathWord(jest, test)}
	case hasVitest:
		return testRun{vitest, "npx vitest run", pathWord(vitest, test)}
	}
	return testRun{}
}

// cargoRun runs a file of a crate's tests folder as a target, and one of its source by the path of its module.
func (x *Index) cargoRun(test string) testRun {
	crate, ok := x.folderWith(test, "", "Cargo.toml")
	folder, rest, _ := strings.Cut(strings.TrimSuffix(below(crate, test), ".rs"), "/")
	switch target := strings.TrimSuffix(rest, "/main"); {
	case ok && folder == "tests" && !strings.Contains(target, "/"):
		return testRun{crate, "cargo test", []string{"--test", target}}
	case ok && folder == "src":
		return testRun{crate, "cargo test --", []string{strings.ReplaceAll(strings.TrimSuffix(rest, "/mod"), "/", "::")}}
	}
	return testRun{}
}

func (x *Index) jvmRun(test string) testRun {
	module, _, ok := strings.Cut("/"+test, "/src/test/")
	if !ok {
		return testRun{}
	}
	module = path.Clean("." + module)
	name := strings.TrimSuffix(path.Base(test), path.Ext(test))
	if _, ok := x.indexed(path.Join(module, "pom.xml")); ok {
		_, hasParent := x.indexed("pom.xml")
		if module == "." || !hasParent || strings.Contains(module, " ") {
			return testRun{module, "mvn test -Dtest=", []string{name}}
		}
		// The modules that it needs are built too, and have no test of that name.
		return testRun{".", "mvn test -am -pl " + module + " -Dsurefire.failIfNoSpecifiedTests=false -Dtest=", []string{name}}
	}
	selection := []string{"--tests", facts.Join(x.version(test).Package, name)}
	if root, ok := x.folderWith(test, "", "gradlew"); ok && !strings.Contains(module, " ") {
		if root == module {
			return testRun{root, "./gradlew :test", selection}
		}
		return testRun{root, "./gradlew -p " + below(root, module) + " test", selection}
	}
	if _, ok := x.folderWith(test, "", "build.gradle", "build.gradle.kts"); ok {
		return testRun{module, "gradle test", selection}
	}
	return testRun{}
}

// folderWith gives the nearest folder above a file that has one of some files, holding a text.
func (x *Index) folderWith(file, text string, names ...string) (string, bool) {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		for _, name := range names {
			found := x.version(path.Join(folder, name))
			if found.exists() && (text == "" || strings.Contains(found.text(), text)) {
				return folder, true
			}
		}
		if folder == "." {
			return "", false
		}
	}
}

func below(folder, file string) string { return strings.TrimPrefix(file, folder+"/") }

// pathWord names a file from a folder, so that it cannot be taken for a flag.
func pathWord(folder, file string) []string {
	word := below(folder, file)
	if strings.HasPrefix(word, "-") {
		word = "./" + word
	}
	return []string{word}
}
