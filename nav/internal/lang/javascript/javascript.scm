(class_heritage (_) @base)
(field_definition property: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)] @lambda) @def.method
(field_definition property: (_) @name value: (_)? @value) @def.field
(field_definition "static" @is.static)

(formal_parameters [(identifier) (object_pattern) (array_pattern)] @name @param)
(formal_parameters (assignment_pattern left: (_) @name right: (_) @value) @param.optional)
(formal_parameters (rest_pattern (_) @name) @param.rest)

; Without declared fields, the constructor's assignments declare them.
(assignment_expression left: (member_expression object: (this) property: (_) @name) right: (_) @value) @attach.field
