// Package pages makes the two pages for people, the graph and the notebook. Each is one HTML file that holds its
// script, style and data. The front end is in web/.
package pages

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"path"
	"regexp"
	"strings"
)

//go:embed web/page.html web/common web/graph web/notebook
var web embed.FS

// assemble gives the page of a folder of web/. Its script can read overview at once, and details when they are unpacked.
func assemble(folder, title string, overview, details any) ([]byte, error) {
	// Marshal escapes <, so no text can end the element that holds it.
	plain, err := json.Marshal(overview)
	if err != nil {
		return nil, err
	}
	packed, err := pack(details)
	if err != nil {
		return nil, err
	}
	script, style := link(folder+"/main.js"), source("common/style.css")+source(folder+"/style.css")
	policy := fmt.Sprintf("default-src 'none'; script-src '%s'; style-src '%s'; "+
		"img-src data:; base-uri 'none'; form-action 'none'",
		digest(script), digest(style))
	filler := strings.NewReplacer(
		"{{policy}}", policy, "{{title}}", html.EscapeString(title), "{{style}}", style,
		"{{body}}", source(folder+"/body.html"),
		"{{overview}}", string(plain), "{{script}}", script, "{{details}}", packed)
	return []byte(filler.Replace(source("page.html"))), nil
}

func pack(value any) (string, error) {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if err := json.NewEncoder(zip).Encode(value); err != nil {
		return "", err
	}
	err := zip.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// source gives an embedded file with the line endings that a browser hashes.
func source(name string) string {
	text, err := web.ReadFile("web/" + name)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// link joins a module and those that it imports into one script, each in a scope of its own. It knows
// `import { a } from "./b.js";` and `export` before a function or a constant; the linter allows no other form.
func link(entry string) string {
	imports := regexp.MustCompile(`(?m)^import (\{[^}]*\}) from "([^"]+)";`)
	exports := regexp.MustCompile(`(?m)^export ((?:async function|function|const) (\w+))`)
	var script strings.Builder
	linked := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if linked[name] {
			return
		}
		linked[name] = true
		body := imports.ReplaceAllStringFunc(source(name), func(statement string) string {
			parts := imports.FindStringSubmatch(statement)
			imported := path.Join(path.Dir(name), parts[2])
			add(imported)
			return fmt.Sprintf("const %s = modules[%q];", parts[1], imported)
		})
		var names []string
		for _, parts := range exports.FindAllStringSubmatch(body, -1) {
			names = append(names, parts[2])
		}
		fmt.Fprintf(&script, "modules[%q] = (() => {\n%sreturn { %s };\n})();\n",
			name, exports.ReplaceAllString(body, "$1"), strings.Join(names, ", "))
	}
	script.WriteString("\"use strict\";\nconst modules = {};\n")
	add(entry)
	return script.String()
}

// table numbers the distinct texts that it is given, so that a page holds each once.
type table struct {
	texts   []string
	numbers map[string]int
}

func newTable() *table { return &table{texts: []string{}, numbers: map[string]int{}} }

func (t *table) number(text string) int {
	number, ok := t.numbers[text]
	if !ok {
		number = len(t.texts)
		t.texts, t.numbers[text] = append(t.texts, text), number
	}
	return number
}
