((command name: (command_name) @_command . argument: (_) @spec) @import @is.wildcard @is.reexport (#any-of? @_command "source" "."))
((command name: (command_name) @value) @mark.runs (#match? @value "[.]sh\"?$"))
((command name: (command_name) @_shell . argument: (_) @value) @mark.runs (#any-of? @_shell "sh" "bash" "exec") (#match? @value "[.]sh\"?$"))

(function_definition name: (_) @name body: (_) @body) @def.function
((variable_assignment name: (variable_name) @name) @def.variable (#not-parent? @def.variable command))
(variable_assignment name: (subscript name: (_) @name)) @amend
(declaration_command) @wrap

(command name: (command_name (word) @name)) @call
; Variables are global unless a caller says otherwise, and a function may be named in any word, as in `trap cleanup EXIT`.
[(variable_name) (raw_string) (string_content)] @ref.words
((word) @ref.words (#not-parent? @ref.words command_name function_definition))
