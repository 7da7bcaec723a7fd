; Imports

(import_statement (import_clause (identifier) @alias) source: (_) @spec (#set! name default)) @import
(import_statement (import_clause (namespace_import (identifier) @alias)) source: (_) @spec) @import
(import_statement (import_clause (named_imports (import_specifier name: (_) @name alias: (_)? @alias))) source: (_) @spec) @import
(import_statement source: (_) @spec) @import
(export_statement (export_clause (export_specifier name: (_) @name alias: (_)? @alias)) source: (_) @spec @is.reexport) @import
(export_statement (namespace_export (_) @alias) source: (_) @spec @is.reexport) @import
(export_statement "*" source: (_) @spec @is.reexport @is.wildcard) @import

(variable_declarator
  name: [(identifier) @alias
         (object_pattern [(shorthand_property_identifier_pattern) @name (pair_pattern key: (_) @name value: (identifier) @alias)])]
  value: (call_expression function: (identifier) @_require arguments: (arguments . (string) @spec .)) (#eq? @_require "require")) @import
(variable_declarator name: (identifier) @alias
  value: (member_expression object: (call_expression function: (identifier) @_require arguments: (arguments . (string) @spec .)) property: (_) @name)
  (#eq? @_require "require")) @import
(call_expression function: (identifier) @_require arguments: (arguments . (string) @spec .) (#eq? @_require "require")) @import
(call_expression function: (import) arguments: (arguments . [(string) @spec (template_string . (string_fragment) .) @spec])) @import

; Exports

(export_statement "default" declaration: (_ name: (_)) @value (#set! name default)) @export
(export_statement "default" value: (_) @value (#set! name default)) @export
(export_statement declaration: (_)) @export
(export_statement (export_clause (export_specifier name: (_) @value @name !alias) @export) !source)
(export_statement (export_clause (export_specifier name: (_) @value alias: (_) @name) @export) !source)
(export_statement) @wrap

(assignment_expression left: (member_expression) @_exports right: (_) @value (#eq? @_exports "module.exports") (#set! name default)) @export
(assignment_expression left: (member_expression) @_exports right: (object (pair key: (_) @name value: (identifier) @value)) (#eq? @_exports "module.exports")) @export
(assignment_expression left: (member_expression object: (_) @_exports property: (_) @name)
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)] @lambda
  (#any-of? @_exports "exports" "module.exports")) @def.function @export
(assignment_expression left: (member_expression object: (_) @_exports property: (_) @name)
  right: (call_expression arguments: (arguments [(arrow_function body: (_) @body) (function_expression body: (_) @body)] .))
  (#any-of? @_exports "exports" "module.exports")) @def.function @export
(assignment_expression left: (member_expression object: (_) @_exports property: (_) @name)
  right: [(identifier) (member_expression) (call_expression) (new_expression) (object) (class)] @value
  (#any-of? @_exports "exports" "module.exports")) @export

; Declarations

[(function_declaration name: (_) @name body: (_) @body) (generator_function_declaration name: (_) @name body: (_) @body)] @def.function
(class_declaration name: (_) @name body: (_) @body) @def.class
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @def.class
((class name: (_) @name body: (_) @body) @def.class (#not-parent? @def.class variable_declarator))
(export_statement value: [(function_expression !name body: (_) @body) (arrow_function body: (_) @body)] @def.function (#set! name default))
(export_statement value: (class !name body: (_) @body) @def.class (#set! name default))
((class !name body: (_) @body) @def.class @is.anonymous (#not-parent? @def.class variable_declarator))
(assignment_expression left: (member_expression) @_exports right: (function_expression name: (_) @name body: (_) @body) @def.function (#eq? @_exports "module.exports"))
(assignment_expression left: (member_expression) @_exports right: [(function_expression !name body: (_) @body) (arrow_function body: (_) @body)] @def.function
  (#eq? @_exports "module.exports") (#set! name default))
(assignment_expression left: (member_expression object: (member_expression object: (_) @owner property: (_) @_prototype) property: (_) @name)
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)] @lambda (#eq? @_prototype "prototype")) @def.method

(method_definition name: (_) @name body: (_) @body) @def.method
(method_definition "static" @is.static)
(method_definition ["get" "set"] @is.property)
(method_definition name: (private_property_identifier) @is.private)
(pair key: [(property_identifier) (string)] @name value: [(arrow_function body: (statement_block) @body) (function_expression body: (_) @body)] @lambda) @def.method
; A one-line arrow is a method only of an object that is kept; in an argument it is an option.
((object (pair key: [(property_identifier) (string)] @name value: (arrow_function body: (_) @body) @lambda) @def.method) @_kept
  (#not-parent? @_kept arguments array pair))
(variable_declarator name: (identifier) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body) (generator_function body: (_) @body)] @lambda) @def.function
(variable_declarator name: (_) @name value: (_)? @value) @def.variable
[(lexical_declaration) (variable_declaration)] @wrap
(decorator) @prefix
(expression_statement [
  (assignment_expression left: [(identifier) @name (member_expression object: (identifier) @name) (subscript_expression object: (identifier) @name)])
  (augmented_assignment_expression left: (identifier) @name)]) @amend

; Scopes and locals

((statement_block) @scope (#not-field? @scope body))
[(for_statement) (for_in_statement) (while_statement) (do_statement) (try_statement) (catch_clause) (switch_body)] @scope
[(function_declaration) (generator_function_declaration) (function_expression) (generator_function) (method_definition)] @scope.this
[(arrow_function) (function_expression) (generator_function)] @func
(function_expression name: (_) @name) @bind
(arrow_function parameter: (_) @name @param)
(catch_clause parameter: (_) @name) @bind
(for_in_statement kind: _ left: (_) @name "of" right: (_) @each) @bind
(for_in_statement kind: _ left: (_) @name) @bind
(assignment_expression left: (identifier) @name right: (_) @value) @assign
(if_statement condition: (parenthesized_expression (binary_expression left: (identifier) @name "instanceof" right: (_) @type)) consequence: (statement_block) @narrow)
(return_statement (_) @value) @return
((arrow_function body: (_) @value @return) (#not-kind? @value statement_block))

(object_pattern) @unpack.each
(array_pattern) @unpack.items
(shorthand_property_identifier_pattern) @key @name @unpack.field
(pair_pattern key: (_) @key value: (_) @name) @unpack.field
[(object_assignment_pattern left: (_) @name) (assignment_pattern left: (_) @name) (rest_pattern (_) @name)] @unpack

; Expressions

(identifier) @ref
(computed_property_name [(identifier) @name (member_expression object: (identifier) @object property: (_) @name)]) @use
(this) @this
(call_expression function: (super) @callee arguments: (_) @args) @new
(super) @super
(member_expression object: (_) @object property: (_) @name) @member
(subscript_expression object: (_) @of) @element
(call_expression function: (member_expression object: (_) @callee property: (_) @_name) (#any-of? @_name "call" "apply")) @call
(call_expression function: (member_expression) @_name arguments: (arguments . (_) @value) (#any-of? @_name "Object.freeze" "Object.assign" "Array.from" "Promise.resolve")) @same
(call_expression function: (member_expression) @_name arguments: (arguments . (_) @each) (#eq? @_name "Object.values")) @list
(call_expression function: (member_expression) @_name arguments: (arguments . (_) @each) (#eq? @_name "Object.entries")) @list.pairs
(call_expression function: (_) @callee arguments: (_) @args) @call
(new_expression constructor: (_) @callee arguments: (_)? @args) @new
(decorator [(identifier) (member_expression)] @callee) @call
((assignment_expression left: (member_expression) @of right: (_) @value) @same (#set! fingerprints skip))
((array [(object) (array) (arrow_function) (ternary_expression)] @value) @item (#set! fingerprints skip))
; A module that is loaded lazily is wanted for its default export.
((arrow_function body: (call_expression function: (import)) @object) @use (#set! name default))
[(parenthesized_expression (_) @value) (await_expression (_) @of) (assignment_expression right: (_) @of) (augmented_assignment_expression left: (_) @of)] @same
(ternary_expression consequence: (_) @of alternative: (_) @of) @union
(binary_expression ["||" "??"]) @union
(binary_expression "&&" right: (_) @of) @same
(array . (spread_element (_) @of)) @same
(array . (_) @of) @list
(object) @record
(pair key: (_) @key value: (_) @value) @field
(shorthand_property_identifier) @key @value @field
(method_definition name: (_) @key) @field
(spread_element (_) @value) @field
[(string) (template_string) (number) (regex) (array)] @literal.primitive
