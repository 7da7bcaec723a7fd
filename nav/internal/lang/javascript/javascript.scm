; A parameter that AngularJS injects is claimed and not bound, so that its name is looked up among what is registered.
(call_expression function: (member_expression object: (_) @_module property: (_) @_name)
  arguments: (arguments [(function_expression parameters: (formal_parameters (identifier) @alias @bind))
                         (array (function_expression parameters: (formal_parameters (identifier) @alias @bind)))])
  (#any-of? @_name "service" "factory" "provider" "controller" "directive" "filter" "config" "run")
  (#match? @_module "^(angular|\\w*([aA]pp|[mM]odule))\\b"))
((formal_parameters (identifier) @alias @bind) @_all (#match? @_all "\\$(scope|rootScope|http|q|state|timeout|location|log|resource)\\b"))
(assignment_expression left: (member_expression object: (identifier) @_object property: (_) @name) right: (function_expression) @value
  (#any-of? @_object "$scope" "vm" "ctrl" "self" "service" "factory")) @attach.field
(field_definition property: (_) @_name value: (array) @mark.injects (#eq? @_name "$inject"))

(class_heritage (_) @base)
(field_definition property: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)] @lambda) @def.method
(field_definition property: (_) @name value: (_)? @value) @def.field
(field_definition "static" @is.static)

(formal_parameters [(identifier) (object_pattern) (array_pattern)] @name @param)
(formal_parameters (assignment_pattern left: (_) @name right: (_) @value) @param.optional)
(formal_parameters (rest_pattern (_) @name) @param.rest)

; Without declared fields, the constructor's assignments declare them.
(assignment_expression left: (member_expression object: (this) property: (_) @name) right: (_) @value) @attach.field
