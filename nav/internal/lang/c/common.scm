(preproc_include path: [(string_literal) @spec (system_lib_string) @spec @is.system]) @import

; Declarations

; An include guard is no symbol.
((preproc_ifdef name: (_) . (preproc_def name: (_) @name !value) @def.constant) (#set! name ""))
(preproc_def name: (_) @name) @def.constant
(preproc_function_def name: (_) @name value: (_)? @body) @def.macro
(preproc_params [(identifier) @name @param "..." @param.rest])
(preproc_arg) @ref.words
[(preproc_def value: (_) @value @mark.macro) (preproc_function_def parameters: (preproc_params (identifier)* @arg) value: (_) @value @mark.macro)]

(struct_specifier name: (_) @name body: (_) @body) @def.struct
(union_specifier name: (_) @name body: (_) @body) @def.union
(enum_specifier name: (_) @name body: (_) @body) @def.enum
((struct_specifier name: (type_identifier) @value !body) @mark.ahead (#not-parent? @mark.ahead parameter_declaration type_descriptor))
(type_definition type: (struct_specifier !name body: (_)) . declarator: (_) @name) @def.struct
(type_definition type: (union_specifier !name body: (_)) . declarator: (_) @name) @def.union
(type_definition type: (enum_specifier !name body: (_)) . declarator: (_) @name) @def.enum
; The type that this one declares must not become a member of its alias.
(type_definition type: (_ name: (_) body: (_)) @type declarator: (_) @name @def.type) @context
(type_definition type: (_) @type declarator: (_) @name) @def.type
; The value of a constant may be its position.
(enumerator_list (enumerator name: (_) @name !value) @def.constant @is.hoisted) @context
(enumerator name: (_) @name) @def.constant @is.hoisted

(function_definition type: (_)? @type declarator: (_) @name body: (_)? @body) @def.function
((declaration type: (_)? @type declarator: [
  (function_declarator declarator: (_) @_inner)
  (_ (function_declarator declarator: (_) @_inner))
  (_ (_ (function_declarator declarator: (_) @_inner)))] @name) @def.function @is.prototype
  (#not-kind? @_inner parenthesized_declarator))
(declaration type: (_) @of declarator: (array_declarator) @name @type @list) @def.variable
(field_declaration type: (_) @of declarator: (array_declarator) @name @type @list) @def.field
(declaration type: (_) @type declarator: (_) @name) @def.variable
(field_declaration type: (_) @type declarator: (_) @name) @def.field
(storage_class_specifier "static" @is.static)

[(pointer_declarator declarator: (_) @name) (array_declarator declarator: (_) @name) (function_declarator declarator: (_) @name)
 (init_declarator declarator: (_) @name) (parenthesized_declarator (_) @name .) (attributed_declarator . (_) @name)] @unpack.declarator

; Scopes and locals

[(compound_statement) (for_statement) (if_statement) (while_statement) (switch_statement)] @scope
; The parameters of a pointer to a function are not those of the function around it.
(function_declarator declarator: (parenthesized_declarator) parameters: (_) @func)
((parameter_declaration type: (_) @type declarator: (_)? @name) @param (#not-eq? @param "void") (#parent? @param parameter_list))

; Expressions and types

(identifier) @ref
(type_identifier) @ref.type
(primitive_type) @literal.text
[(struct_specifier name: (_) @of !body) (union_specifier name: (_) @of !body) (enum_specifier name: (_) @of !body)
 (type_descriptor type: (_) @of) (parenthesized_expression (_) @of) (pointer_expression argument: (_) @of)] @same
(cast_expression type: (_) @type) @same
(subscript_expression argument: (_) @of) @element
(conditional_expression consequence: (_) @of alternative: (_) @of) @union
(number_literal) @literal.int
[(true) (false)] @literal.bool

; The fields that designated initializers set
(initializer_list (initializer_pair designator: (field_designator (_) @name))) @use.key
(declaration type: (_) @object declarator: (init_declarator declarator: (identifier)
  value: (initializer_list (initializer_pair designator: (field_designator (_) @name)) @use.key)))
