package cli

import (
	"net/url"
	"path/filepath"
	"time"

	"github.com/pkg/browser"

	"coldstart/cmd/internal/ops"
	"coldstart/cmd/internal/ops/pages"
)

// openerPatience is how long a browser gets to fail. Some openers return only when the browser is closed.
const openerPatience = 2 * time.Second

func pageCommands() []command {
	return []command{
		custom[graphCommand]("graph", "Open the repository as a graph in the browser"),
		custom[kbViewCommand]("kb view", "Open the notebook in the browser"),
	}
}

type pageFlags struct {
	NoOpen bool `help:"Write the page without opening it; --json does the same."`
}

type graphCommand struct {
	pages.GraphRequest
	pageFlags
}

func (c *graphCommand) run(s *session) error {
	workspace, err := s.workspace()
	if err != nil {
		return err
	}
	result, err := pages.Operations{Workspace: workspace}.Graph(c.GraphRequest)
	if err != nil {
		return err
	}
	return c.show(s, result, result.Path)
}

type kbViewCommand struct {
	pages.KBViewRequest
	pageFlags
}

func (c *kbViewCommand) run(s *session) error {
	workspace, err := s.workspace()
	if err != nil {
		return err
	}
	result, err := pages.Operations{Workspace: workspace}.KBView(c.KBViewRequest)
	if err != nil {
		return err
	}
	return c.show(s, result, result.Path)
}

func (f pageFlags) show(s *session, result ops.Result, path string) error {
	if err := s.print(result); err != nil || f.NoOpen || s.flags.JSON {
		return err
	}
	browser.Stdout, browser.Stderr = nil, nil
	opened := make(chan error, 1)
	go func() { opened <- browser.OpenURL((&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()) }()
	select {
	case err := <-opened:
		if err != nil {
			s.warn("no browser could be started; open the file above in one")
		}
	case <-time.After(openerPatience):
	}
	return nil
}
