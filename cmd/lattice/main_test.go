package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"lattice": main}) }

// status runs lattice like exec, and requires an exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("lattice", args[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s, want %s", got, args[0])
	}
	if message := ts.ReadFile("stderr"); args[0] != "0" && (!strings.HasPrefix(message, "lattice: ") || strings.Count(message, "\n") > 2) {
		ts.Fatalf("the message is not a line or two that start with the program's name")
	}
}

func runScripts(t *testing.T, folder string) {
	stored, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  folder,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Setup: func(env *testscript.Env) error {
			env.Setenv("STORED", stored)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
	})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

func TestPublishedCounts(t *testing.T) {
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	text, err := os.ReadFile("../../testdata/published.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		got, err := exec.Command("lattice", strings.Fields(fields[1])...).CombinedOutput()
		if err != nil || string(got) != fields[2]+"\n" {
			t.Errorf("%s: got %q, %v; %s gives %s", fields[1], got, err, fields[0], fields[2])
		}
	}
}

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	shownFile    = regexp.MustCompile(`^cat (\S+)$`)
	otherTools   = regexp.MustCompile(`\b(jq|python3|awk)\b`)
)

// TestDocs runs every console block of the manual: each "$ " line is a bash
// command, followed by its output. Showing a new file with cat makes it.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	folder, examples := t.TempDir(), 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		var script, files strings.Builder
		script.WriteString("[!exec:bash] skip\n")
		made := map[string]bool{}
		for _, block := range consoleBlock.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\r", ""), -1) {
			for _, example := range strings.Split("\n"+strings.TrimSuffix(block[1], "\n"), "\n$ ")[1:] {
				command, output, _ := strings.Cut(strings.ReplaceAll(example, "\\\n", "")+"\n", "\n")
				if name := shownFile.FindStringSubmatch(command); name != nil && !made[name[1]] {
					made[name[1]] = true
					fmt.Fprintf(&files, "-- %s --\n%s", name[1], output)
					continue
				}
				examples++
				condition := ""
				for _, tool := range otherTools.FindAllString(command, -1) {
					condition += "[exec:" + tool + "] "
				}
				fmt.Fprintf(&files, "-- run%d.sh --\nexec 2>&1\n%s\ntrue\n-- want%d --\n%s", examples, command, examples, output)
				fmt.Fprintf(&script, "# %s\n%sexec bash run%d.sh\n%scmp stdout want%d\n", command, condition, examples, condition, examples)
			}
		}
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(page)+".txtar"), []byte(script.String()+files.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if examples == 0 {
		t.Fatal("found no examples")
	}
	runScripts(t, folder)
}

func TestHelpExamplesParse(t *testing.T) {
	root := newRoot(newConsole())
	for _, cmd := range root.Commands() {
		if !strings.Contains(cmd.Example, "lattice "+cmd.Name()) {
			t.Errorf("%s has no example", cmd.Name())
		}
		for line := range strings.Lines(cmd.Long + "\n" + cmd.UsageString()) {
			if cmd.GroupID != "" && len([]rune(line)) > helpWidth+1 {
				t.Errorf("a line of the help of %s is too wide: %s", cmd.Name(), line)
			}
		}
		for _, used := range regexp.MustCompile(`lattice `+cmd.Name()+`[^|\n]*`).FindAllString(cmd.Example, -1) {
			for _, name := range regexp.MustCompile(` --([a-z-]+)`).FindAllStringSubmatch(used, -1) {
				if cmd.Flags().Lookup(name[1]) == nil {
					t.Errorf("%s: there is no --%s", used, name[1])
				}
			}
		}
	}
}

func TestStreamsAnswerBeforeTheirInputEnds(t *testing.T) {
	for args, exchange := range map[string][2]string{
		"horse":           {"6 6 3 3", "6"},
		"batch":           {`{"dims":[8,4]}`, `{"count":"495","method":"formula"}`},
		"rank --dims 3,2": {"RRDDR", "2"},
	} {
		cmd := exec.CommandContext(t.Context(), "lattice", strings.Fields(args)...)
		in, _ := cmd.StdinPipe()
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		answers := bufio.NewScanner(out)
		for range 3 {
			if fmt.Fprintln(in, exchange[0]); !answers.Scan() || answers.Text() != exchange[1] {
				t.Errorf("%s answered %q", args, answers.Text())
			}
		}
		if in.Close(); cmd.Wait() != nil {
			t.Errorf("%s ended with %v", args, cmd.ProcessState)
		}
	}
}

func TestInterruptEndsAnEndlessSequence(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "lattice", "seq", "--n", "0..1e18", "--dims", "n,n,n", "--steps", "delannoy", "--mod", "7")
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if first, err := bufio.NewReader(out).ReadString('\n'); first != "0 1\n" {
		t.Fatalf("the first line is %q, %v", first, err)
	}
	if cmd.Process.Signal(os.Interrupt) != nil {
		t.Skip("this system can't send an interrupt")
	}
	// A shell stops its loop only if the signal itself ended the command.
	if _ = cmd.Wait(); cmd.ProcessState.String() != "signal: interrupt" {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
}

func TestAnIgnoredInterruptStaysIgnored(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs a Unix shell")
	}
	cmd := exec.CommandContext(t.Context(), "bash", "-c", "trap '' INT; exec lattice horse")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewScanner(out)
	for range 3 { // the first answer shows that the program has started
		if fmt.Fprintln(in, "6 6 3 3"); !answers.Scan() || cmd.Process.Signal(os.Interrupt) != nil {
			t.Fatal("it stopped answering")
		}
	}
	if in.Close(); cmd.Wait() != nil {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
}
