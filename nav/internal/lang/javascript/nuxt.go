package javascript

import (
	"path"
	"strings"

	"coldstart/nav/internal/facts"
	"coldstart/nav/internal/lang/spec"
)

type nuxtKey string

// nuxtComponents gives the components that Nuxt imports by itself for the application around a file, by the names of
// their tags.
func nuxtComponents(r spec.Repo, file int) map[string][]int {
	for _, config := range []string{"nuxt.config.ts", "nuxt.config.js"} {
		found, ok := spec.Nearest(r, spec.Dir(r.Path(file)), config)
		if !ok {
			continue
		}
		root := spec.Dir(r.Path(found))
		return spec.Cached(r, nuxtKey(root), func() map[string][]int {
			components := map[string][]int{}
			for _, dir := range []string{spec.Join(root, "components"), spec.Join(root, "app/components")} {
				for i, to := r.Under(dir); i < to; i++ {
					if name := nuxtName(r.Path(i)[len(dir)+1:]); name != "" {
						components[name], components["Lazy"+name] = append(components[name], i),
							append(components["Lazy"+name], i)
					}
				}
			}
			return components
		})
	}
	return nil
}

// nuxtName puts the folders of a component before its name, unless that repeats them: base/Button.vue and
// base/BaseButton.vue are BaseButton.
func nuxtName(file string) string {
	if path.Ext(file) != ".vue" {
		return ""
	}
	name, folders := strings.TrimSuffix(spec.Pascal(facts.Stem(file)), "Index"), strings.Split(spec.Dir(file), "/")
	join := func(folders []string) string { return spec.Pascal(strings.Join(folders, "-")) }
	for i := range folders {
		if strings.HasPrefix(name, join(folders[i:])) {
			return join(folders[:i]) + name
		}
	}
	return join(folders) + name
}

func autoImported(r spec.Repo, file int, m *facts.Mark) []int {
	return nuxtComponents(r, file)[m.Value]
}

func tagNames(r spec.Repo, file int) []string {
	if _, below, ok := strings.Cut("/"+r.Path(file), "/components/"); ok && nuxtComponents(r, file) != nil {
		return []string{nuxtName(below), "Lazy" + nuxtName(below)}
	}
	return nil
}
