(import_statement name: (dotted_name) @spec @import)
(import_statement name: (aliased_import name: (_) @spec alias: (_) @alias) @import)
(import_from_statement module_name: (_) @spec name: (dotted_name) @name) @import
(import_from_statement module_name: (_) @spec name: (aliased_import name: (_) @name alias: (_) @alias)) @import
(import_from_statement module_name: (_) @spec (wildcard_import) @is.wildcard) @import
(future_import_statement (dotted_name (identifier) @ignore))
(assignment left: (identifier) @alias right: (call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (argument_list . (string) @spec .))
  (#eq? @_name "import_module") (#match? @spec "^.\\w[\\w.]*.$")) @import

; Oscar's loader names a module from its application down.
(assignment left: (identifier) @alias right: (call function: (identifier) @_name arguments: (argument_list . (string) @spec @is.system . (string) @name))
  (#eq? @_name "get_class")) @import
(assignment left: (attribute) right: (call function: (identifier) @_name arguments: (argument_list . (string) @spec @is.system . (string) @name)) @import
  (#eq? @_name "get_class"))
(assignment left: [(pattern_list (identifier) @name) (tuple_pattern (identifier) @name)]
  right: (call function: (identifier) @_name arguments: (argument_list . (string) @spec @is.system)) (#eq? @_name "get_classes")) @import

; Declarations

(decorated_definition (decorator [(identifier) (attribute)] @_name)
  definition: (function_definition name: (_) @name return_type: (_)? @type ":" @body) @def.function @is.prototype
  (#any-of? @_name "overload" "typing.overload" "t.overload"))
(decorated_definition (decorator) @_name definition: (function_definition name: (_) @name return_type: (_)? @type ":" @body) @def.function @is.property
  (#match? @_name "^@(\\w+\\.)?((cached_)?property|setter|deleter)$"))
(function_definition name: (_) @name return_type: (_)? @type ":" @body) @def.function
(class_definition name: (_) @name ":" @body) @def.class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)]+ @base))
(type_alias_statement . (type [(identifier) @name (generic_type (identifier) @name)]) (type) @type) @def.type
(decorated_definition) @wrap
(decorator) @prefix

(assignment left: (attribute object: (identifier) @_self attribute: (_) @name) type: (_)? @type right: (_)? @value (#eq? @_self "self")) @attach.field
(assignment left: [(identifier) (pattern_list) (tuple_pattern) (list_pattern)] @name type: (_)? @type right: (_)? @value) @def.variable
((augmented_assignment left: (identifier) @name) @amend)
((expression_statement (call function: (attribute object: (identifier) @name))) @amend)
((assignment left: [(subscript value: (identifier) @name) (attribute object: (identifier) @name)]) @amend)

; Scopes and locals

[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(lambda) @func
(parameters . [(identifier) @name (typed_parameter . (identifier) @name)] @self (#any-of? @name "self" "cls"))
[(parameters (identifier) @name @param) (lambda_parameters (identifier) @name @param)]
(typed_parameter . (identifier) @name type: (_) @type) @param
(default_parameter name: (_) @name value: (_) @_default) @param.optional
(typed_default_parameter name: (_) @name type: (_) @type) @param.optional
(typed_parameter . (list_splat_pattern (identifier) @name) type: (_) @type) @param.rest
[(list_splat_pattern (identifier) @name) (dictionary_splat_pattern (identifier) @name)] @bind
(for_statement left: (_) @name right: (_) @each) @bind
(for_in_clause left: (_) @name right: (_) @each) @bind @is.hoisted
(as_pattern . (_) @value alias: (as_pattern_target (_) @name)) @bind
(named_expression name: (_) @name value: (_) @value) @bind
(if_statement
  condition: (call function: (identifier) @_name arguments: (argument_list . (identifier) @name . [(identifier) (attribute)] @type))
  consequence: (_) @narrow (#eq? @_name "isinstance"))
(return_statement (_) @value) @return
[(pattern_list) (tuple_pattern) (list_pattern) (tuple)] @unpack.items

; Expressions and types

(keyword_argument name: (_) @ignore @name) @use.label
(call function: (identifier) @super (#eq? @super "super"))
((identifier) @this (#eq? @this "Self"))
(identifier) @ref
; A forward reference
((string . (string_start) . (string_content) @of @ref.type . (string_end)) @same
  (#parent? @same type) (#match? @of "^\\w+$"))
(attribute object: (_) @object attribute: (_) @name) @member
(member_type (type) @object (identifier) @name) @member.type
(call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (argument_list . (_) @type) (#eq? @_name "cast")) @same
(call function: (identifier) @_name arguments: (argument_list . (_) @of) (#any-of? @_name "list" "sorted" "reversed" "set" "tuple" "iter")) @same
(call function: (identifier) @_name arguments: (argument_list . (_) @each) (#eq? @_name "enumerate")) @list.pairs
(call function: (_) @callee arguments: (_) @args) @call
(decorator [(identifier) (attribute)] @callee) @call
(subscript value: (_) @of subscript: (slice)) @same
(subscript value: (_) @of subscript: (_)+ @arg) @element
(generic_type (identifier) @_name (type_parameter (type) @of . (type (ellipsis))) (#any-of? @_name "tuple" "Tuple")) @list
(generic_type (identifier) @_name (type_parameter (type)+ @of) (#any-of? @_name "tuple" "Tuple")) @tuple
(generic_type (identifier) @of (type_parameter) @args) @generic
[(type (_) @of) (parenthesized_expression (_) @of) (await (_) @of) (named_expression value: (_) @of) (assignment right: (_) @of)] @same
[(union_type) (boolean_operator)] @union
((binary_operator "|") @union (#parent? @union type binary_operator))
(conditional_expression . (_) @of (_) @of .) @union
[(expression_list) (tuple)] @tuple
[(list . (_) @of) (list_comprehension body: (_) @of)] @list
[(string) (concatenated_string)] @literal.str
[(integer) (float)] @literal.int
[(list) (dictionary) (set) (dictionary_comprehension) (set_comprehension)] @literal.collection
