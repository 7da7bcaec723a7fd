; AngularJS 1.x

; What a module registers holds the functions declared in it. It is anonymous only so that its name hides nothing.
(call_expression function: (member_expression object: (_) @_module property: (_) @arg)
  arguments: (arguments . (string) @name . [(array (_) @value .) (_) @value] .) @def.registered @is.type @is.anonymous @mark.provides
  (#any-of? @arg "service" "factory" "provider" "controller" "directive" "component" "filter" "value" "constant")
  (#match? @_module "^(angular|\\w*([aA]pp|[mM]odule))\\b"))
(call_expression function: (member_expression object: (_) @_module property: (_) @_name) arguments: (arguments . (_) .) @mark.injects
  (#any-of? @_name "config" "run") (#match? @_module "^(angular|\\w*([aA]pp|[mM]odule))\\b"))
(assignment_expression left: (member_expression property: (_) @_name) right: (array) @mark.injects (#eq? @_name "$inject"))
(pair key: (_) @_name value: [(string) (array) (function_expression)] @mark.injects (#eq? @_name "controller"))
(pair key: (_) @_name value: (string) @value (#eq? @_name "templateUrl")) @mark.template
