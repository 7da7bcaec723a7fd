package notes

import "testing"

func TestMigrateLeavesEveryRecordInGit(t *testing.T) {
	for rule, refused := range map[string]bool{"*.jsonl": false, ".coldstart/": true} {
		t.Run(rule, func(t *testing.T) {
			p := newProject(t)
			p.note(cartNote)
			p.Commit("Note")
			p.Write(".gitignore", rule+"\n")
			if _, _, err := p.open().Migrate(); (err != nil) != refused {
				t.Errorf("it gives %v", err)
			}
			committed, err := p.open().NotesAt(p.Commit("Gather"))
			if committed[cartID] == nil {
				t.Errorf("the next commit lacks the note: %v", err)
			}
		})
	}
}
