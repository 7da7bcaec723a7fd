// Package gradle links the scripts of a Gradle build, whether they are Groovy or Kotlin.
package gradle

import (
	"path"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

// Conventions follow `apply from:`, project paths, and the ids of plugins that are scripts of the build itself.
var Conventions = [...]spec.Convention{
	{Mark: "script", Kind: "apply", Targets: appliedScript, Reaches: isScript},
	{Mark: "project", Targets: buildFile, Reaches: isScript},
	{Mark: "plugin", Targets: pluginScript, Reaches: isScript},
}

func isScript(file string) bool {
	return strings.HasSuffix(file, ".gradle") || strings.HasSuffix(file, ".gradle.kts")
}

// script finds a file by its path without .gradle or .gradle.kts.
func script(r spec.Repo, stem string) []int {
	for _, extension := range []string{".gradle", ".gradle.kts"} {
		if file, ok := r.Lookup(stem + extension); ok {
			return []int{file}
		}
	}
	return nil
}

// rootOf is the folder of the closest settings file, or else the file's own.
func rootOf(r spec.Repo, file int) string {
	for dir := range spec.Ancestors(spec.Dir(r.Path(file))) {
		if script(r, spec.Join(dir, "settings")) != nil {
			return dir
		}
	}
	return spec.Dir(r.Path(file))
}

func appliedScript(r spec.Repo, file int, m *facts.Mark) []int {
	written, dirs := m.Value, []string{spec.Dir(r.Path(file)), rootOf(r, file)}
	if variable, rest, ok := strings.Cut(written, "/"); ok && strings.HasPrefix(variable, "$") {
		written = rest
		if strings.Contains(variable, "root") {
			dirs = dirs[1:]
		} else if !strings.Contains(variable, "projectDir") {
			return nil
		}
	}
	for _, dir := range dirs {
		if applied, ok := r.Lookup(spec.Join(dir, written)); ok && isScript(r.Path(applied)) {
			return []int{applied}
		}
	}
	return nil
}

// buildFile finds the script of :a:b in a/b, under its usual name or that of its folder.
func buildFile(r spec.Repo, file int, m *facts.Mark) []int {
	if !isScript(r.Path(file)) {
		return nil
	}
	dir := spec.Join(rootOf(r, file), strings.ReplaceAll(m.Value, ":", "/"))
	if usual := script(r, spec.Join(dir, "build")); usual != nil {
		return usual
	}
	return script(r, spec.Join(dir, path.Base(dir)))
}

func pluginScript(r spec.Repo, file int, m *facts.Mark) []int {
	if !isScript(r.Path(file)) {
		return nil
	}
	return spec.Closest(r, file, append(spec.Ending(r, "src/main/groovy/"+m.Value+".gradle"),
		spec.Ending(r, "src/main/kotlin/"+m.Value+".gradle.kts")...))
}
