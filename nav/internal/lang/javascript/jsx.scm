; A lower-case tag is an element of the page, not a name in scope.
([(jsx_opening_element name: (_) @callee) (jsx_self_closing_element name: (_) @callee)] @call (#match? @callee "^[A-Z]|\\."))
([(jsx_opening_element name: (identifier) @ignore) (jsx_self_closing_element name: (identifier) @ignore)] (#match? @ignore "^[a-z]"))
(jsx_closing_element name: [(identifier) @ignore (member_expression object: (_) @ignore) @ignore])
