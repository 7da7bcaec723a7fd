; Rails. ReadMark reads the arguments of these calls.

(call !receiver method: (identifier) @_name arguments: (argument_list . (simple_symbol) @name @value)
  (#any-of? @_name "belongs_to" "has_one" "has_many" "has_and_belongs_to_many")) @def.association @is.accessor @is.member @mark.association
(call !receiver method: (identifier) @_name arguments: (argument_list . (simple_symbol) @name . [(lambda body: (_) @body) (call block: (_) @body)])
  (#eq? @_name "scope")) @def.scope @is.callable @is.static @is.member
(call !receiver method: (identifier) @_name arguments: (argument_list (simple_symbol) @name) (#eq? @_name "delegate")) @def.delegate @is.accessor @is.member @mark.delegate
(call !receiver method: (identifier) @_name arguments: (argument_list (simple_symbol) @value)
  (#match? @_name "^((prepend_|append_)?(before|after|around)_[a-z_]+|validate)$")) @mark.callback
(call !receiver method: (identifier) @_name arguments: (argument_list (simple_symbol) @value) (#eq? @_name "helper_method")) @mark.helper

(call !receiver method: (identifier) @value (#any-of? @value "get" "post" "put" "patch" "delete" "match" "root" "resources" "resource")) @mark.route
(call method: (identifier) @value (#any-of? @value "render" "render_to_string" "partial!" "layout")) @mark.render
(method name: (identifier) @value) @mark.method

; What these blocks declare belongs to the class or module around them.
(call !receiver method: (identifier) @_name block: (_) @literal.Proc (#any-of? @_name "included" "prepended" "class_methods" "concerning" "with_options"))
