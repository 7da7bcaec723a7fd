[(use_declaration) (extern_crate_declaration) (mod_item !body)] @imports
; Inside a block, super is not the parent of the file.
((mod_item body: (declaration_list) @import) (#match? @import "[^ ] *super::") (#set! spec "super") (#set! alias "super"))

; Declarations

(function_item name: (_) @name return_type: (_)? @type body: (_) @body) @def.function
(function_signature_item name: (_) @name return_type: (_)? @type) @def.function
(macro_definition name: (_) @name ["{" "(" "["] @body) @def.macro
(mod_item name: (_) @name body: (_) @body) @def.namespace
(struct_item name: (_) @name body: (field_declaration_list)? @body) @def.struct
(union_item name: (_) @name body: (_) @body) @def.union
(enum_item name: (_) @name body: (_) @body) @def.enum
(trait_item name: (_) @name body: (_) @body) @def.trait
((trait_item bounds: (trait_bounds (_)+ @base)) (#not-kind? @base lifetime removed_trait_bound))
(impl_item trait: (_)? @base type: [
  (type_identifier) @name
  (scoped_type_identifier name: (_) @name)
  (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])
  (reference_type type: [(type_identifier) @name (generic_type type: (type_identifier) @name)])
  (dynamic_type trait: (type_identifier) @name)
  (_) @name] @owner body: (_)? @body) @def.impl

; An associated type is named through Self, and hides no other.
(impl_item body: (declaration_list (type_item name: (_) @name type: (_) @type) @def.alias))
(associated_type name: (_) @name bounds: (_)? @type) @def.alias
(type_item name: (_) @name type: (_) @type) @def.type
(const_item name: (_) @name type: (_) @type) @def.constant
(static_item name: (_) @name type: (_) @type) @def.variable
(field_declaration name: (_) @name type: (_) @type) @def.field
((struct_item body: (ordered_field_declaration_list . (visibility_modifier)? . type: (_) @type @def.field .)) (#set! name "0"))
; A variant with one field stands for that field, which is what a pattern takes from it. Its position may be its value.
(enum_variant_list (enum_variant name: (_) @name body: (ordered_field_declaration_list . type: (_) @type .)) @def.variant)
(enum_variant_list (enum_variant name: (_) @name !body !value) @def.variant @is.enumerator) @context
(enum_variant name: (_) @name) @def.variant @is.enumerator
(attribute_item) @prefix

; Scopes and locals

[(block) (if_expression) (while_expression) (for_expression) (match_arm)] @scope
(closure_expression return_type: (_)? @type) @func
(function_type return_type: (_)? @type) @func
(type_parameters [
  (type_identifier) @name
  (constrained_type_parameter left: (type_identifier) @name bounds: (_) @type)
  (optional_type_parameter name: [(type_identifier) @name (constrained_type_parameter left: (_) @name bounds: (_) @type)])
  (const_parameter name: (_) @name)] @typeparam)
((where_predicate left: (type_identifier) @name bounds: (_) @type) @typeparam (#not-eq? @name "Self"))
((parameter pattern: (_) @name type: (_) @type) @param (#not-kind? @name self))
((closure_parameters (_) @name @param) (#not-kind? @name parameter))
((function_type parameters: (parameters (_) @type @param)) (#not-kind? @type parameter))

(let_declaration pattern: (tuple_struct_pattern type: (_) @_some (_) @name) value: (_) @each (#any-of? @_some "Some" "Ok")) @bind
(let_condition pattern: (tuple_struct_pattern type: (_) @_some (_) @name) value: (_) @each (#any-of? @_some "Some" "Ok")) @bind
(match_expression value: (_) @each body: (match_block (match_arm
  pattern: (match_pattern (tuple_struct_pattern type: (_) @_some (_) @name) @bind))) (#any-of? @_some "Some" "Ok"))
(tuple_struct_pattern type: (scoped_identifier) @value . (_) @name .) @bind
(tuple_struct_pattern type: (_) (_) @name) @bind
(let_declaration pattern: (_) @name type: (_) @type) @bind
(let_declaration pattern: (_) @name value: (_)? @value) @bind
(let_condition pattern: (_) @name value: (_) @value) @bind
(for_expression pattern: (_) @name value: (_) @each) @bind
(match_expression value: (_) @value body: (match_block (match_arm pattern: (match_pattern . (_) @name) @bind)))
(assignment_expression left: (identifier) @name right: (_) @value) @assign

(tuple_pattern) @unpack.items
(slice_pattern) @unpack.items
[(or_pattern) (captured_pattern)] @unpack.each
(struct_pattern) @unpack.each
(field_pattern name: (_) @key pattern: (_) @name) @unpack.field
(field_pattern name: (_) @key @name) @unpack.field
[(mut_pattern (_) @name .) (ref_pattern (_) @name .) (reference_pattern (_) @name .)] @unpack
; These stand in patterns and bind nothing.
((identifier) @unpack (#parent? @unpack match_pattern tuple_pattern tuple_struct_pattern slice_pattern or_pattern field_pattern reference_pattern let_condition)
  (#match? @unpack "^[A-Z]"))
(struct_pattern type: (_) @unpack)
[(tuple_struct_pattern) (scoped_identifier) (range_pattern) (macro_invocation)] @unpack

; Expressions and types

[(lifetime (identifier) @ignore) (label (identifier) @ignore) (attribute (identifier) @ignore)]
((identifier) @this (#eq? @this "Self"))
((type_identifier) @this (#eq? @this "Self"))
[(scoped_identifier path: (self) @ref.path) (scoped_type_identifier path: (self) @ref.path)]
(self) @this
([(crate) (super) (identifier)] @ref.path (#field? @ref.path path))
(identifier) @ref
((type_identifier) @literal.text (#eq? @literal.text "String"))
(primitive_type) @literal.text
(type_identifier) @ref.type
(scoped_identifier path: (_) @object name: (_) @name) @member
(scoped_type_identifier path: (_) @object name: (_) @name) @member.type
(field_expression value: (_) @object field: (_) @name) @member

; Calls that only wrap, unwrap or copy a value.
(call_expression function: (field_expression value: (_) @of field: (_) @_method)
  (#any-of? @_method "clone" "to_owned" "as_ref" "as_mut")) @same
(call_expression function: (field_expression
  value: (call_expression function: (field_expression field: (_) @_lock) arguments: (arguments "(" . ")")) @of field: (_) @_method)
  (#any-of? @_lock "lock" "read" "write") (#any-of? @_method "unwrap" "expect")) @same
(call_expression function: (scoped_identifier path: (_) @_type name: (_) @_method) arguments: (arguments . (_) @of .)
  (#any-of? @_type "Box" "Rc" "Arc" "Pin") (#any-of? @_method "new" "pin" "clone" "new_unchecked")) @same
(call_expression function: (identifier) @_name arguments: (arguments . (_) @of .) (#any-of? @_name "Some" "Ok")) @list
(call_expression function: (scoped_identifier path: (_) @object name: (_) @name) arguments: (_) @args) @call
(call_expression function: (_) @callee arguments: (_) @args) @call
(macro_invocation macro: (_) @callee) @call
; In a macro that is no Rust, such as select!, the plainest calls still show.
((token_tree [(identifier) (self)] @object . ["." "::"] . (identifier) @name . (token_tree . "(") @call))

[(generic_function function: (_) @of) (await_expression . (_) @of) (parenthesized_expression (_) @of) (reference_expression value: (_) @of)
 (unary_expression "*" (_) @of) (unsafe_block (block) @of) (reference_type type: (_) @of) (pointer_type type: (_) @of)
 (dynamic_type trait: (_) @of) (abstract_type trait: (_) @of) (bracketed_type (_) @of) (qualified_type type: (_) @of)] @same
((block (_) @of .) @same (#not-kind? @of expression_statement let_declaration))
(struct_expression name: (_) @type) @same
(type_cast_expression type: (_) @type) @same
(try_expression . (_) @of) @element
(index_expression . (_) @of . (range_expression)) @same
(index_expression . (_) @of) @element
[(array_type element: (_) @of) (array_expression . (_) @of)] @list
[(tuple_expression) (tuple_type)] @tuple
[(trait_bounds) (bounded_type)] @union
([(generic_type type: (_) @of type_arguments: (type_arguments (_)* @arg))
  (generic_type_with_turbofish type: (_) @of type_arguments: (type_arguments (_)* @arg))] @generic (#not-kind? @arg lifetime))
; A format string names variables.
((string_content) @ref.words (#match? @ref.words "[{][A-Z]"))
(string_literal) @literal.str

; The keys of a literal
((struct_expression body: (field_initializer_list [(field_initializer field: (_) @name) (shorthand_field_initializer (identifier) @name)] @use.key)) @object)
