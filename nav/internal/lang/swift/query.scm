(import_declaration (modifiers (attribute) @is.global) (identifier . (simple_identifier) @spec) @is.wildcard @ignore (#eq? @is.global "@_exported")) @import
(import_declaration (identifier . (simple_identifier) @spec) @is.wildcard @ignore) @import

; Declarations

(class_declaration declaration_kind: "extension" name: (_) @name @owner body: (_) @body) @def.extension
(class_declaration declaration_kind: "struct" name: (_) @name body: (_) @body) @def.struct
(class_declaration declaration_kind: "enum" name: (_) @name body: (_) @body) @def.enum
(class_declaration name: (type_identifier) @name body: (_) @body) @def.class
(protocol_declaration name: (_) @name body: (_) @body) @def.protocol
(inheritance_specifier inherits_from: (_) @base)
(typealias_declaration (type_identifier) @name "=" . (_) @type) @def.type
(associatedtype_declaration (type_identifier) @name (user_type)? @type) @def.type
(enum_entry name: (simple_identifier) @name . (enum_type_parameters)? @is.accessor) @def.constant @is.enumerator

(function_declaration "func" . name: _ @name body: (_) @body) @def.function
(protocol_function_declaration "func" . name: _ @name) @def.function
(init_declaration "init" @name body: (_)? @body) @def.constructor
(deinit_declaration "deinit" @name body: (_) @body) @def.method
(subscript_declaration "subscript" @name (computed_property) @body) @def.method
[(function_declaration "->" . (_) @type) (protocol_function_declaration "->" . (_) @type) (subscript_declaration "->" . (_) @type)]

(property_declaration name: (pattern . (simple_identifier) @name .) . (type_annotation (_) @type .) . "=" . (_) @value) @def.variable
(property_declaration name: (pattern . (simple_identifier) @name .) . (type_annotation (_) @type .) (computed_property)? @body) @def.variable
(property_declaration name: (pattern . (simple_identifier) @name .) . "=" . (_) @value) @def.variable
(property_declaration name: (pattern "(") @name "=" . (_) @value) @def.variable
(protocol_property_declaration name: (pattern (simple_identifier) @name) (type_annotation (_) @type .)) @def.variable
; private(set) limits only the setter.
(modifiers (visibility_modifier) @is.private (#any-of? @is.private "private" "fileprivate"))
(modifiers (property_modifier "static") @is.static)
(modifiers (attribute) @prefix)

; Scopes and locals

[(statements) (if_statement) (for_statement) (while_statement) (switch_entry) (catch_block) (computed_setter)] @scope
(lambda_literal) @func
(function_type "->" . (_) @type) @func
(function_type params: (tuple_type (tuple_type_item (_) @type .) @param))
(type_parameter . (type_identifier) @name (_)? @type) @typeparam

; The first name of a parameter is its label, and the last its variable. They may be one.
(parameter . (simple_identifier) @key (_) @type . "...") @param.rest
[(function_declaration (parameter . (simple_identifier) @key (_) @type .) @param.optional . "=")
 (init_declaration (parameter . (simple_identifier) @key (_) @type .) @param.optional . "=")]
(parameter . (simple_identifier) @key (_) @type .) @param
(parameter (simple_identifier) @name . ":" "...") @bind
(parameter (simple_identifier) @name . ":" [(function_type) @is.callable (_)] @type .) @bind
(lambda_parameter . (simple_identifier) @name ":" (_) @type .) @param
(lambda_parameter (simple_identifier) @name .) @param
((lambda_literal !type) @param (#set! name "$0"))
(capture_list_item name: (simple_identifier) @name value: (_) @value) @bind
(computed_setter (simple_identifier) @name) @bind

(pattern . "(") @unpack.items
(pattern . (simple_identifier) @name .) @unpack
(for_statement item: (_) @name collection: (_) @each) @bind
[(if_statement bound_identifier: (_) @name @bind . (type_annotation (_) @type .)) (guard_statement bound_identifier: (_) @name @bind . (type_annotation (_) @type .))]
[(if_statement bound_identifier: (_) @name @bind . "=" . (_) @value) (guard_statement bound_identifier: (_) @name @bind . "=" . (_) @value)
 (while_statement bound_identifier: (_) @name @bind . "=" . (_) @value)]
(pattern (pattern (simple_identifier) @name @bind .) "as" (_) @type)
(pattern (value_binding_pattern) . (simple_identifier) @name @bind . (#not-parent? @name protocol_property_declaration))
[(pattern (value_binding_pattern) (pattern . (simple_identifier) @name @bind .))
 (if_statement "case" (pattern . (simple_identifier) @name @bind .)) (guard_statement "case" (pattern . (simple_identifier) @name @bind .))]

; Expressions and types

[(value_argument_label (simple_identifier) @ignore) (call_suffix name: (simple_identifier) @ignore) (enum_type_parameters (simple_identifier) @ignore)
 (tuple_type_item (simple_identifier) @ignore) (tuple_expression name: (simple_identifier) @ignore)]
[(pattern "." . (simple_identifier) @ref.key) (if_statement "." . (simple_identifier) @ref.key) (guard_statement "." . (simple_identifier) @ref.key)]
(self_expression) @this
(super_expression) @super
((simple_identifier) @this (#eq? @this "Self"))
((type_identifier) @this (#eq? @this "Self"))
(user_type (type_identifier) @of . (type_identifier) @_meta @ignore (#eq? @_meta "Type")) @same
(user_type (type_identifier) @object . (type_identifier) @name @member.type)
(type_identifier) @ref.type
(user_type (type_identifier) @of . (type_arguments) @args .) @generic
(user_type (type_identifier) @of .) @same
(simple_identifier) @ref
[(optional_type wrapped: (_) @of) (existential_type (_) @of) (opaque_type (_) @of) (tuple_type_item (_) @of .) (metatype . (_) @of)] @same
(protocol_composition_type) @union
[(tuple_type) (tuple_expression)] @tuple
[(array_type (_) @of) (array_literal . (_) @of)] @list
[(dictionary_type . (_) @key (_) @of .) (dictionary_literal . (_) @key . (_) @of)] @list

; f(a:b:) names a function by its labels.
(call_expression . (_) @callee (call_suffix (value_arguments (value_argument reference_specifier: (_) !value)))) @call
(key_path_expression (type_identifier) @of) @same
(call_expression . (_) @of (call_suffix (value_arguments . "["))) @element
(call_expression . [(array_literal) (dictionary_literal)] @of) @same
(call_expression . (simple_identifier) @_unwrap (call_suffix (value_arguments . (_) @of)) (#any-of? @_unwrap "_require" "XCTUnwrap")) @same
; f(x) { } may be parsed as a call of the result of f(x).
(call_expression . (call_expression . (_) @callee (call_suffix . (value_arguments . "(") @args .)) @ignore (call_suffix . (lambda_literal)+ @lambda)) @call
(call_expression . (_) @callee (call_suffix (value_arguments)? @args (lambda_literal)* @lambda)) @call
(constructor_expression constructed_type: (_) @callee (constructor_suffix (value_arguments)? @args (lambda_literal)* @lambda)) @new
(value_argument name: (_) @key value: (_) @value) @same
(value_argument value: (_) @value (#set! key _)) @same
(navigation_expression target: (_) @of suffix: (navigation_suffix suffix: (_) @_self) (#eq? @_self "self")) @same
(navigation_expression target: (_) @object suffix: (navigation_suffix suffix: (simple_identifier) @name)) @member
(prefix_expression operation: "." target: (simple_identifier) @name) @member.expected
(control_transfer_statement "return" result: (_) @value) @return
(function_body (statements . [(call_expression) (prefix_expression)] @value @return .))
(assignment target: (_) @of result: (_) @value) @same
(as_expression (_) @type .) @same
[(try_expression expr: (_) @value) (await_expression (_) @value .) (postfix_expression target: (_) @of) (directly_assignable_expression (_) @of)] @same
; The grammar binds operators tighter than a dot or a call, so they must pass their last operand on.
(prefix_expression target: (_) @of) @same
([(additive_expression rhs: (_) @of) (multiplicative_expression rhs: (_) @of) (comparison_expression rhs: (_) @of) (equality_expression rhs: (_) @of)
  (conjunction_expression rhs: (_) @of) (disjunction_expression rhs: (_) @of) (infix_expression rhs: (_) @of) (range_expression end: (_) @of)
  (nil_coalescing_expression if_nil: (_) @of) (ternary_expression if_false: (_) @of)] @same (#parent? @same navigation_expression call_expression))
(nil_coalescing_expression value: (_) @of if_nil: (_) @of) @union
(ternary_expression if_true: (_) @of if_false: (_) @of) @union
[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @literal.String
(integer_literal) @literal.Int
(real_literal) @literal.Double
(boolean_literal) @literal.Bool
