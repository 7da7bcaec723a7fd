(namespace_definition name: (_) @name !body) @package
(namespace_definition name: (_) @name body: (_) @body) @def.namespace
[(namespace_use_declaration) (require_expression) (require_once_expression) (include_expression) (include_once_expression)] @imports

; Declarations

(class_declaration name: (_) @name body: (_) @body) @def.class
(interface_declaration name: (_) @name body: (_) @body) @def.interface
(trait_declaration name: (_) @name body: (_) @body) @def.trait
(enum_declaration name: (_) @name body: (_) @body) @def.enum
(anonymous_class body: (_) @body) @def.class @is.anonymous
[(base_clause [(name) (qualified_name)]+ @base) (class_interface_clause [(name) (qualified_name)]+ @base) (use_declaration [(name) (qualified_name)]+ @base)]

(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @def.function
(method_declaration name: (_) @name return_type: (_)? @type body: (_)? @body) @def.method
(property_declaration type: (_)? @type (property_element name: (variable_name (name) @name))) @def.field
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @name)) @attach.field
(assignment_expression left: (member_access_expression object: (variable_name) @_this name: (name) @name) right: (_) @value (#eq? @_this "$this")) @attach.field
(const_declaration (const_element . (name) @name)) @def.constant
(enum_case name: (_) @name) @def.constant @is.enumerator
([(method_declaration (visibility_modifier) @is.private) (property_declaration (visibility_modifier) @is.private)] (#eq? @is.private "private"))
[(method_declaration (static_modifier) @is.static) (property_declaration (static_modifier) @is.static)]
(attribute_list) @prefix

; Scopes and locals

[(anonymous_function return_type: (_)? @type) (arrow_function return_type: (_)? @type)] @func
(property_hook) @scope
[(simple_parameter type: (_)? @type name: (_) @name !default_value) (property_promotion_parameter type: (_)? @type name: (_) @name)] @param
(simple_parameter type: (_)? @type name: (_) @name) @param.optional
(variadic_parameter type: (_)? @type name: (_) @name) @param.rest
(assignment_expression left: [(variable_name) (list_literal)] @name right: (_) @value) @bind
(foreach_statement . (_) @each . [(variable_name) @name (list_literal) @name (pair (_) (variable_name) @name)]) @bind
(foreach_statement . (_) . (pair . (variable_name) @name)) @bind
(catch_clause type: (_) @type name: (_) @name) @bind
(if_statement condition: (parenthesized_expression (binary_expression left: (variable_name) @name "instanceof" right: (_) @type)) body: (compound_statement) @narrow)
(return_statement (_) @value) @return
(arrow_function body: (_) @value @return)
(list_literal) @unpack.items
(variable_name) @name @unpack

; Expressions and types

([(variable_name) (name) (relative_scope)] @this (#any-of? @this "$this" "self" "static"))
([(name) (relative_scope)] @super (#eq? @super "parent"))
(variable_name) @ref
((qualified_name . (namespace_name . (name) @object)) @ref.qualified (#not-match? @ref.qualified "^\\\\"))
(qualified_name) @ref.qualified
[(argument name: (_) @ignore) (use_list) @ignore (declare_directive) @ignore]
((name) @ref.type (#parent? @ref.type named_type attribute object_creation_expression))
((name) @ref.type (#field? @ref.type scope))
(class_constant_access_expression . (name) @ref.type)
((name) @ref (#not-parent? @ref variable_name namespace_name))

(class_constant_access_expression . (_) @of (name) @_name @ignore . (#eq? @_name "class")) @same
(class_constant_access_expression . (_) @object (name) @name .) @member
(scoped_property_access_expression scope: (_) @object name: (variable_name (name) @name)) @member
[(member_access_expression object: (_) @object name: (name) @name) (nullsafe_member_access_expression object: (_) @object name: (name) @name)] @member
[(member_call_expression object: (_) @object name: (name) @name arguments: (_) @args)
 (nullsafe_member_call_expression object: (_) @object name: (name) @name arguments: (_) @args)
 (scoped_call_expression scope: (_) @object name: (name) @name arguments: (_) @args)] @call
(function_call_expression function: [(name) (qualified_name)] @callee arguments: (_) @args) @call
(object_creation_expression (anonymous_class) @of) @same
[(object_creation_expression . [(name) (qualified_name)] @callee (arguments)? @args) (attribute . (_) @callee)] @new
; A callable: [Controller::class, 'show']
(array_creation_expression . (array_element_initializer . [(class_constant_access_expression) (variable_name)] @object .)
  . (array_element_initializer . (string . (string_content) @name .) .) . (#match? @object "::class$|^\\$this$")) @call
(argument (array_creation_expression . (array_element_initializer . [(variable_name) (member_access_expression) (object_creation_expression)] @of .)
  . (array_element_initializer . [(string . (string_content) .) (encapsed_string . (string_content) .)] @value @mark.method .) .))
(function_call_expression function: (name) @_name arguments: (arguments . (argument . [(string) (encapsed_string)] @value @mark.function .))
  (#any-of? @_name "array_map" "call_user_func" "call_user_func_array" "register_shutdown_function" "set_error_handler" "set_exception_handler"
    "spl_autoload_register" "ob_start"))
(function_call_expression function: (name) @_name arguments: (arguments . (_) . (argument . [(string) (encapsed_string)] @value @mark.function .))
  (#any-of? @_name "array_filter" "array_reduce" "array_walk" "usort" "uasort" "uksort" "preg_replace_callback" "add_action" "add_filter"))
(array_creation_expression . (array_element_initializer (_) @of .)) @list
(subscript_expression . (_) @of) @element
[(named_type (_) @of) (optional_type (_) @of) (parenthesized_expression (_) @of) (assignment_expression right: (_) @of) (clone_expression (_) @of)
 (argument (_) @value .) (augmented_assignment_expression right: (_) @of)] @same
[(union_type) (intersection_type) (disjunctive_normal_form_type) (type_list) (binary_expression "??")] @union
[(conditional_expression body: (_) @of alternative: (_) @of) (conditional_expression condition: (_) @of !body alternative: (_) @of)] @union
[(string) (encapsed_string) (heredoc) (integer) (float) (boolean)] @literal.scalar

; The promoted properties that named arguments set
(argument name: (_) @name) @use.label
