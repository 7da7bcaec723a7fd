; task jar, task jar(type: Jar) { }, task('jar') and tasks.register('jar')
(call callee: (identifier) @_task (arguments . [(identifier) @name (call callee: (identifier) @name (closure)? @body)] .) (#eq? @_task "task")) @def.task @is.private
(call callee: (identifier) @_task (arguments . (string) @name) (closure)? @body (#eq? @_task "task")) @def.task @is.private
(call callee: (member object: (_) @_tasks name: (_) @_add) (arguments . (string) @name) (closure)? @body
  (#match? @_tasks "^(project\\.)?tasks$") (#any-of? @_add "register" "create")) @def.task @is.private
(source_file (call callee: (identifier) @_project (arguments . (string) @name .) (closure) @body (#eq? @_project "project")) @def.project @is.private)
(source_file (call callee: (_) @name . (closure) @body) @def.key)
; A block at the top is a section of the script, and no function: what it declares is a symbol.
(source_file (call (closure) @literal.Closure (#not-match? @literal.Closure "^\\{[\\w\\s,]*->")))
(source_file (operation . (identifier) @name . (list . (pair)) @body .) @def.key)
(source_file (operation . (identifier) . (list (pair name: (_) @name) @def.key) .))
(source_file (call callee: (_) @_ext . (closure (assignment name: (identifier) @name) @def.property) (#any-of? @_ext "ext" "project.ext")))
(source_file (assignment name: (member object: (_) @_ext name: (_) @name) (#any-of? @_ext "ext" "project.ext")) @def.property)

(call callee: (_) @_apply (arguments (pair name: (_) @_from value: [(string) @value (call (arguments . (string) @value .))]))
  (#match? @_apply "(^|\\.)apply$") (#eq? @_from "from")) @mark.script
(call callee: (_) @_apply (arguments (pair name: (_) @_plugin value: (string) @value)) (#match? @_apply "(^|\\.)apply$") (#eq? @_plugin "plugin")) @mark.plugin
(call callee: (identifier) @_id (arguments . (string) @value .) (#eq? @_id "id")) @mark.plugin
(call callee: (identifier) @_project (arguments . [(string) @value (pair value: (string) @value)]) (#eq? @_project "project")) @mark.project
(call callee: (identifier) @_include (arguments (string) @value @mark.project) (#eq? @_include "include") (#not-match? @value "[*/]"))

