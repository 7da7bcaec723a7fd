package cli

import (
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// Only cmd/sdk is public. Types are spelled without their package, which is free to change.
func TestTheGoSDKIsPinned(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "coldstart/cmd/sdk")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	var lines []string
	scope := loaded[0].Types.Scope()
	for _, name := range scope.Names() {
		if object := scope.Lookup(name); object.Exported() {
			lines = append(lines, declared(name, object)...)
		}
	}
	holdsPinned(t, "go.txt", lines)
}

// declared gives a line for an object, and one for each exported field of a type and for each method that users call.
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
		if method.Obj().Exported() && (name == "Workspace" || method.Obj().Name() == "Text") {
			lines = append(lines, name+"."+method.Obj().Name()+" "+spelled(method.Type()))
		}
	}
	return lines
}

// spelled leaves out the names of a function's parameters, on which no caller depends.
func spelled(typ types.Type) string {
	signature, isFunction := typ.(*types.Signature)
	if !isFunction {
		return types.TypeString(typ, func(*types.Package) string { return "" })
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
