package cli

import (
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

func TestTheExportedGoAPIIsPinned(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "coldstart/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	var lines []string
	for _, p := range loaded {
		if p.Name == "main" || strings.Contains(p.PkgPath, "/internal/") || strings.HasPrefix(p.PkgPath, "coldstart/fixtures/") {
			continue
		}
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				lines = append(lines, declared(strings.TrimPrefix(p.PkgPath, "coldstart/")+"."+name, object)...)
			}
		}
	}
	holdsPinned(t, "go.txt", lines)
}

// declared gives a line for an object, and one for each exported field and method of a type, an aliased one too.
func declared(name string, object types.Object) []string {
	if _, isType := object.(*types.TypeName); !isType {
		return []string{name + " " + spelled(object.Type())}
	}
	typ := types.Unalias(object.Type())
	lines := []string{name + " type " + spelled(typ.Underlying())}
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		lines = []string{name + " struct"}
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" "+spelled(field.Type()))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		if method.Obj().Exported() && len(method.Index()) == 1 {
			lines = append(lines, name+"."+method.Obj().Name()+" "+spelled(method.Type()))
		}
	}
	return lines
}

// spelled leaves out the names of a function's parameters, on which no caller depends.
func spelled(typ types.Type) string {
	signature, isFunction := typ.(*types.Signature)
	if !isFunction {
		return types.TypeString(typ, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var each []string
		for variable := range tuple.Variables() {
			each = append(each, spelled(variable.Type()))
		}
		return strings.Join(each, ", ")
	}
	parameters := list(signature.Params())
	if signature.Variadic() {
		parameters += "..."
	}
	return strings.TrimSuffix("func("+parameters+") ("+list(signature.Results())+")", " ()")
}
