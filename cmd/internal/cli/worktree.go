package cli

import (
	"encoding/json"
	"reflect"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/trees"
	"coldstart/gitint"
)

// pathsTag marks a field of a request that may hold paths of the repository.
const pathsTag = "paths"

// inTreeOfPaths gives the workspace to answer from, and the request as it reads there. They are others than those given
// only if the request's paths lead into another work tree of the clone.
func inTreeOfPaths[Request any](s *session, here *ops.Workspace, request Request) (*ops.Workspace, Request, error) {
	if !here.Repo.HasSiblings() {
		return here, request, nil
	}
	placer, placed := &trees.Placer{Caller: here.Repo, Abs: here.Abs}, request
	placeFields(placer, reflect.ValueOf(&placed).Elem())
	root, err := placer.Root()
	if err != nil || root == "" || root == here.Repo.Root {
		return here, request, err
	}
	s.flags.Root = root
	there, err := s.workspace()
	return there, placed, err
}

// placeFields replaces lists rather than changing them, since the request that was typed shares them.
func placeFields(placer *trees.Placer, request reflect.Value) {
	for _, field := range reflect.VisibleFields(request.Type()) {
		if _, holdsPaths := field.Tag.Lookup(pathsTag); !holdsPaths {
			continue
		}
		switch value := request.FieldByIndex(field.Index).Addr().Interface().(type) {
		case *string:
			*value = placer.Place(*value)
		case *[]string:
			var placed []string
			for _, typed := range *value {
				placed = append(placed, placer.Place(typed))
			}
			*value = placed
		case *[]byte:
			var specs any
			if json.Unmarshal(gitint.Text(*value), &specs) == nil {
				*value, _ = json.Marshal(placer.PlaceJSON("specs", specs)) // What was decoded can be encoded.
			}
		}
	}
}
