(import_require_clause (identifier) @alias source: (_) @spec) @import
(export_statement "=" (_) @value (#set! name default)) @export

; Declarations

(abstract_class_declaration name: (_) @name body: (_) @body) @def.class
(interface_declaration name: (_) @name body: (_) @body) @def.interface
(enum_declaration name: (_) @name body: (_) @body) @def.enum
(enum_body [(property_identifier) @name (enum_assignment name: (_) @name)] @def.constant) @context
(type_alias_declaration name: (_) @name value: (object_type) @body) @def.type
(type_alias_declaration name: (_) @name value: (_) @type) @def.type
[(internal_module name: (_) @name body: (_) @body) (module name: (_) @name body: (_) @body)] @def.namespace
(extends_clause value: (_) @base)
[(implements_clause (_)+ @base) (extends_type_clause (_)+ @base)]
(function_signature name: (_) @name return_type: (_)? @type) @def.function @is.prototype
(class_body (method_signature name: (_) @name return_type: (_)? @type) @def.method @is.prototype)
(abstract_method_signature name: (_) @name return_type: (_)? @type) @def.method
(interface_body (method_signature name: (_) @name return_type: (_)? @type) @def.method)
(interface_body (property_signature name: (_) @name type: (_)? @type) @def.field)
((object_type [(method_signature name: (_) @name return_type: (_)? @type) @def.method (property_signature name: (_) @name type: (_)? @type) @def.field])
  @_type @is.member @is.alternative (#parent? @_type type_alias_declaration intersection_type))
((object_type [(method_signature name: (_) @name return_type: (_)? @type) @def.method (property_signature name: (_) @name type: (_)? @type) @def.field])
  @_type @is.member @is.alternative (#parent? @_type union_type) (#set! fingerprints apart))
(public_field_definition name: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)] @lambda) @def.method
(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value) @def.field
(public_field_definition "static" @is.static)
(public_field_definition name: (_) @_name value: (array) @mark.injects (#eq? @_name "$inject"))
([(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name type: (_)? @type value: (_)? @value)
  (optional_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name type: (_)? @type value: (_)? @value)] @attach.field)
([(method_definition (accessibility_modifier) @is.private) (public_field_definition (accessibility_modifier) @is.private)] (#eq? @is.private "private"))
[(function_declaration return_type: (_) @type) (generator_function_declaration return_type: (_) @type) (method_definition return_type: (_) @type)]
(ambient_declaration) @wrap @export

; Scopes and locals

[(arrow_function return_type: (_) @type) (function_expression return_type: (_) @type) (function_type return_type: (_) @type)
 (constructor_type type: (_) @type)] @func
; An interface with call signatures is a function too, as a router's `get` often is.
((interface_declaration body: (interface_body (call_signature)) @type) (#set! fingerprints skip))
((interface_body (call_signature)+ @of) @union (#set! fingerprints skip))
((call_signature return_type: (_)? @type) @func (#set! fingerprints skip))
[(method_signature) (call_signature) (construct_signature) (index_signature)] @scope
(type_parameter name: (_) @name constraint: (constraint (_) @type)?) @typeparam
(required_parameter pattern: (this) @name type: (_) @type) @bind
(required_parameter pattern: (rest_pattern (_) @name) type: (_)? @type) @bind
(required_parameter pattern: (_) @name type: (_)? @type !value (#not-parent? @name tuple_type)) @param
(required_parameter pattern: (_) @name type: (_)? @type value: (_) @value) @param.optional
(optional_parameter pattern: (_) @name type: (_)? @type) @param.optional
(variable_declarator name: (identifier) @name type: (_)? value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)] @lambda) @def.function
(variable_declarator name: (_) @name type: (_) @type value: (_)? @value) @def.variable

; Types

(type_identifier) @ref.type
(this_type) @this
(predefined_type ["string" "number" "boolean"]) @literal.primitive
(nested_type_identifier module: (_) @object name: (_) @name) @member.type
(nested_identifier . (_) @object (_) @name .) @member
(generic_type name: (type_identifier) @_name type_arguments: (type_arguments . (_) @callee) (#eq? @_name "ReturnType")) @call
((generic_type name: (type_identifier) @_name type_arguments: (type_arguments . (_) @of . [(literal_type) (union_type)] @arg)) @omit
  (#eq? @_name "Omit") (#set! fingerprints skip))
(generic_type name: (_) @of type_arguments: (_) @args) @generic
(lookup_type . (_) @object (literal_type (string) @name)) @member
(lookup_type . (_) @of) @element
(array_type (_) @of) @list
(object_type . (index_signature index_type: (_) @key type: (_) @of) .) @list
(tuple_type) @tuple
[(union_type) (intersection_type)] @union
(object_type) @record
(property_signature name: (_) @key type: (_) @type) @field
[(type_annotation (_) @of) (parenthesized_type (_) @of) (readonly_type (_) @of) (type_query (_) @of) (non_null_expression (_) @of)
 (instantiation_expression . (_) @of)] @same
(as_expression . (_) @value "const") @same
[(as_expression . (_) @value (_) @type) (satisfies_expression . (_) @value (_) @type)] @same
(new_expression constructor: (identifier) @of type_arguments: (_) @args (#any-of? @of "Map" "WeakMap" "Set" "WeakSet" "Array")) @generic
