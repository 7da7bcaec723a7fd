((using_declaration "namespace" (_) @spec) @import @is.wildcard @is.reexport)
((using_declaration (qualified_identifier) @spec) @import @is.reexport (#not-parent? @import field_declaration_list))
(namespace_alias_definition name: (_) @alias (_) @spec) @import @is.reexport

; Declarations. That of a template holds its parameters.

(namespace_definition name: (_) @name body: (_) @body) @def.namespace
(template_declaration (class_specifier name: (_) @name body: (_) @body)) @def.class
(template_declaration (struct_specifier name: (_) @name body: (_) @body)) @def.struct
(class_specifier name: (_) @name body: (_) @body) @def.class
((class_specifier name: (type_identifier) @value @ignore !body) @mark.ahead)
((base_class_clause (_)+ @base) (#not-kind? @base access_specifier virtual))
(template_declaration [(alias_declaration name: (_) @name type: (_) @type) (concept_definition name: (_) @name)]) @def.type
(alias_declaration name: (_) @name type: (_) @type) @def.type
(enum_specifier ["class" "struct"] body: (enumerator_list (enumerator name: (_) @name) @def.constant @is.enumerator) @context)
(template_declaration) @wrap
((friend_declaration (declaration declarator: (_) @name) @def.function @func) (#set! name ""))

(function_definition !type declarator: (function_declarator declarator: (identifier) @_macro
  parameters: (parameter_list . (parameter_declaration type: (_) @owner !declarator) . (parameter_declaration type: (_) @name !declarator) .))
  body: (_) @body (#match? @_macro "^[A-Z_]*TEST(_[FP])?$")) @def.test @is.callable
((function_definition !type declarator: (function_declarator declarator: (identifier) @_macro) @name) @def.function
  (#match? @_macro "^[A-Z_]*TEST(_[FP])?$") (#set! name ""))
(template_declaration (function_definition type: (_)? @type declarator: (_) @name body: (_)? @body)) @def.function
(function_definition declarator: (_) @name (field_initializer_list) @body) @def.function
((field_declaration type: (_)? @type declarator: [
  (function_declarator declarator: (_) @_inner)
  (_ (function_declarator declarator: (_) @_inner))
  (_ (_ (function_declarator declarator: (_) @_inner)))] @name) @def.function @is.prototype (#not-kind? @_inner parenthesized_declarator))
(declaration declarator: (operator_cast) @name) @def.function @is.prototype
(function_declarator (trailing_return_type (_) @type))

[(reference_declarator (_) @name) (template_function name: (_) @name) (template_type name: (_) @name) (variadic_declarator (_) @name)] @unpack.declarator
(qualified_identifier scope: (_)? @owner name: (_) @name) @unpack.declarator
(structured_binding_declarator) @unpack.items

; Scopes and locals

[(for_range_loop) (catch_clause)] @scope
(lambda_expression) @func
((abstract_function_declarator parameters: (_) @func) @_type (#not-parent? @_type lambda_expression))
(catch_clause parameters: (parameter_list (parameter_declaration type: (_) @type declarator: (_) @name) @bind))
(template_parameter_list [
  (type_parameter_declaration (type_identifier) @name)
  (optional_type_parameter_declaration name: (_) @name)
  (parameter_declaration declarator: (_) @name)
  (optional_parameter_declaration declarator: (_) @name)] @typeparam)
((optional_parameter_declaration type: (_) @type declarator: (_)? @name) @param.optional (#parent? @param.optional parameter_list))
[(variadic_parameter_declaration declarator: (_) @name) @param.rest (parameter_list "..." @param.rest)]
(for_range_loop type: (placeholder_type_specifier) declarator: (_) @name right: (_) @each) @bind
(for_range_loop type: (_) @type declarator: (_) @name) @bind
(declaration type: (placeholder_type_specifier) declarator: (init_declarator declarator: (_) @name value: (_) @value)) @def.variable
(declaration type: (placeholder_type_specifier) declarator: (_) @name value: (_) @value) @def.variable

; Expressions and types. The grammar nests a::b::c to the right, so each name is made a member of the one before it.

(this) @this
(qualified_identifier scope: (_) @object name: [
  (identifier) @name @member
  (type_identifier) @name @member
  (template_type name: (_) @name @member)
  (template_function name: (_) @name @member)
  (qualified_identifier scope: [(namespace_identifier) @name @member (template_type name: (_) @name @member)])])
(qualified_identifier name: (_) @of) @same
(namespace_identifier) @ref.path
(template_type name: (_) @of arguments: (_) @args) @generic
(template_function name: (_) @of) @same
(field_expression argument: (_) @object field: [(template_method name: (_) @name) (_) @name]) @member
(field_initializer (field_identifier) @ref)

(call_expression function: (template_function name: (_) @_cast arguments: (template_argument_list . (_) @type))
  (#any-of? @_cast "static_cast" "reinterpret_cast" "const_cast" "dynamic_cast")) @same
(call_expression function: (qualified_identifier name: (identifier) @_move) arguments: (argument_list . (_) @of .) (#eq? @_move "move")) @same
(call_expression function: (qualified_identifier name: (template_function name: (_) @_make arguments: (template_argument_list . (_) @callee)))
  arguments: (_) @args (#any-of? @_make "make_unique" "make_shared")) @new
; A smart pointer counts as what it points to, so these may be its own methods.
(call_expression function: (field_expression "." @object field: (_) @name) arguments: (_) @args (#any-of? @name "get" "reset" "release")) @call
(call_expression function: (_) @callee arguments: (_) @args) @call
(new_expression type: (_) @callee arguments: (_) @args) @new
(new_expression "new" @args type: (_) @callee) @new
(compound_literal_expression type: (_) @callee value: (_) @args) @new
; `Lock l(mutex);` makes an object. The grammar may take it for the declaration of a function.
((declaration type: (_) @callee declarator: (init_declarator declarator: (identifier) value: [(argument_list) (initializer_list)] @args @new))
  (#not-match? @callee "(ptr|optional) *<") (#not-kind? @callee struct_specifier))
((declaration type: (_) @callee declarator: (function_declarator declarator: (identifier) parameters: (_) @args @func) @new) @_local
  (#parent? @_local compound_statement case_statement) (#not-match? @callee "(ptr|optional) *<"))
((declaration type: (_) @type declarator: (function_declarator declarator: (identifier)) @name) @def.variable
  (#parent? @def.variable compound_statement case_statement))
(co_await_expression argument: (_) @of) @same
