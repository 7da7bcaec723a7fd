(variadic_parameter) @param.rest
(abstract_function_declarator parameters: (_) @func)
(call_expression function: (_) @callee arguments: (_) @args) @call
(field_expression argument: (_) @object field: (_) @name) @member
