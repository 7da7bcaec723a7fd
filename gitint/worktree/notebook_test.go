package worktree_test

import (
	"strings"
	"testing"

	"coldstart/gitint/worktree"
)

func TestTextOfANotebookIsItsCells(t *testing.T) {
	code := func(source string) string { return `{"cells": [{"cell_type": "code", "source": ` + source + `}]` }
	image := strings.Repeat("A", 2*worktree.MaxText)
	for name, test := range map[string]struct{ file, want string }{
		"lines of the file": {code("[\n\"a = \\\"x\\\"\\n\",\n\"b\"\n]") + "}\n", "\na = \"x\"\nb\n\n"},
		"one string":        {code(`"a\nb\n"`) + "}", "a␤b"},
		"a line in pieces":  {code(`["a", " = 1\n", "b"]`) + "}", "a = 1␤b"},
		"no source":         {code(`null`) + "}", ""},
		"a cell of SQL":     {code(`"%%sql\nselect 1"`) + "}", "#% %%sql␤#% select 1"},
		"a timed cell":      {code(`"%%time\nf()"`) + "}", "%%time␤f()"},
		"another kernel":    {code(`"a <- 1"`) + `, "metadata": {"kernelspec": {"language": "R"}}}`, "#% a <- 1"},
		"large outputs":     {code(`"a", "outputs": [{"source": "`+image+`"}]`) + "}", "a"},
		"version 3":         {`{"worksheets": [{"cells": [{"input": ["a"], "cell_type": "code"}]}]}`, "a"},
		"an image in prose": {
			`{"cells": [{"source": "![](data:image/png;base64,` + image + `)", "cell_type": "markdown"}]}`,
			"# ![](data:image/png;base64,…)",
		},
		"no object": {"[]", "\n# The rest is not a notebook: { is missing\n"},
	} {
		got, err := worktree.Text("a.ipynb", []byte(test.file))
		if err != nil || string(got) != test.want {
			t.Errorf("%s: got %.200q, %v; want %q", name, got, err, test.want)
		}
	}
}

func TestADamagedNotebookKeepsItsFirstCells(t *testing.T) {
	got, err := worktree.NotebookCells([]byte(`{"cells": [{"cell_type": "code", "source": "a"},` + "\n<<<<<<< HEAD\n"))
	if err == nil || !strings.HasPrefix(string(got), "a\n# The rest is not a notebook") {
		t.Errorf("got %q, %v", got, err)
	}
}
