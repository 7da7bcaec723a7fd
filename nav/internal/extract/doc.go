// Package extract turns one source into facts and fingerprints, as the query of its language directs.
// It sees no other file, and no path. Take this Python:
//
//	from shop import Cart
//
//	def checkout():
//	    cart = Cart()
//	    return cart.total()
//
// Three passes go over its flat tree.
//
//  1. Match (extract.go). The query gives nodes their roles (roles.go): line 1 is an @import, the function a
//     @def.function, the assignment a @bind, and cart.total() a @call of a @member.
//  2. Declare (declare.go, symbols.go, scope.go). The file's scope binds Cart to import 0 and checkout to symbol 0.
//     The function's scope binds cart to the node Cart().
//  3. Evaluate (eval.go, names.go, calls.go). Each reference becomes a [facts.Expr], with every local replaced by its
//     value. So line 5 is stored as call(member "total" of call(import 0)). The name cart is gone, and resolve can
//     follow what remains without the source.
//
// The fingerprint of checkout (fingerprint.go, serialize.go) hashes its syntax, without comments and layout, together
// with all that it rests on in this file: here the import of Cart. Another import, or a comment, leaves it the same.
// For that the whole file is cut into parts (parts.go, parts_cut.go), and each is linked to those that it names
// (parts_link.go) and that assign to it (parts_writes.go).
//
// Where the grammar cannot read a stretch, lost.go recovers the declarations from its lines.
// A language without a grammar lists its symbols itself, and scanned.go fingerprints them by their text.
package extract
