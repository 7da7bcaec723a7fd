// Package resolve finds the edges between files at query time, from the facts of each. Nothing that it
// computes is stored, so an index that was updated answers as a fresh one does.
//
// Take two files, and ask who calls total:
//
//	# shop.py               # pay.py
//	class Cart:             from shop import Cart
//	    def total(self):    def checkout():
//	        ...                 cart = Cart()
//	                            return cart.total()
//
// The facts of pay.py hold the last line as call(member "total" of call(import 0)).
//
//  1. Search (search.go). The index lists each file under keys, among them the names that it refers to.
//     Only the files under the names that shop.py declares are opened: here pay.py.
//  2. Evaluate (eval.go), from the inside out. The language's Import leads from "shop" to shop.py, which declares
//     Cart (names.go). Calling a type gives that type. The member total is looked for in Cart, then in its bases
//     (members.go), then among extensions (extensions.go).
//  3. Choose (dispatch.go, arguments.go, fit.go). Of overloads, those that fit the arguments stay. A call on a base
//     class or an interface also counts for each method that overrides it.
//  4. Report (calls.go, links.go). The result is a symbol of shop.py, so the line is a [Call] of Cart.total.
//
// Had cart been a parameter without a type, step 2 would end unknown, and the line would only be [Resolver.Possible].
//
// A unit is a file's facts with its language. A value (value.go) is what an expression denotes, and a type and its
// instances are the same value. A question (resolve.go) is an evaluation that is done once and remembered.
package resolve
