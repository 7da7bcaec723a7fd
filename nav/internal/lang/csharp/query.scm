(file_scoped_namespace_declaration name: (_) @name) @package
(using_directive "global"? @is.global name: (_) @alias "=" (_) @spec) @import
(using_directive "global"? @is.global !name (_) @spec) @import

; Declarations

(namespace_declaration name: (_) @name body: (_) @body) @def.namespace
; An extension block, as prepare spells it.
(class_declaration name: (_) @_name @ignore (parameter_list . (parameter type: (_) @name @owner)) body: (_) @body (#eq? @_name "_")) @def.extension
; The first brace of an empty body may stand where the header ends as written.
(class_declaration name: (_) @name body: [(_ "{" . "}" @body) (_) @body]? (#not-eq? @name "_")) @def.class
(struct_declaration name: (_) @name body: [(_ "{" . "}" @body) (_) @body]?) @def.struct
(interface_declaration name: (_) @name body: [(_ "{" . "}" @body) (_) @body]?) @def.interface
(enum_declaration name: (_) @name body: [(_ "{" . "}" @body) (_) @body]?) @def.enum
(record_declaration name: (_) @name body: (_)? @body) @def.record
(delegate_declaration name: (_) @name) @def.type
(base_list [(identifier) @base (qualified_name) @base (generic_name) @base (primary_constructor_base_type . (_) @base)])

(method_declaration returns: (_) @type name: (_) @name body: (_)? @body) @def.method
(method_declaration parameters: (parameter_list . (parameter (modifier) @_this @is.extends)) (#eq? @_this "this"))
(local_function_statement type: (_) @type name: (_) @name body: (_)? @body) @def.function
(constructor_declaration name: (_) @name parameters: (_) . (_)? @body) @def.constructor
(destructor_declaration body: (_)? @body (#set! name Finalize)) @def.method
(operator_declaration type: (_) @type operator: _ @name body: (_)? @body) @def.method
(conversion_operator_declaration type: (_) @type body: (_)? @body (#set! name operator)) @def.method
(indexer_declaration type: (_) @type "this" @name parameters: (_) . (_) @body) @def.property @is.callable
(property_declaration type: (_) @type name: (_) @name . (_) @body) @def.property
(event_declaration type: (_) @type name: (_) @name accessors: (_)? @body) @def.event
(event_field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @def.event
(field_declaration (modifier "const") (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @def.constant
(field_declaration (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @def.field
(enum_member_declaration name: (_) @name) @def.constant @is.enumerator
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @def.property))
((modifier ["private" @is.private "file" @is.private "static" @is.static]) @_modifier
  (#not-parent? @_modifier accessor_declaration lambda_expression anonymous_method_expression local_declaration_statement))
((modifier "partial" @is.partial) @_modifier (#parent? @_modifier class_declaration struct_declaration interface_declaration record_declaration))
(attribute_list) @prefix

; Scopes and locals

[(block) (for_statement) (foreach_statement) (using_statement) (catch_clause) (switch_section) (switch_expression_arm) (query_expression)] @scope
(property_declaration (arrow_expression_clause) @scope)
[(lambda_expression) (anonymous_method_expression)] @func
((generic_name . (identifier) @_name @ignore (type_argument_list (_) @type .)) @func (#eq? @_name "Func"))
((generic_name . (identifier) @_name @ignore) @func (#any-of? @_name "Action" "Predicate"))
(generic_name . (identifier) @_name (type_argument_list (_) @type @param) (#any-of? @_name "Func" "Action" "Predicate"))
(type_parameter name: (_) @name) @typeparam
(method_declaration (type_parameter_constraints_clause . (identifier) @name . (type_parameter_constraint type: (_) @type)) @typeparam)
(record_declaration (parameter_list (parameter type: (_) @type "=") @param.optional))
(record_declaration (parameter_list (parameter type: (_) @type) @param))
(parameter type: (_) @type name: (_) @name "=") @param.optional
(parameter type: (_)? @type name: (_) @name) @param
(parameter_list "params" type: [(array_type type: (_) @type) (nullable_type (array_type type: (_) @type)) (generic_name (type_argument_list (_) @type))
  (nullable_type (generic_name (type_argument_list (_) @type)))]
  name: (_) @name @param.rest)
(implicit_parameter) @name @param
(tuple_pattern) @unpack.items
(variable_declaration type: (implicit_type) (variable_declarator . (_) @name "=" (_) @value) @bind)
(variable_declaration type: (_) @type (variable_declarator name: (_) @name) @bind)
(foreach_statement type: (implicit_type) left: (_) @name right: (_) @each) @bind
(foreach_statement type: (_) @type left: (_) @name @bind)
(from_clause name: (_) @name "in" (_) @each) @bind
(let_clause . (identifier) @name . (_) @value) @bind
[(catch_declaration type: (_) @type name: (_) @name) (declaration_pattern type: (_) @type name: (_) @name)
 (declaration_expression type: (_) @type name: (_) @name) (recursive_pattern type: (_) @type name: (_) @name)] @bind

; Expressions and types

[(argument name: (_) @ignore) (attribute_argument (assignment_expression left: (_) @ignore)) (labeled_statement . (identifier) @ignore)
 (initializer_expression (assignment_expression left: (identifier) @ignore)) (anonymous_object_creation_expression (identifier) @ignore . "=")]
((identifier) @ignore (#eq? @ignore "__"))
(predefined_type) @literal.text
((identifier) @ref.type (#field? @ref.type type))
(attribute name: (identifier) @ref.type)
(identifier) @ref
"this" @this
"base" @super
(qualified_name qualifier: (_) @object name: [(identifier) @name (generic_name . (identifier) @name)]) @member.type
(alias_qualified_name name: (_) @of) @same
(generic_name . (_) @of (type_argument_list) @args) @generic
(member_access_expression expression: _ @object name: [(identifier) @name (generic_name . (identifier) @name)]) @member
(conditional_access_expression condition: _ @object (member_binding_expression name: [(identifier) @name (generic_name . (identifier) @name)])) @member
(invocation_expression function: (member_access_expression expression: (_) @of name: (_) @_name) (#eq? @_name "ConfigureAwait")) @same
(invocation_expression function: (member_access_expression name: (generic_name . (identifier) @_name (type_argument_list . (_) @type .)))
  (#any-of? @_name "GetService" "GetRequiredService")) @same
(invocation_expression function: (_) @callee arguments: (_) @args) @call
(object_creation_expression type: (_) @callee arguments: (_) @args) @new
(object_creation_expression "new" @args type: (_) @callee) @new
(variable_declaration type: (_) @callee (variable_declarator (implicit_object_creation_expression (argument_list) @args) @new))
(property_declaration type: (_) @callee value: [(implicit_object_creation_expression (argument_list) @args) @new
  (arrow_expression_clause (implicit_object_creation_expression (argument_list) @args) @new)])
(method_declaration returns: (_) @callee body: [(arrow_expression_clause (implicit_object_creation_expression (argument_list) @args) @new)
  (block (return_statement (implicit_object_creation_expression (argument_list) @args) @new))])
(implicit_object_creation_expression (argument_list) @args) @new.expected
(assignment_expression left: (_) @of right: (implicit_object_creation_expression) @value) @same
(constructor_initializer "base" @callee (argument_list) @args) @new
(base_list . (_) @callee . (argument_list) @args @new)
(primary_constructor_base_type . (_) @callee (argument_list) @args) @new
(argument !name _ @value .) @same
[(cast_expression type: (_) @type) (as_expression right: (_) @type) (default_expression type: (_) @type) (array_creation_expression type: (_) @type)] @same
[(parenthesized_expression (_) @of) (await_expression (_) @of) (postfix_unary_expression (_) @of) (nullable_type type: (_) @of)
 (ref_type type: (_) @of) (assignment_expression left: (_) @of) (with_expression . (_) @of)] @same
(conditional_expression consequence: (_) @of alternative: (_) @of) @union
(binary_expression left: (_) @of "??" right: (_) @of) @union
(element_access_expression expression: (_) @of) @element
(array_type type: (_) @of) @list
(binary_expression ["==" "!=" "<" ">" "<=" ">=" "&&" "||"]) @literal.bool
(binary_expression (string_literal)) @literal.string
(typeof_expression) @literal.Type
[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @literal.string
(integer_literal) @literal.int
(real_literal) @literal.double
(character_literal) @literal.char
(boolean_literal) @literal.bool

; The members that an initializer or a named argument sets
([(object_creation_expression (initializer_expression (assignment_expression left: (identifier) @name) @use.key))
  (implicit_object_creation_expression (initializer_expression (assignment_expression left: (identifier) @name) @use.key))] @object)
(with_expression . (_) @object (with_initializer . (identifier) @name) @use.key)
(argument name: (_) @name) @use.label
