package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

func TestAHugeBatchLineIsHeldToTheMemoryLimit(t *testing.T) {
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	huge := fmt.Sprintf(`{"id":"huge","dims":[2,2],"block":[%s"1,1"]}`, strings.Repeat(`"5..6,5..6",`, 100_000))
	cmd := exec.CommandContext(t.Context(), "lattice", "batch", "--max-memory", "32MiB")
	cmd.Stdin = strings.NewReader(huge + "\n" + `{"dims":[8,4]}`)
	out, _ := cmd.Output()
	first, second, _ := strings.Cut(string(out), "\n")
	if !strings.HasPrefix(first, `{"id":"huge","line":1,"error":`) || !strings.Contains(first, "memory") ||
		!strings.HasPrefix(second, `{"count":"495"`) || cmd.ProcessState.ExitCode() != exitFailed {
		t.Errorf("got %s, and %v", out, cmd.ProcessState)
	}
}
