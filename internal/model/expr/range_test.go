package expr

import (
	"fmt"
	"strings"
	"testing"
)

func TestRanges(t *testing.T) {
	for text, want := range map[string][2]string{ // as fractions, and as integers
		"4":       {"4/1 4/1", "4 4"},
		"2..n/2":  {"2/1 7/2", "2 3"},
		"n/2..":   {"7/2 <nil>", `write "n//2"`},
		"..-0.5":  {"<nil> -1/2", "<nil> -1"},
		"n..2":    {"7/1 2/1", "7 2"},
		"7-5":     {"2/1 2/1", "2 2"},
		"5..2":    {`write "2..5"`, `write "2..5"`},
		"2-5":     {`write "2..5"`, `write "2..5"`},
		"..":      {"expected a number", "expected a number"},
		"1..2..3": {"unexpected", "unexpected"},
		"1..x":    {"depends on the point", "depends on the point"},
	} {
		r, err := ParseRange(text)
		got := [2]string{fmt.Sprint(err), fmt.Sprint(err)}
		if err == nil {
			got = [2]string{fmt.Sprintln(r.Fractions(sevenAndTwo)), fmt.Sprintln(r.Integers(sevenAndTwo))}
		}
		if !strings.Contains(got[0], want[0]) || !strings.Contains(got[1], want[1]) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
