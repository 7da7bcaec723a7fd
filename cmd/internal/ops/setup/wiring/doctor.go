package wiring

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"coldstart/cmd/internal/ops/setup/clients"
	"coldstart/gitint"
	"coldstart/mergedriver"
	"coldstart/notes"
)

// Check is one finding of doctor.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// Status is how a Check came out.
type Status string

// The statuses. A Note is worth knowing, and nothing is broken.
const (
	OK    Status = "ok"
	Note  Status = "note"
	Fault Status = "fault"
)

const (
	kbInit         = "coldstart kb init"
	failuresShown  = 3
	failureIsFresh = 24 * time.Hour
)

// Diagnose checks the binary on PATH, the clients' wiring and git's. It changes nothing.
func Diagnose(repo *gitint.Repo, version string) []Check {
	binary := CheckBinary(version)
	checks := []Check{binary}
	wired := wiredClients(repo)
	for _, client := range wired {
		checks = append(checks, checkClient(repo, client, binary.Status != Fault)...)
	}
	if len(wired) == 0 {
		checks = append(checks, Check{"clients", Note, "none has hooks in this repository", "coldstart init"})
	}
	if !repo.IsGit() {
		return append(checks, Check{"git", Note, "this folder is not in git, so it has no git hooks or merge driver", ""})
	}
	return slices.Concat(checks, checkFailureLog(repo), checkGitHooks(repo), []Check{checkDriver(repo)})
}

// CheckBinary looks at the coldstart that stored commands find on PATH.
func CheckBinary(version string) Check {
	const fix = "install this program as coldstart, ahead of any other on PATH (make install)"
	path, err := exec.LookPath("coldstart")
	if err != nil {
		return Check{"binary", Fault, "no coldstart on PATH, so hooks do nothing", fix}
	}
	out, _ := runBriefly("", nil, path, "--version")
	switch major, _, _ := strings.Cut(version, "."); {
	case out == version:
		return Check{"binary", OK, path + " " + out, ""}
	case strings.HasPrefix(out, major+"."):
		return Check{"binary", Note, fmt.Sprintf("hooks run %s, version %s; this is %s", path, out, version), fix}
	}
	return Check{"binary", Fault, fmt.Sprintf("hooks run %s, whose version is %.40q; this is %s", path, out, version), fix}
}

func runBriefly(dir string, env []string, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), clients.Timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, append(os.Environ(), env...), time.Second
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

// checkClient plans an init for the client: whatever that would change is a fault.
func checkClient(repo *gitint.Repo, client clients.Name, runHooks bool) (checks []Check) {
	name, p := string(client), newPlan(repo)
	p.eitherGuidance = true
	experience := p.experienceOf(client)
	initAgain := fmt.Sprintf("coldstart init --client %s --experience %s", client, experience)
	stored, settings := p.storedCommands(client), p.text(client.HookFile())

	p.wireClients([]clients.Name{client}, experience)
	for _, s := range p.report.Skipped {
		if s.Reason == notOurs {
			checks = append(checks, Check{name, Note, s.Path + " is your own, and is not checked", ""})
		} else {
			checks = append(checks, Check{name, Fault, s.Path + ": " + s.Reason, "mend the file, then " + initAgain})
		}
	}
	if slices.ContainsFunc(stored, isNPMHook) {
		checks = append(checks, Check{name, Fault, client.HookFile() + " still runs the npm package's hooks", initAgain})
	} else if pending := p.pending(); pending != "" {
		checks = append(checks, Check{name, Fault, "missing or out of date: " + pending, initAgain})
	}
	if p.changes(permissionsRole) {
		checks = append(checks, Check{name, Fault, "its permission rules for coldstart are missing or out of date", initAgain})
	}
	if fault := settingsFault(client, settings); fault != "" {
		checks = append(checks, Check{name, Fault, "its hooks are ignored", fault})
	}
	if runHooks {
		checks = append(checks, probeHooks(repo, client, stored, p.storedCommands(client))...)
	}
	return checks
}

// pending names the files that the plan would change.
func (p *plan) pending() string {
	paths := p.changed()
	for i, path := range paths {
		paths[i] = p.display(path)
	}
	return strings.Join(paths, ", ")
}

// changes reports whether the plan edits any file for this purpose.
func (p *plan) changes(purpose string) bool {
	return slices.ContainsFunc(p.changed(), func(path string) bool { return slices.Contains(p.files[path].purposes, purpose) })
}

// probeHooks runs the stored commands that are byte for byte ours. Any other
// line in a settings file is somebody else's program, and is never run. One that
// init would replace is reported as out of date, and not again here.
func probeHooks(repo *gitint.Repo, client clients.Name, stored, afterInit []string) (checks []Check) {
	name, ran := string(client), 0
	for _, command := range stored {
		if !slices.ContainsFunc(client.Hooks(), func(h clients.Hook) bool { return client.Command(h.Event) == command }) {
			if strings.Contains(command, "coldstart hook") && slices.Contains(afterInit, command) {
				detail := fmt.Sprintf("not run, because init did not write it: %.120q", command)
				checks = append(checks, Check{name, Note, detail, ""})
			}
			continue
		}
		out, err := runBriefly(repo.Root, []string{clients.ProbeEnv + "=1"}, clients.Shell(), "-c", command)
		if err != nil || out != clients.ProbeReply {
			const fix = "run it without 2>/dev/null to see why, or install coldstart again"
			return append(checks, Check{name, Fault, "no answer from: " + command, fix})
		}
		ran++
	}
	if ran == 0 {
		return checks
	}
	detail := fmt.Sprintf("%d hooks answer", ran)
	if client == clients.Codex {
		detail += "; Codex runs them only once you have approved them with /hooks"
	}
	return append(checks, Check{name, OK, detail, ""})
}

func checkFailureLog(repo *gitint.Repo) []Check {
	path := filepath.Join(repo.CommonDir, notes.LocalDir, clients.FailureLog)
	data, _ := os.ReadFile(path)
	info, err := os.Stat(path)
	if err != nil || len(data) == 0 {
		return nil
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	detail := fmt.Sprintf("%d logged", len(lines))
	if time.Since(info.ModTime()) > failureIsFresh {
		detail += ", none in the last day"
	}
	for _, line := range lines[max(0, len(lines)-failuresShown):] {
		detail += fmt.Sprintf("\n%.200s", line)
	}
	return []Check{{"hook log", Note, detail, "no turn was harmed; to clear the log, delete " + newPlan(repo).display(path)}}
}

func checkGitHooks(repo *gitint.Repo) (checks []Check) {
	const name = "git hooks"
	p := newPlan(repo)
	if err := p.wireGitHooks(); err != nil {
		return []Check{{name, Fault, err.Error(), "make git work in this repository"}}
	}
	for _, s := range p.report.Skipped {
		checks = append(checks, Check{name, Note, s.Path + ": " + s.Reason, ""})
	}
	if pending := p.pending(); pending != "" {
		return append(checks, Check{name, Fault, "missing or out of date: " + pending, kbInit})
	}
	if checks == nil {
		return []Check{{name, OK, strings.Join(gitHooks(), ", "), ""}}
	}
	return checks
}

func checkDriver(repo *gitint.Repo) Check {
	const name = "merge driver"
	switch state, err := mergedriver.Check(repo); {
	case err != nil:
		return Check{name, Fault, err.Error(), "make git work in this repository"}
	case !hasLine(newPlan(repo).text(".gitattributes"), notes.AttributesLine):
		return Check{name, Fault, ".gitattributes lacks " + notes.AttributesLine + ", so logs conflict in other clones", kbInit}
	case state == mergedriver.Incomplete:
		return Check{name, Fault, "half registered or out of date, so logs may conflict", kbInit}
	case state == mergedriver.Absent:
		return Check{name, Fault, "not registered in this clone; logs merge as a plain union", kbInit}
	}
	return Check{name, OK, "registered", ""}
}
