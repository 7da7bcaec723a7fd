(package_clause name: (_) @name !body) @package
[(import_declaration) (export_declaration)] @imports

; Declarations

[(package_clause name: (_) @name body: (_) @body) (package_object name: (_) @name body: (_)? @body)] @def.namespace
(class_definition name: (_) @name body: (_)? @body) @def.class
(trait_definition name: (_) @name body: (_)? @body) @def.trait
(object_definition name: (_) @name body: (_)? @body) @def.object
(enum_definition name: (_) @name body: (_)? @body) @def.enum
(simple_enum_case name: (_) @name) @def.constant @is.enumerator
(full_enum_case name: (_) @name) @def.class
(instance_expression [(type_identifier) (stable_type_identifier) (generic_type) (compound_type)] @base (template_body . ["{" ":"] @body) @def.class @is.anonymous)
(type_definition name: (_) @name type: (_)? @type) @def.type
(extends_clause [(type_identifier) (stable_type_identifier) (generic_type)]+ @base)
(extends_clause (compound_type (_)+ @base))
(extension_definition parameters: (parameters . (parameter type: [(type_identifier) @name (generic_type type: (_) @name) (stable_type_identifier (type_identifier) @name)] @owner))) @def.extension

(function_definition name: (_) @name return_type: (_)? @type body: (_) @body) @def.function
(function_declaration name: (_) @name return_type: (_)? @type) @def.function
((function_definition) @is.extends (#parent? @is.extends extension_definition))
(function_definition !return_type body: (_) @value @return)
[(val_definition pattern: (_) @name type: (_)? @type value: (_) @value) (var_definition pattern: (_) @name type: (_)? @type value: (_) @value)] @def.variable
[(val_declaration name: (_) @name type: (_) @type) (var_declaration name: (_) @name type: (_) @type)] @def.variable
(given_definition name: (_) @name return_type: (_) @type body: (_)? @body) @def.object
(class_parameter ["val" "var"] name: (_) @name type: (_) @type) @def.field
(class_definition "case" name: (_) class_parameters: (class_parameters (class_parameter name: (_) @name type: (_) @type) @def.field))
(full_enum_case (class_parameters (class_parameter name: (_) @name type: (_) @type) @def.field))
; private[pkg] is open to other files.
(modifiers (access_modifier) @is.private (#match? @is.private "^private(\\[this\\])?$"))
(annotation) @prefix

; Scopes and locals

[(block) (indented_block) (case_clause) (for_expression)] @scope
(lambda_expression) @func
(function_type return_type: (_) @type) @func
(parameter_types (_) @type @param)
(type_parameters name: (_) @name @typeparam . bound: (upper_bound type: (_) @type))
(type_parameters name: (_) @name @typeparam)
[(covariant_type_parameter name: (_) @name) (contravariant_type_parameter name: (_) @name)] @typeparam

; Only the first list of parameters tells overloads apart, and an implicit one is not written in calls.
(parameters ["implicit" "using"] (parameter name: (_) @name type: (_) @type) @bind)
[(function_definition (parameters) (parameters (parameter name: (_) @name type: (_) @type) @bind))
 (function_declaration (parameters) (parameters (parameter name: (_) @name type: (_) @type) @bind))
 (extension_definition (parameters (parameter name: (_) @name type: (_) @type) @bind))]
(parameter name: (_) @name type: (repeated_parameter_type type: (_) @type)) @param.rest
(parameter name: (_) @name type: (_) @type default_value: (_)) @param.optional
(parameter name: (_) @name type: (_) @type) @param
(class_parameters ["implicit" "using"] (class_parameter type: (_) @type) @param.optional)
(class_definition (class_parameters) (class_parameters (class_parameter type: (_) @type) @param.optional))
(class_parameter type: (repeated_parameter_type type: (_) @type)) @param.rest
(class_parameter type: (_) @type default_value: (_)) @param.optional
(class_parameter type: (_) @type) @param
(class_parameter name: (_) @name type: (_) @type) @bind
(lambda_expression parameters: [(identifier) (wildcard)] @name @param)
(binding name: (_) @name type: (_)? @type) @param
(self_type . (identifier) @name @self)
(self_type ":" (_) @base)

(tuple_pattern) @unpack.items
(identifiers) @unpack.each
(enumerator . (_) @name "<-" . (_) @each) @bind
(enumerator . (_) @name "=" . (_) @value) @bind
(typed_pattern pattern: (identifier) @name type: (_) @type) @bind
(capture_pattern name: (_) @name pattern: (case_class_pattern type: (_) @type)) @bind
(match_expression value: (_) @each
  body: (_ (case_clause pattern: (case_class_pattern type: (_) @_case pattern: (identifier) @name @bind))) (#any-of? @_case "Some" "Success"))
(call_expression function: (field_expression value: (_) @each field: (_) @_method) arguments: (case_block (case_clause pattern: (tuple_pattern) @name @bind))
  (#any-of? @_method "foreach" "map" "flatMap" "filter" "filterNot" "exists" "forall" "find" "count" "collect" "partition" "groupBy"))
; Any other lower-case name in a pattern is a variable, and hides what else has that name.
(case_clause pattern: [(identifier) (tuple_pattern)] @name @bind (#not-match? @name "^[A-Z`]"))
((identifier) @name @bind (#parent? @name case_class_pattern infix_pattern capture_pattern) (#match? @name "^[a-z]"))
(case_class_pattern (tuple_pattern) @name @bind)

; Expressions and types

(arguments (assignment_expression left: (identifier) @ignore right: (_) @value) @same)
(access_qualifier (identifier) @ignore)
(interpolated_string_expression interpolator: (_) @ignore)
((identifier) @this (#eq? @this "this"))
((identifier) @super (#eq? @super "super"))
((type_identifier) @literal.text (#any-of? @literal.text "String" "Int" "Long" "Short" "Boolean" "Unit" "Any" "AnyRef" "Double" "Float" "Char" "Byte"))
(type_identifier) @ref.type
[(identifier) (operator_identifier)] @ref
(stable_type_identifier . (_) @object (type_identifier) @name .) @member.type
(stable_identifier . (_) @object (identifier) @name .) @member
(generic_type type: (_) @of type_arguments: (_) @args) @generic
(tuple_type) @tuple
(compound_type) @union
[(lazy_parameter_type type: (_) @of) (annotated_type . (_) @of)] @same
(repeated_parameter_type type: (_) @of) @list

; The _ of xs.map(_.name) is an element.
(call_expression function: (field_expression value: (_) @of field: (_) @_method)
  arguments: (_ . [(field_expression value: [(wildcard) @element (field_expression value: (wildcard) @element)])
    (call_expression function: (field_expression value: [(wildcard) @element (field_expression value: (wildcard) @element)]))
    (infix_expression left: (field_expression value: (wildcard) @element))])
  (#any-of? @_method "foreach" "forEach" "map" "flatMap" "filter" "filterNot" "exists" "forall" "find" "count" "partition" "groupBy" "sortBy" "maxBy" "minBy"))
(generic_function function: (field_expression field: (_) @_cast) type_arguments: (type_arguments (_) @type) (#eq? @_cast "asInstanceOf")) @same
(generic_function function: (identifier) @_function (#eq? @_function "classOf")) @literal.Class
(generic_function function: (field_expression value: (_) @of field: (_) @_empty) type_arguments: (_) @args (#eq? @_empty "empty")) @generic
(generic_function function: (_) @of) @same
(call_expression function: (identifier) @_function arguments: (arguments . (_) @of)
  (#any-of? @_function "List" "Seq" "Vector" "Set" "Array" "Some" "Option" "Try")) @list
; A second list of arguments belongs to the same call.
(call_expression function: (call_expression) @of) @same
(call_expression function: (identifier) @callee arguments: (arguments) @args (#eq? @callee "this")) @new
(call_expression function: (_) @callee arguments: [(arguments) @args (_) @arg]) @call
(extends_clause . [(type_identifier) (stable_type_identifier) (generic_type)] @callee . (arguments) @args) @new
(instance_expression . [(type_identifier) (stable_type_identifier) (generic_type)] @callee (arguments)? @args) @new
(infix_expression operator: (_) @_operator (#any-of? @_operator "==" "!=" "<" ">" "<=" ">=" "&&" "||")) @literal.Boolean
(infix_expression left: (_) @object operator: (_) @name right: [(tuple_expression) @args (_) @arg]) @call
(field_expression value: (_) @object field: (_) @name) @member
(ascription_expression (_) @type .) @same
[(block (_) @value .) (indented_block (_) @value .) (parenthesized_expression (_) @value)] @same
(if_expression consequence: (_) @of alternative: (_) @of) @union
(tuple_expression) @tuple
[(string) (interpolated_string_expression)] @literal.String
((integer_literal) @literal.Long (#match? @literal.Long "[lL]$"))
(integer_literal) @literal.Int
(floating_point_literal) @literal.Double
(boolean_literal) @literal.Boolean
(character_literal) @literal.Char

; The fields that named arguments set
(call_expression function: (field_expression value: (_) @object field: (_) @_copy)
  arguments: (arguments (assignment_expression left: (identifier) @name) @use.key) (#eq? @_copy "copy"))
(arguments (assignment_expression left: (identifier) @name) @use.label)
