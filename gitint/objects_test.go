package gitint

import "testing"

func TestHeadIsTheLooseRefOrElseThePackedOne(t *testing.T) {
	git, _ := branched(t)
	git.Git("branch", "topic-2", "main")
	for _, text := range []string{"3", "4"} {
		git.Write("committed", text)
		want := git.Commit("more")
		for _, form := range []string{"loose", "packed"} {
			if got, err := opened(t, git.Dir).Head(); got != want || err != nil {
				t.Errorf("%s: HEAD is %q (%v), not %q", form, got, err, want)
			}
			git.Git("pack-refs", "--all")
		}
	}
}
