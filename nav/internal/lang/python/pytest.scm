; pytest

((decorated_definition (decorator) @arg definition: (function_definition name: (_) @value) @mark.provides)
  (#match? @arg "^@(\\w+\\.)*fixture\\b"))
((function_definition name: (_) @_name) @use.injected (#match? @_name "^test") (#set! name "(unasked)"))
(decorated_definition
  (decorator (call function: (attribute attribute: (_) @_name) arguments: (argument_list (string) @name)))
  definition: (_) @use.injected (#eq? @_name "usefixtures"))
((call function: (attribute attribute: (_) @_name) arguments: (argument_list (string) @name)) @use.injected
  (#any-of? @_name "usefixtures" "getfixturevalue") (#not-parent? @use.injected decorator))
((yield . (_) @value) @return (#set! fingerprints skip))
