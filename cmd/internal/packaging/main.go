// Command packaging writes what is installed beside the program: the man page, the completions and the licences, below
// share/, and the manifests of the Debian and npm packages. The Makefile runs it at the root of the module.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"runtime"
)

// platform is that of the program being packaged, in Go's words.
type platform struct{ OS, Arch string }

func main() {
	log.SetFlags(0)
	log.SetPrefix("packaging: ")
	var target platform
	flag.StringVar(&target.OS, "os", runtime.GOOS, "the program's GOOS")
	flag.StringVar(&target.Arch, "arch", runtime.GOARCH, "the program's GOARCH")
	out := flag.String("out", "bin", "the folder to write to")
	flag.Parse()
	if err := write(*out, target); err != nil {
		log.Fatal(err)
	}
}

func write(out string, target platform) error {
	files, err := renderTemplates(target)
	if err != nil {
		return err
	}
	if files["share/doc/coldstart/copyright"], err = licences(target); err != nil {
		return err
	}
	for name, text := range files {
		path := filepath.Join(out, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
