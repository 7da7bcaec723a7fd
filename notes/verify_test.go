package notes

import (
	"coldstart/notes/internal/disk"
	"strings"
	"testing"
)

func TestVerifyVouchesForThePickedClaimAlone(t *testing.T) {
	p := newProject(t)
	p.note(cartNote)
	p.Write("cart.src", "a = 10\nb = 20\n")
	p.wantStates(cartID, Changed, Changed)
	_, err := p.open().Verify([]string{cartID}, func(_ string, c Claim) bool { return c.Names("a") })
	p.check(err)
	p.wantStates(cartID, Fresh, Changed)
}

func TestVerifyLeavesAMissingSymbolMissing(t *testing.T) {
	p := newProject(t)
	p.note(cartNote)
	p.Write("cart.src", "a = 10\n")
	_, err := p.open().Verify([]string{cartID}, func(string, Claim) bool { return true })
	p.check(err)
	p.wantStates(cartID, Fresh, Missing)
}

func TestVerifyMovesANoteWithItsFile(t *testing.T) {
	p := newProject(t)
	p.note(cartNote)
	p.Git("mv", "cart.src", "basket.src")
	p.Commit("Rename")
	p.wantStates(cartID, Moved, Moved)
	_, err := p.open().Verify([]string{cartID}, func(string, Claim) bool { return true })
	p.check(err)
	p.wantStates(FileID("basket.src"), Fresh, Fresh)
	if status := p.report(cartID).Status; status != Retracted {
		t.Errorf("the note at the old path is %s", status)
	}
}

func utf16(ascii string) string {
	return "\xff\xfe" + strings.Join(strings.Split(ascii, ""), "\x00") + "\x00"
}

func TestSymbolsAreJudgedHoweverTheFileIsSaved(t *testing.T) {
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for name, save := range map[string]func(string) string{
		"CRLF":   crlf,
		"BOM":    func(text string) string { return "\ufeff" + text },
		"UTF-16": func(text string) string { return utf16(crlf(text)) },
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			p.Write("cart.src", save("a = 1\nb = 2\n"))
			if warnings := p.note(cartNote).Warnings; len(warnings) > 0 {
				t.Error(warnings)
			}
			p.Write("cart.src", save("a = 1\nb = 3\n"))
			p.wantStates(cartID, Intact, Changed)
			diff, err := p.open().Diff(p.report(cartID).Claims[1])
			if err != nil || !strings.HasSuffix(diff, "@@\n-b = 2\n+b = 3\n") {
				t.Errorf("the diff is %q: %v", diff, err)
			}
		})
	}
}

func TestAStoredHashIsOfTheBytesOnDisk(t *testing.T) {
	p := newProject(t)
	p.Write("cart.src", utf16("a = 1\n"))
	p.Write(disk.LogPath(cartID), `{"v":1,"id":"`+cartID+`","ts":"2026-01-01T00:00:00.000Z","op":"put","type":"file",`+
		`"summary":"Adds.","anchors":[{"path":"cart.src","hash":"sha256:402e1518d159"}],"verified":["cart.src"]}`+"\n")
	p.wantStates(cartID, Fresh)
}
