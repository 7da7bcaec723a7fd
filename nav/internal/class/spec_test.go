package class

import "testing"

func TestASpecIsATestOnlyWhereThatIsTheCustom(t *testing.T) {
	for path, want := range map[string]Class{
		"resources/resource_spec.go": Source, "src/pod_spec.rs": Source,
		"lib/user_spec.rb": Test, "src/cart.spec.ts": Test,
	} {
		if got := OfPath(path); got != want {
			t.Errorf("%s is %s", path, got)
		}
	}
}
