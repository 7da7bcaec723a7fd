; Django

(call function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (argument_list . [(string) (identifier) (attribute)] @value @of) (#any-of? @_name "ForeignKey" "OneToOneField" "ManyToManyField")) @mark.model
(call function: [(identifier) @_name (attribute attribute: (_) @_name)]
  arguments: (argument_list (keyword_argument name: (_) @_key value: [(string) (identifier) (attribute)] @value @of) @mark.model)
  (#any-of? @_name "ForeignKey" "OneToOneField" "ManyToManyField") (#any-of? @_key "to" "through"))
(call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (argument_list . (string) @value . (string)? @arg) (#eq? @_name "get_model")) @mark.model
(assignment left: (identifier) @_name right: (string) @value (#eq? @_name "AUTH_USER_MODEL")) @mark.model @mark.user
(class_definition superclasses: (_) @_bases body: (block (expression_statement (assignment left: (identifier) @_name right: (string) @value) @mark.label))
  (#match? @_bases "Config\\b") (#eq? @_name "label"))

(call function: (identifier) @_name
  arguments: (argument_list . (_) . [
    (call function: (attribute object: (_) @of attribute: (_) @_as_view))
    (call arguments: (argument_list . [(identifier) @of (attribute) @of (call function: (attribute object: (_) @of attribute: (_) @_as_view))]))
    (identifier) @of
    (attribute) @of])
  (#any-of? @_name "path" "re_path" "url") (#eq? @_as_view "as_view")) @mark.url
(call function: (attribute object: (_) @_router attribute: (_) @_name) arguments: (argument_list . (string) . [(identifier) (attribute)] @of)
  (#eq? @_name "register") (#match? @_router "(?i)router")) @mark.url
(call function: (identifier) @_name arguments: (argument_list . [(string) @value (tuple . (string) @value)]) (#eq? @_name "include")) @mark.urlconf
(assignment left: (identifier) @_name right: (string) @value (#eq? @_name "ROOT_URLCONF")) @mark.urlconf
((string . (string_start) . (string_content) @value . (string_end)) @mark.setting (#match? @value "^[a-z_]\\w*(\\.[A-Za-z_]\\w*){2,}$"))

((string . (string_start) . (string_content) @value . (string_end)) @mark.template (#match? @value "^[\\w/.-]+\\.(html?|txt|xml|jinja2?|j2)$"))
(call function: [(identifier) @_name (attribute attribute: (_) @_name)] (#eq? @_name "Library")) @mark.library
