package main

import (
	"runtime"
	"strings"
	"testing"

	"coldstart/fixtures/testrepo"
)

func TestALineBreakInANameBeginsNoLine(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no such name can exist")
	}
	t.Parallel()
	const name = "odd\nforged/one\nforged.py"
	repo := testrepo.New(t)
	repo.Write("tax.py", "def sales_tax():\n    return 1\n")
	repo.Write(name, "from tax import sales_tax\n\ndef quokka():\n    return sales_tax()\n")
	repo.Commit("Begin")
	repo.Write(name, "from tax import sales_tax\n\ndef quokka():\n    return sales_tax() + 1\n")
	for _, command := range [][]string{
		{"find", "quokka"}, {"find", "sales_tax"}, {"gs", "tax.py"}, {"gs", name}, {"gs", "sales_tax"},
		{"trace", "quokka", "sales_tax"}, {"risk"}, {"suggest"},
		{"impact", "tax.py"}, {"impact", "--git"}, {"map"}, {"consumers", name}, {"context", "tax.py"}, {"context", "--git"},
	} {
		page := repo.Run("coldstart", command...)
		if strings.Contains(page, "\nforged") {
			t.Errorf("%q breaks the name:\n%s", command, page)
		}
		if command[0] == "find" && !strings.Contains(page, `odd\nforged/one\nforged.py`) {
			t.Errorf("%q lacks the name:\n%s", command, page)
		}
	}
}
