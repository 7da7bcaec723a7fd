package syntax

import (
	"fmt"
	"reflect"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
)

func TestCopiedStructsHaveTreeSittersLayout(t *testing.T) {
	layout := func(of reflect.Type) string {
		text := fmt.Sprintf("%d bytes:", of.Size())
		for field := range of.Fields() {
			text += fmt.Sprintf(" %s at %d+%d", field.Name, field.Offset, field.Type.Size())
		}
		return text
	}
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeOf(copies{}.Node):   reflect.TypeFor[sitter.Node]().Field(0).Type,
		reflect.TypeOf(copies{}.Cursor): reflect.TypeFor[sitter.TreeCursor]().Field(0).Type.Elem(),
	} {
		if layout(ours) != layout(theirs) {
			t.Errorf("flatten.h has %s\ntree-sitter has %s", layout(ours), layout(theirs))
		}
	}
}
