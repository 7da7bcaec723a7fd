package csharp

import (
	"path"
	"strings"

	"coldstart/nav/internal/lang/respell"
	"coldstart/nav/internal/lang/spec"
)

// project is what the .csproj files of one folder say, with the Directory.Build.props above them.
type project struct {
	dir        string
	names      []string
	references map[string]string // the folder of each project by its name; "" where that is not written plainly
	usings     []string
}

type projectIn string

// projectOf gives the project of a folder or of the closest one above it, or nil.
func projectOf(r spec.Repo, dir string) *project {
	return spec.Cached(r, projectIn(dir), func() *project {
		p := &project{dir: dir, references: map[string]string{}}
		for file := range spec.In(r, dir) {
			if name, ok := strings.CutSuffix(path.Base(r.Path(file)), ".csproj"); ok {
				p.names = append(p.names, name)
				p.read(r, file)
			}
		}
		switch {
		case p.names != nil:
			if file, ok := spec.Nearest(r, dir, "Directory.Build.props"); ok {
				p.read(r, file)
			}
			return p
		case dir == "":
			return nil
		}
		return projectOf(r, spec.Dir(dir))
	})
}

func (p *project) read(r spec.Repo, file int) {
	items := respell.Regexp(`<(ProjectReference|PackageReference|Reference|Using)\s[^>]*?Include="([^"]+)"`)
	for _, item := range items.FindAllStringSubmatch(string(r.Text(file)), -1) {
		switch included := strings.ReplaceAll(item[2], `\`, "/"); item[1] {
		case "Using":
			p.usings = append(p.usings, included)
		case "ProjectReference":
			name := path.Base(included[strings.LastIndexByte(included, ')')+1:])
			p.references[strings.TrimSuffix(name, ".csproj")] = spec.Join(spec.Dir(r.Path(file)), spec.Dir(included))
		default:
			p.references[included] = ""
		}
	}
}

type reachOf struct{ *project }

// reach gives the names of the projects that one refers to, directly or through others.
func reach(r spec.Repo, from *project) map[string]bool {
	return spec.Cached(r, reachOf{from}, func() map[string]bool {
		names, seen := map[string]bool{}, map[*project]bool{}
		var visit func(p *project)
		visit = func(p *project) {
			seen[p] = true
			for name, dir := range p.references {
				names[name] = true
				if next := projectOf(r, dir); dir != "" && next != nil && next.dir == dir && !seen[next] {
					visit(next)
				}
			}
		}
		visit(from)
		return names
	})
}

// sees follows project references. A file outside all projects may be linked into any.
func sees(r spec.Repo, from, to int) bool {
	user, used := projectOf(r, spec.Dir(r.Path(from))), projectOf(r, spec.Dir(r.Path(to)))
	if user == nil || used == nil || user == used {
		return true
	}
	for _, name := range used.names {
		if reach(r, user)[name] {
			return true
		}
	}
	return false
}

// fromProjectUsings finds a name in the namespaces that the project file imports for all its files.
func fromProjectUsings(r spec.Repo, file int, name string) spec.Target {
	if p := projectOf(r, spec.Dir(r.Path(file))); p != nil {
		for _, namespace := range p.usings {
			if fullName := namespace + "." + name; len(r.Declaring(file, fullName)) > 0 {
				return spec.Target{Name: fullName}
			}
		}
	}
	return spec.Target{}
}
