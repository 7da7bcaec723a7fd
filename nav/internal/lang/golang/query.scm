(package_clause (package_identifier) @name) @package
(import_spec name: (_)? @alias path: (_) @spec) @import

; Declarations

(function_declaration name: (_) @name result: (_)? @type body: (_)? @body) @def.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: (_) @owner))
  name: (_) @name result: (_)? @type body: (_)? @body) @def.method
(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @def.struct
(type_spec name: (_) @name type: (interface_type "{" @body)) @def.interface
(type_spec name: (_) @name type: (_) @type) @def.type
(type_alias name: (_) @name type: (_) @type) @def.type

((struct_type (field_declaration_list (field_declaration name: (_) @name type: (_) @type) @def.field)) @_struct
  (#parent? @_struct type_spec))
((struct_type (field_declaration_list (field_declaration !name type: [
  (type_identifier) @name
  (qualified_type name: (_) @name)
  (generic_type type: [(type_identifier) @name (qualified_type name: (_) @name)])] @type) @def.field)) @_struct
  (#parent? @_struct type_spec))
((struct_type (field_declaration_list (field_declaration !name type: (_) @base))) @_struct (#parent? @_struct type_spec))
((interface_type (method_elem name: (_) @name result: (_)? @type) @def.method) @_interface (#parent? @_interface type_spec))
((interface_type (type_elem . (_) @base .)) @_interface (#parent? @_interface type_spec))
(method_elem) @scope

; The value of a constant in a group with iota depends on its neighbours.
(const_declaration (const_spec name: (identifier) @name !value) @def.constant) @context
(const_declaration (const_spec name: (identifier) @name type: (_)? @type value: (_) @_value) @def.constant
  (#match? @_value "\\biota\\b")) @context
(const_spec name: (identifier) @name type: (_) @type) @def.constant
(const_spec . name: (identifier) @name . value: (_) @value) @def.constant
(const_spec name: (identifier) @name) @def.constant
(var_spec name: (identifier) @name type: (_) @type) @def.variable
(var_spec . name: (identifier) @name . value: (_) @value) @def.variable
(var_spec name: (identifier) @name) @def.variable
[(type_declaration) (const_declaration) (var_declaration)] @wrap

; Scopes and locals

[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)
 (expression_case) (type_case) (default_case) (communication_case)] @scope
(func_literal result: (_)? @type) @func
(function_type result: (_)? @type) @func

((parameter_list (parameter_declaration name: (_)? @name type: (_) @type) @param) @_list (#field? @_list parameters))
(variadic_parameter_declaration name: (_)? @name type: (_) @type) @param.rest
(parameter_declaration name: (_) @name type: (_) @type) @bind
(type_parameter_declaration name: (_) @name type: (_) @type) @typeparam
(method_declaration receiver: (parameter_list (parameter_declaration type: [
  (generic_type type_arguments: (type_arguments (type_elem (_) @name) @typeparam.owner))
  (pointer_type (generic_type type_arguments: (type_arguments (type_elem (_) @name) @typeparam.owner)))])))

(short_var_declaration left: (_) @name right: (_) @value) @bind
(receive_statement left: (_) @name ":=" right: (_) @value) @bind
(range_clause left: (expression_list . (_) @name .) ":=" right: (_) @keys) @bind
(range_clause left: (expression_list . (_) @name . (_)) ":=" right: (_) @keys) @bind
(range_clause left: (expression_list . (_) . (_) @name) ":=" right: (_) @each) @bind
(type_switch_statement alias: (_) @name value: (_) @value) @bind
(type_switch_statement alias: (expression_list (_) @name) (type_case . type: (_) @type . ":") @narrow)
(expression_list) @unpack.results @tuple

; Expressions and types

((type_identifier) @ignore (#eq? @ignore "any"))
((type_identifier) @literal.text (#any-of? @literal.text "error" "string" "int" "int64" "bool" "byte"))
(literal_value (keyed_element . (literal_element (identifier) @ref.key @name))) @use.key
(literal_value [(literal_element (literal_value) @value) (keyed_element (literal_element (literal_value) @value) .)]) @item
((identifier) @ignore (#eq? @ignore "_") (#set! fingerprints skip))
; The grammar takes a.b[c.d][e] and a[b.c](d) for generic types.
[(generic_type type: (qualified_type package: (_) @object name: (_) @name) @use)
 (type_instantiation_expression (qualified_type package: (_) @object name: (_) @name) @use)
 (type_arguments (type_elem (qualified_type package: (_) @object name: (_) @name) @use))]
(identifier) @ref
(package_identifier) @ref
(type_identifier) @ref.type
(selector_expression operand: (_) @object field: (_) @name) @member
(qualified_type package: (_) @object name: (_) @name) @member.type
(call_expression function: (identifier) @_name arguments: (argument_list . (_) @type) (#any-of? @_name "new" "make")) @same
(call_expression function: (identifier) @_name arguments: (argument_list . (_) @of) (#eq? @_name "append")) @same
(call_expression function: (_) @callee arguments: (_) @args) @call
(type_conversion_expression type: (generic_type) @callee) @call
(composite_literal type: (_) @type body: (_) @value) @same
(type_assertion_expression type: (_) @type) @same
(type_conversion_expression type: (_) @type) @same
(unary_expression "<-" operand: (_) @of) @element
(unary_expression operand: (_) @of) @same
(slice_expression operand: (_) @of) @same
(index_expression operand: (_) @of) @element
[(parenthesized_expression (_) @of) (parenthesized_type (_) @of) (pointer_type (_) @of) (type_elem . (_) @of .) (type_constraint . (_) @of .)] @same
[(slice_type element: (_) @of) (array_type element: (_) @of) (implicit_length_array_type element: (_) @of)] @list
(channel_type value: (_) @of @key) @list
(map_type key: (_) @key value: (_) @of) @list
(generic_type type: (_) @of type_arguments: (_) @args) @generic
((parameter_list (parameter_declaration type: (_) @of)*) @tuple (#field? @tuple result))
(struct_type (field_declaration_list) @of) @same
(field_declaration_list) @record
(field_declaration name: (_)? @key type: (_) @type) @field
