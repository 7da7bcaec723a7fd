package syntax

// #include "flatten.h"
import "C"

import (
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// Memory of one type is read as another: C's nodes as Nodes, and the binding's Language as a pointer.
// Each line compiles only while its two sides are equal.
var (
	_ [unsafe.Sizeof(Node{})]byte            = [unsafe.Sizeof(C.flat_node{})]byte{}
	_ [unsafe.Offsetof(Node{}.kind)]byte     = [unsafe.Offsetof(C.flat_node{}.kind)]byte{}
	_ [unsafe.Offsetof(Node{}.field)]byte    = [unsafe.Offsetof(C.flat_node{}.field)]byte{}
	_ [unsafe.Offsetof(Node{}.Start)]byte    = [unsafe.Offsetof(C.flat_node{}.start)]byte{}
	_ [unsafe.Offsetof(Node{}.End)]byte      = [unsafe.Offsetof(C.flat_node{}.end)]byte{}
	_ [unsafe.Offsetof(Node{}.Line)]byte     = [unsafe.Offsetof(C.flat_node{}.line)]byte{}
	_ [unsafe.Offsetof(Node{}.Parent)]byte   = [unsafe.Offsetof(C.flat_node{}.parent)]byte{}
	_ [unsafe.Offsetof(Node{}.After)]byte    = [unsafe.Offsetof(C.flat_node{}.after)]byte{}
	_ [unsafe.Sizeof(sitter.Language{})]byte = [unsafe.Sizeof(uintptr(0))]byte{}
	_ [unsafe.Sizeof(sitter.Point{})]byte    = [unsafe.Sizeof(C.TSPoint{})]byte{}
)

// copies holds the structs that flatten.h copies from tree-sitter. The binding hides its own from the compiler,
// so a test compares them.
type copies struct {
	Node   C.TSNode
	Cursor C.TSTreeCursor
}
