; Laravel

(member_call_expression object: (variable_name) @_this name: (name) @arg
  arguments: (arguments . (argument [(class_constant_access_expression . (_) @value @of) (string) @value] .)) (#eq? @_this "$this")
  (#any-of? @arg "hasOne" "hasMany" "belongsTo" "belongsToMany" "hasOneThrough" "hasManyThrough" "morphOne" "morphMany" "morphToMany" "morphedByMany")) @mark.relation

([(scoped_call_expression name: (name) @value) (member_call_expression name: (name) @value)] @mark.route
  (#any-of? @value "get" "post" "put" "patch" "delete" "options" "any" "match" "fallback" "controller" "resource" "apiResource" "resources" "apiResources" "singleton" "apiSingleton"))

(function_call_expression function: (name) @_name arguments: (arguments . (argument [(string) (encapsed_string)] @value .)) (#eq? @_name "view")) @mark.view
(member_call_expression name: (name) @_name arguments: (arguments . (argument [(string) (encapsed_string)] @value .)) (#any-of? @_name "view" "markdown")) @mark.view
(scoped_call_expression scope: (name) @_class name: (name) @_name arguments: (arguments . (argument [(string) (encapsed_string)] @value .))
  (#any-of? @_class "View" "Mail") (#any-of? @_name "make" "send")) @mark.view
(scoped_call_expression scope: (name) @_class name: (name) @_name arguments: (arguments . (_) . (argument [(string) (encapsed_string)] @value .))
  (#eq? @_class "Route") (#eq? @_name "view")) @mark.view
(object_creation_expression (name) @_class (arguments (argument name: (_) @_name [(string) (encapsed_string)] @value) @mark.view)
  (#eq? @_class "Content") (#any-of? @_name "view" "markdown" "text" "html"))

; The container gives an instance of the class that it is asked for.
(function_call_expression function: (name) @_name arguments: (arguments . (argument (class_constant_access_expression) @of)) (#any-of? @_name "app" "resolve")) @same
(member_call_expression object: (_) @_app name: (name) @_name arguments: (arguments . (argument (class_constant_access_expression) @of))
  (#any-of? @_app "$app" "$this->app" "app()" "$container" "$this->container") (#any-of? @_name "make" "get")) @same
