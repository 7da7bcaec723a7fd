(package (dotted_name) @name) @package
(import (dotted_name) @spec "*"? @is.wildcard name: (_)? @alias) @import

; Declarations

(class name: (_) @name base: (_)* @base body: (_)? @body) @def.class
(interface name: (_) @name base: (_)* @base body: (_)? @body) @def.interface
(trait name: (_) @name base: (_)* @base body: (_)? @body) @def.trait
(enum name: (_) @name base: (_)* @base body: (_)? @body) @def.enum
(record name: (_) @name base: (_)* @base body: (_)? @body) @def.record
(annotation_type name: (_) @name body: (_)? @body) @def.annotation
(new type: (_) @base (body "{" @body) @def.class @is.anonymous)
(enum_constant name: (_) @name body: (_) @body) @def.object
(enum_constant name: (_) @name) @def.constant @is.enumerator
(record (parameters (parameter type: (_)? @type name: (_) @name) @def.field @is.accessor))
(constructor name: (_) @name body: (_)? @body) @def.constructor
(function type: (_)? @type name: (_) @name body: (_)? @body) @def.function
(variables type: (_)? @type (declarator name: (_) @name value: (_)? @value)) @def.variable
(variables name: (names (parameter type: (_)? @type name: (_) @name))) @def.variable
((modifier) @is.private (#eq? @is.private "private"))
((modifier) @is.static (#eq? @is.static "static"))
; What a script declares outside classes is its own.
([(function) (variables)] @is.private (#parent? @is.private source_file))
(annotation) @prefix
(return value: (_) @value) @return
(function !type body: (block [(new) (call) (identifier)] @value @return .))

; Scopes and locals

[(block) (control)] @scope
(closure) @func
(type_parameter name: (_) @name . (_)? @type) @typeparam
(each (parameter !type name: (_) @name) value: (_) @each) @bind
(each (parameter type: (_) @type name: (_) @name)) @bind
(head (parameter type: (_)? @type name: (_) @name) @bind)
(parameter type: (_) @type "..." name: (_) @name) @param.rest
(parameters (parameter type: (_)? @type name: (_) @name value: (_)) @param.optional)
(parameters (parameter type: (_)? @type name: (_) @name) @param)
; One that names its parameters has no `it`.
(closure (parameters)) @bind
(call callee: (member object: (_) @value name: (_) @_method) (closure) @bind (#any-of? @_method "with" "tap") (#set! name it))
((closure) @param (#set! name it))
(assignment name: (identifier) @name value: (_) @value) @assign

; Expressions and types

(annotation (arguments (assignment name: (_) @ignore)))
((identifier) @this (#eq? @this "this"))
((identifier) @super (#eq? @super "super"))
((identifier) @literal.boolean (#any-of? @literal.boolean "true" "false"))
((identifier) @ignore (#eq? @ignore "null"))
(identifier) @ref
((type_identifier) @literal.text (#any-of? @literal.text "String" "Object" "void" "int" "long" "short" "byte" "char" "float" "double" "boolean"))
(type_identifier) @ref.type
(scoped_type object: (_) @object name: (_) @name) @member.type
(generic_type . (_) @of (type_arguments) @args) @generic
(array_type (_) @of) @list
(list . (new) @of) @list
(member object: (_) @object name: (_) @name) @member
(call callee: (identifier) @callee (arguments) @args (#any-of? @callee "this" "super")) @new
; Named arguments are gathered into one map, so their number says nothing.
(call callee: (_) @callee (arguments (pair))) @call
(new type: (_) @callee (arguments (pair))) @new
(call callee: (_) @callee (arguments)? @args (closure)* @lambda) @call
(new type: (_) @callee (arguments) @args) @new
(reference object: (_) @object name: (_) @name) @call
(spread name: (_) @ignore)
(index . (_) @of) @element
(cast type: (_) @type) @same
[(parenthesized . (_) @of .) (wildcard (_) @of)] @same
(string) @literal.String
(number) @literal.int
