(call !receiver method: (identifier) @_name arguments: (argument_list . (string . (string_content) .) @spec @is.system .) (#any-of? @_name "require" "require_dependency")) @import
(call !receiver method: (identifier) @_name arguments: (argument_list . (string . (string_content) .) @spec .) (#eq? @_name "require_relative")) @import
(call !receiver method: (identifier) @_name arguments: (argument_list . (simple_symbol) . (string . (string_content) .) @spec @is.system .) (#eq? @_name "autoload")) @import
([(constant) (scope_resolution)] @mark.constant @value @of (#not-parent? @value scope_resolution))
(call receiver: (scope_resolution) @_name (#eq? @_name "Gem::Specification")) @mark.gem

; Methods that a symbol names

(call !receiver method: (identifier) @_name arguments: (argument_list . (simple_symbol) @value @mark.own) (#any-of? @_name "method" "send" "public_send" "__send__"))
(call !receiver method: (identifier) @_name arguments: (argument_list . (_) . (simple_symbol) @value @mark.own) (#eq? @_name "alias_method"))
(alias alias: (simple_symbol) @value @mark.own)
(call receiver: (_) @of method: (identifier) @_name arguments: (argument_list . (simple_symbol) @value @mark.sent)
  (#any-of? @_name "method" "public_method" "instance_method" "send" "public_send" "__send__" "try" "try!"))
(call receiver: (_)? @of arguments: (argument_list (block_argument (simple_symbol) @value @mark.element)))

; Declarations

(class name: [(constant) @name (scope_resolution scope: (_)? @qualifier name: (_) @name) @ignore] superclass: (superclass (_) @base)? body: (_)? @body) @def.class
(module name: [(constant) @name (scope_resolution scope: (_)? @qualifier name: (_) @name) @ignore] body: (_)? @body) @def.module
(assignment left: (constant) @name
  right: (call receiver: (constant) @_class method: (_) @_name block: (_)? @body) (#any-of? @_class "Struct" "Data") (#any-of? @_name "new" "define")) @def.class
(assignment left: (constant) @name
  right: (call receiver: (constant) @_class method: (_) @_name arguments: (argument_list . (_) @base)? block: (_)? @body) (#eq? @_class "Class") (#eq? @_name "new")) @def.class
(call !receiver method: (identifier) @_name arguments: (argument_list [(constant) (scope_resolution)]+ @base) (#any-of? @_name "include" "extend" "prepend"))

(singleton_class value: (constant) @owner body: (body_statement (method name: (_) @name body: (_)? @body) @def.method @is.static))
(singleton_method object: (constant) @owner name: (_) @name body: (_)? @body) @def.method @is.static
(singleton_class body: (body_statement (method name: (_) @name body: (_)? @body) @def.method @is.static))
(singleton_method name: (_) @name body: (_)? @body) @def.method @is.static
(method name: (_) @name body: (_)? @body) @def.function
(call !receiver method: (identifier) @_name arguments: (argument_list . (simple_symbol) @name) block: (_)? @body
  (#any-of? @_name "define_method" "alias_method")) @def.method @is.member
(alias name: [(identifier) (simple_symbol)] @name) @def.method @is.member
(call !receiver method: (identifier) @_name arguments: (argument_list (simple_symbol) @name)
  (#any-of? @_name "attr_reader" "attr_accessor" "cattr_reader" "cattr_accessor" "mattr_reader" "mattr_accessor" "class_attribute")) @def.attribute @is.accessor @is.member
(call !receiver method: (identifier) @_name arguments: (argument_list (simple_symbol) @name) (#eq? @_name "attr_writer")) @def.writer @is.accessor @is.member
(assignment left: (constant) @name right: (_) @value) @def.constant
[(assignment left: (instance_variable) @name right: (_) @value) (operator_assignment left: (instance_variable) @name "||=" right: (_) @value)] @attach.field @is.private
(heredoc_body) @suffix

; Scopes and locals

(call receiver: (constant) @_class block: (_) @literal.Proc (#any-of? @_class "Struct" "Data" "Class"))
[(block) (do_block)] @func
(lambda) @scope
[(method_parameters (identifier) @name @param) (block_parameters [(identifier) (destructured_parameter)] @name @param) (lambda_parameters (identifier) @name @bind)]
[(optional_parameter name: (_) @name value: (_) @value) (keyword_parameter name: (_) @name value: (_)? @value)] @bind
[(splat_parameter name: (_) @name) (hash_splat_parameter name: (_) @name) (block_parameter name: (_) @name) (exception_variable (identifier) @name)] @bind
[(assignment left: [(identifier) (left_assignment_list)] @name right: (_) @value) (operator_assignment left: (identifier) @name "||=" right: (_) @value)] @bind
(for pattern: (_) @name value: (in (_) @each)) @bind
[(in_clause pattern: (identifier) @name) (array_pattern (identifier) @name) (keyword_pattern value: (identifier) @name) (keyword_pattern key: (_) @name !value)
 (as_pattern name: (_) @name)] @bind
[(left_assignment_list) (destructured_parameter) (destructured_left_assignment)] @unpack.items
(rest_assignment (identifier) @name) @unpack
(return (argument_list . (_) @value .)) @return
[(method body: (body_statement (_) @value @return .)) (singleton_method body: (body_statement (_) @value @return .))]
([(method body: (_) @value @return) (singleton_method body: (_) @value @return)] (#not-kind? @value body_statement))

; Expressions

((identifier) @this (#eq? @this "new") (#field? @this method))
(identifier) @ref.call
(constant) @ref
(self) @this
(instance_variable) @member @name
(scope_resolution !scope) @ref.qualified
(scope_resolution scope: (_) @object name: (_) @name) @member
(call receiver: (_) @of method: (identifier) @_name @ignore !arguments (#any-of? @_name "class" "freeze" "dup" "clone" "tap" "presence" "reload")) @same
(call receiver: [(constant) (scope_resolution)] @callee method: (identifier) @_name @ignore (#eq? @_name "new")) @new
(call !receiver method: (identifier) @_name @callee (#eq? @_name "new")) @new
(assignment left: (call receiver: (_) @object method: (_) @name) @call (#set! suffix "="))
(call receiver: (_)? @object method: [(identifier) (constant)] @name arguments: (_)? @args block: (_)? @arg) @call
(element_reference object: (_) @of) @element
[(parenthesized_statements (_) @of .) (assignment right: (_) @of) (operator_assignment "||=" right: (_) @of)] @same
(binary ["||" "or"]) @union
(binary ["&&" "and"] right: (_) @of) @same
(conditional consequence: (_) @of alternative: (_) @of) @union
[(if consequence: (_) @of alternative: (_)? @of) (unless consequence: (_) @of alternative: (_)? @of) (elsif consequence: (_) @of alternative: (_)? @of)
 (case [(when) (else)]+ @of)] @union
[(then (_) @of .) (else (_) @of .) (begin (_) @of .) (when body: (_) @of) (if_modifier body: (_) @of) (unless_modifier body: (_) @of)] @same
(right_assignment_list) @tuple
(array . (_) @of) @list
[(string) (heredoc_beginning) (simple_symbol) (integer) (float) (regex) (hash) (array) (string_array) (range)] @literal.Object
