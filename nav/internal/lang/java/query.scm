(package_declaration [(identifier) (scoped_identifier)] @name) @package
(import_declaration [(identifier) (scoped_identifier)] @spec (asterisk)? @is.wildcard) @import

; Declarations

(class_declaration name: (_) @name body: (_) @body) @def.class
(interface_declaration name: (_) @name body: (_) @body) @def.interface
(enum_declaration name: (_) @name body: (_) @body) @def.enum
(record_declaration name: (_) @name body: (_) @body) @def.record
(annotation_type_declaration name: (_) @name body: (_) @body) @def.annotation
(object_creation_expression type: (_) @base (class_body "{" @body) @def.class @is.anonymous)
(superclass (_) @base)
[(super_interfaces (type_list (_)+ @base)) (extends_interfaces (type_list (_)+ @base))]

(method_declaration type: (_) @type name: (_) @name body: (_)? @body) @def.method
(annotation_type_element_declaration type: (_) @type name: (_) @name) @def.method
[(constructor_declaration name: (_) @name body: (_) @body) (compact_constructor_declaration name: (_) @name body: (_) @body)] @def.constructor
(field_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @def.field
(constant_declaration type: (_) @type declarator: (variable_declarator name: (_) @name)) @def.constant
(enum_constant name: (_) @name) @def.constant @is.enumerator
; A component is read as a field and called as a method.
(record_declaration parameters: (formal_parameters (formal_parameter type: (_) @type name: (_) @name) @def.field @is.accessor))
(modifiers "private" @is.private)
(modifiers "static" @is.static)
[(marker_annotation) (annotation)] @prefix
([(marker_annotation name: (_) @value) (annotation name: (_) @value arguments: (_) @arg)] @mark.lombok
  (#match? @value "(^|[.])(Data|Value|Getter|Setter|With|Accessors|(Super)?Builder|[A-Za-z]+ArgsConstructor)$"))

; Scopes and locals

[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement) (switch_block) (switch_rule)] @scope
(lambda_expression) @func
(type_parameter (type_identifier) @name (type_bound . (_) @type)?) @typeparam
(formal_parameter type: (_) @type name: (_) @name) @param
(spread_parameter (_) @type . (variable_declarator name: (_) @name)) @param.rest
(lambda_expression parameters: (identifier) @name @param)
(inferred_parameters (identifier) @name @param)
(local_variable_declaration type: (type_identifier) @_var @ignore declarator: (variable_declarator name: (_) @name value: (_) @value) (#eq? @_var "var")) @bind
(local_variable_declaration type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @value)) @bind
(enhanced_for_statement type: (type_identifier) @_var name: (_) @name value: (_) @each (#eq? @_var "var")) @bind
(enhanced_for_statement type: (_) @type name: (_) @name) @bind
(resource type: (type_identifier) @_var name: (_) @name value: (_) @value (#eq? @_var "var")) @bind
(resource type: (_) @type name: (_) @name) @bind
(catch_formal_parameter (catch_type) @type name: (_) @name) @bind
(instanceof_expression right: (_) @type name: (_) @name) @bind
[(type_pattern . (_) @type . (identifier) @name) (record_pattern_component . (_) @type . (identifier) @name)] @bind

; Expressions and types

[(labeled_statement (identifier) @ignore) (break_statement (identifier) @ignore) (continue_statement (identifier) @ignore)
 (element_value_pair key: (_) @ignore)]
(switch_label (identifier) @ref.key)
[(marker_annotation name: (identifier) @ref.type) (annotation name: (identifier) @ref.type)]
(identifier) @ref
[(integral_type) (floating_point_type) (boolean_type)] @literal.text
((type_identifier) @literal.text (#any-of? @literal.text "String" "Object" "Integer" "Long" "Exception"))
(type_identifier) @ref.type
(explicit_constructor_invocation constructor: (_) @callee arguments: (_) @args) @new
(this) @this
(super) @super
(field_access object: (_) @type field: (this)) @same
(field_access object: (_) @object field: (identifier) @name) @member
(scoped_type_identifier . (_) @object (type_identifier) @name .) @member.type
(method_invocation object: (_)? @object name: (_) @name arguments: (_) @args) @call
(method_reference . (_) @callee "new") @new
(method_reference . (_) @object (identifier) @name .) @call
(object_creation_expression type: (_) @callee arguments: (_) @args) @new
(cast_expression type: (_) @type) @same
[(parenthesized_expression (_) @of) (annotated_type (_) @of .) (wildcard (_) @of .) (assignment_expression left: (_) @of)] @same
(ternary_expression consequence: (_) @of alternative: (_) @of) @union
(catch_type) @union
(array_access array: (_) @of) @element
[(array_type element: (_) @of) (array_creation_expression type: (_) @of)] @list
(generic_type . (_) @of (type_arguments) @args) @generic
(binary_expression (string_literal)) @literal.String
(binary_expression ["==" "!=" "<" ">" "<=" ">=" "&&" "||"]) @literal.boolean
[(binary_expression left: (_) @of) (unary_expression operand: (_) @of)] @same
(class_literal) @literal.Class
(string_literal) @literal.String
[(decimal_integer_literal) (hex_integer_literal)] @literal.int
(decimal_floating_point_literal) @literal.double
(character_literal) @literal.char
[(true) (false)] @literal.boolean
