(package_header (qualified_identifier) @name) @package
(import (qualified_identifier) @spec (identifier) @alias) @import
(import (qualified_identifier) @spec "*" @is.wildcard) @import
(import (qualified_identifier) @spec .) @import

; Declarations

(class_declaration "interface" name: (_) @name (class_body)? @body) @def.interface
(class_declaration name: (_) @name (enum_class_body) @body) @def.enum
(class_declaration (modifiers (class_modifier "annotation")) name: (_) @name (class_body)? @body) @def.annotation
(class_declaration name: (_) @name (class_body)? @body) @def.class
(object_declaration name: (_) @name (class_body)? @body) @def.object
(companion_object name: (_) @name (class_body)? @body) @def.object @is.static
(companion_object !name (class_body)? @body (#set! name Companion)) @def.object @is.static
(object_literal "object" (delegation_specifiers)? @body) @def.class @is.anonymous
(type_alias type: (_) @name "=" (_) @type) @def.type
(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base) (explicit_delegation . (user_type) @base)])
(enum_entry (identifier) @name (class_body) @body) @def.object
(enum_entry (identifier) @name) @def.constant @is.enumerator

(function_declaration [(user_type) (nullable_type)] @owner name: (_) @name (function_body)? @body) @def.function @is.extends @is.static
(function_declaration name: (_) @name (function_body)? @body) @def.function
(function_declaration (function_value_parameters) . [(user_type) (nullable_type) (function_type)] @type)
(function_declaration (function_body "=" (_) @value) @return)
(secondary_constructor (function_value_parameters) [(constructor_delegation_call) (block)]? @body (#set! name constructor)) @def.constructor

(property_declaration [(user_type) (nullable_type)] @owner (variable_declaration (identifier) @name . (_)? @type) (getter)? @body) @def.variable @is.extends
(property_declaration (modifiers (property_modifier "const")) (variable_declaration (identifier) @name . (_)? @type) "=" . (_) @value) @def.constant
(property_declaration (variable_declaration (identifier) @name . (_)? @type) "=" . (_) @value) @def.variable
(property_declaration (variable_declaration (identifier) @name .)
  (property_delegate (call_expression (identifier) @_lazy (annotated_lambda (lambda_literal (_) @value .)))) (#eq? @_lazy "lazy")) @def.variable
(property_declaration (variable_declaration (identifier) @name .) (getter (function_body "=" (_) @value))) @def.variable
(property_declaration (variable_declaration (identifier) @name . (_)? @type)) @def.variable
(property_declaration (multi_variable_declaration) @name "=" . (_) @value) @def.variable
(class_parameter ["val" "var"] (identifier) @name ":" . (_) @type) @def.field
((modifiers (visibility_modifier "private") @is.private) @_all (#not-parent? @_all primary_constructor setter))
(annotation) @prefix
(inheritance_modifier "final") @prefix

; Scopes and locals

[(block) (for_statement) (catch_block) (when_expression) (when_entry) (setter)] @scope
[(lambda_literal) (anonymous_function)] @func
(function_type "->" (_) @type) @func
(type_parameter (identifier) @name . (_)? @type) @typeparam
(multi_variable_declaration) @unpack.items
(multi_variable_declaration (variable_declaration (identifier) @name) @unpack)

(function_value_parameters (parameter_modifiers (parameter_modifier "vararg")) . (parameter (identifier) @name (_) @type .) @param.rest)
(function_value_parameters (parameter (identifier) @name [(function_type) @is.callable (_)] @type .) @param.optional . "=")
(function_value_parameters (parameter (identifier) @name [(function_type) @is.callable (_)] @type .) @param)
(function_type (_) @type @param . "." (#set! key this))
(function_type_parameters (parameter (identifier) @ignore (_) @type .) @param)
(function_type_parameters (_) @type @param)
(class_parameter (modifiers (parameter_modifier "vararg")) ":" . (_) @type) @param.rest
(class_parameter ":" . (_) @type "=") @param.optional
(class_parameter ":" . (_) @type) @param
(class_parameter (identifier) @name ":" . (_) @type) @bind

; The standard library's scope functions hand their receiver to a lambda.
(call_expression (navigation_expression . (_) @value (identifier) @_function)
  (annotated_lambda (lambda_literal (lambda_parameters . (variable_declaration (identifier) @name .) @bind)))
  (#any-of? @_function "let" "also" "use" "takeIf" "takeUnless"))
(lambda_parameters (variable_declaration (identifier) @name . (_)? @type) @param)
(lambda_parameters (multi_variable_declaration) @name @param)
; One that names its parameters has no `it`.
(lambda_literal (lambda_parameters)) @bind
(call_expression (navigation_expression . (_) @value (identifier) @_function) (annotated_lambda (lambda_literal) @bind)
  (#any-of? @_function "let" "also" "use" "takeIf" "takeUnless") (#set! name it))
(call_expression (navigation_expression . (_) @value (identifier) @_function) (annotated_lambda (lambda_literal) @bind)
  (#any-of? @_function "apply" "run") (#set! name this))
(call_expression (call_expression . (identifier) @_function (value_arguments (value_argument) @value)) (annotated_lambda (lambda_literal) @bind)
  (#eq? @_function "with") (#set! name this))
((lambda_literal) @param (#set! name it))

(for_statement (variable_declaration (identifier) @name . (_) @type)) @bind
(for_statement [(variable_declaration (identifier) @name) (multi_variable_declaration) @name] "in" . (_) @each) @bind
(when_subject (variable_declaration (identifier) @name) "=" (_) @value) @bind
(catch_block (identifier) @name . (_) @type) @bind
(setter "(" . (identifier) @name) @bind
(if_expression condition: (is_expression left: (identifier) @name "is" right: (_) @type) . (_) @narrow)
(when_expression (when_subject . (identifier) @name .) (when_entry . (type_test "is" (_) @type) . (_) @narrow .))
(when_expression (when_subject . (identifier) @name .) (when_entry . (type_test "is" (_) @type) . (_) @_guard) @narrow (#match? @_guard "^[+] "))

; Expressions and types

(value_argument (identifier) @ignore "=")
[(labeled_expression (label) (identifier) @ignore) (return_expression label: (_) @ignore)]
(string_literal (string_content) @_dollar . (string_content) @ref.key (#eq? @_dollar "$"))
(multiline_string_literal (interpolation (identifier) @ref))
((identifier) @literal.Boolean (#any-of? @literal.Boolean "true" "false"))
((identifier) @ignore (#eq? @ignore "null"))
(user_type . (identifier) @literal.text . (#any-of? @literal.text "String" "Int" "Long" "Boolean" "Unit" "Any" "Double" "Float" "Char" "Byte"))
(user_type (identifier) @object . (identifier) @name @member.type)
(user_type (identifier) @ref.type)
(user_type (identifier) @of . (type_arguments) @args .) @generic
(user_type (identifier) @of .) @same
(identifier) @ref
(this_expression (identifier) @type (#match? @type "^[A-Z]")) @same
(this_expression) @this
(super_expression) @super

(call_expression . (identifier) @_function . (annotated_lambda) (#eq? @_function "apply")) @this
(call_expression (navigation_expression . (_) @of (identifier) @_function) . (annotated_lambda)
  (#any-of? @_function "apply" "also" "takeIf" "takeUnless")) @same
(call_expression . (identifier) @_function (type_arguments . (_) @of .)
  (#any-of? @_function "listOf" "mutableListOf" "setOf" "mutableSetOf" "arrayOf" "arrayListOf" "ArrayList" "ArrayDeque" "HashSet")) @list
(call_expression . (identifier) @_function (type_arguments . (_) @key . (_) @of)
  (#any-of? @_function "mapOf" "mutableMapOf" "hashMapOf" "HashMap" "LinkedHashMap" "ConcurrentHashMap")) @list
(call_expression . (identifier) @_function (value_arguments . (_) @of)
  (#any-of? @_function "listOf" "mutableListOf" "setOf" "mutableSetOf" "arrayOf")) @list
(call_expression . (identifier) @_function (value_arguments . (_) @of) (#any-of? @_function "checkNotNull" "requireNotNull")) @same
; f(x) { } is parsed as a call of the result of f(x).
(call_expression . (call_expression . (_) @callee (value_arguments) @args .) @ignore . (annotated_lambda (lambda_literal) @lambda)) @call
(call_expression . (_) @callee (value_arguments)? @args (annotated_lambda (lambda_literal) @lambda)?) @call
; T<A>(x) is parsed as two comparisons.
(binary_expression left: (binary_expression left: (identifier) @callee "<") ">" right: (parenthesized_expression (_) @arg) (#match? @callee "^[A-Z]")) @call
(infix_expression . (_) @object . (identifier) @name . (_) @arg) @call
(constructor_invocation (user_type) @callee (value_arguments) @args) @new
(constructor_delegation_call "super" @super @callee (value_arguments) @args) @new
(navigation_expression "::" (identifier) @_class @ignore (#eq? @_class "class")) @literal.KClass
(navigation_expression . (_) @object "::" (identifier) @name) @call
(callable_reference . (identifier) @name .) @call
(navigation_expression . (_) @object (identifier) @name .) @member
(index_expression . (_) @of) @element
(as_expression right: (_) @type) @same
(value_argument . (_) @value .) @same
; The grammar binds ! and - tighter than a dot, so they must pass their operand on.
[(parenthesized_expression (_) @of) (unary_expression argument: (_) @of) (annotated_expression (_) @of .)
 (nullable_type (_) @of) (parenthesized_type (_) @of) (type_projection (_) @of .)] @same
(binary_expression left: (_) @of "?:" right: (_) @of) @union
(if_expression condition: (_) . (_) @of "else" . (_) @of) @union
(binary_expression ["==" "!=" "===" "!==" "<" ">" "<=" ">=" "&&" "||"]) @literal.Boolean
(binary_expression left: (_) @of) @same
[(string_literal) (multiline_string_literal)] @literal.String
((number_literal) @literal.Long (#match? @literal.Long "L$"))
(number_literal) @literal.Int
(float_literal) @literal.Double
(character_literal) @literal.Char

; Gradle's scripts

(call_expression . (identifier) @_function (value_arguments (value_argument (identifier) @_from (string_literal) @value))
  (#eq? @_function "apply") (#eq? @_from "from")) @mark.script
(call_expression . (identifier) @_function (value_arguments . (value_argument (string_literal) @value) .) (#eq? @_function "id")) @mark.plugin
(call_expression . (identifier) @_function (value_arguments (value_argument (string_literal) @value) @mark.project)
  (#any-of? @_function "project" "include") (#not-match? @value "[*/]"))

; The properties that named arguments set
(call_expression . (navigation_expression . (_) @object (identifier) @_copy .) (value_arguments (value_argument . (identifier) @name "=") @use.key)
  (#eq? @_copy "copy"))
(value_argument . (identifier) @name "=") @use.label
