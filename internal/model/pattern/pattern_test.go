package pattern

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Package lattice holds the automaton to a brute-force matcher, on whole problems.

// forbid compiles one forbidden pattern, for the steps R and D on a small board.
func forbid(t *testing.T, text string) ([]Mode, error) {
	parsed, err := Parse(text)
	if err != nil {
		return nil, err
	}
	node, err := parsed.Bind(2, "RD", expr.Vars{})
	if err != nil {
		return nil, err
	}
	automaton, err := Compile(t.Context(), &Rules{
		Forbid: []*Node{node}, Steps: [][]int{{1, 0}, {0, 1}}, Names: "RD", Closed: make([]shape.Set, 2),
		Box: polytope.Box{Lo: []int{0, 0, 0}, Hi: []int{40, 40, 80}},
	})
	if err != nil {
		return nil, err
	}
	return automaton.Modes, nil
}

func TestAutomataAreMinimal(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	for text, want := range map[string]int{
		"RRR": 3, "R{3}": 3, "R+RR": 3, "RRR|RRRD": 3, "RRRR|DDDD": 7, "RD": 2, "R{1000}": 1000, "R{20000}D": 20001,
		"R.{5}D": 64, "R.{30}": 31, "R.{0,30}D": 2, ".{30}D": 31, "R{3,1}": 1, "R*": 0, "[dx>0]{2}": 2, "[1<0]": 1,
		"R{i}D{i} for i=2..9": 4, "(R{3}){2}": 6, "[x+y=i]RRRR for i=1..30": 5,
	} {
		if modes, err := forbid(t, text); err != nil || len(modes) != want {
			t.Errorf("%s has %d modes, %v; want %d", text, len(modes), err, want)
		}
	}
}

func TestMistakesShowTheirPlaceAndTheSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "column 1: the pattern is empty",
		"RRX":                    `column 3: "X" names no step; the names are D, R`,
		"R[DX]":                  `column 4: "X" names no step`,
		"R3":                     `column 2: unexpected "3"; repeats are written R{3}`,
		"*R":                     `column 1: unexpected "*"; a repeat follows what it repeats`,
		"RR,DD":                  `column 3: unexpected ","; choices are written RR|DD`,
		"RR or DD":               `column 4: "or" belongs to tests; choices are written RR|DD`,
		"[dx]":                   "column 2: a test compares, as in [dx>0]",
		"R(D":                    `column 4: expected ")" to close the "(" at column 2`,
		"R)":                     `column 2: ")" closes nothing`,
		"R[x=1":                  `column 6: expected "]" to close the "[" at column 2`,
		"[R, D]":                 `column 2: names in brackets stand side by side; write "[RD]"`,
		"R{1..3}":                "column 3: write a number of repeats as {3}, {3,} or {0,3}",
		"R{x}":                   `column 3: "x" depends on the point`,
		"R[z=1]":                 `column 3: there is no axis "z"`,
		"R[x+1]":                 `column 3: "x+1" is a number, not a condition`,
		"R[x=i]":                 `column 5: "i" has no value; end the text with a family`,
		"R{i} for i=1:3":         `column 13: ":" is not an operator; write ".." for a range`,
		"R{x} for x=1..3":        `column 10: "x" can't be a variable of this family`,
		"R for i=1..2 for j=1..": `column 14: a family has one "for"`,
	} {
		if _, err := forbid(t, text); !errors.Is(err, fault.ErrInvalid) || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	for text, want := range map[string]string{
		strings.Repeat("R", 4097):                                 "4 KiB",
		strings.Repeat("(", 201) + "R" + strings.Repeat(")", 201): "limit of 200",
		"R.{30}D":                  "65,536",
		"((R{1000}){1000}){1000}":  "2^20",
		"R{i}D{i} for i=1..100000": "2^18",
	} {
		if _, err := forbid(t, text); !errors.Is(err, fault.ErrLimit) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want the limit %s", text, err, want)
		}
	}
}

var hasColumn = regexp.MustCompile(`^column \d+: `)

func checkAnyText(t *testing.T, text string) {
	_, err := forbid(t, text)
	placed := errors.Is(err, fault.ErrInvalid) && hasColumn.MatchString(err.Error())
	if err != nil && !placed && !errors.Is(err, fault.ErrLimit) {
		t.Fatalf("%q: %v", text, err)
	}
}

func TestAnyTextCompilesOrIsRefusedWithAPlace(t *testing.T) {
	pieces := strings.Fields(`R D R D . . ( ( ) ) | * + ? ^ $ [ ] { } , {2} {1,} {0,i} [^R] [x=i] [dy>0] [t%2=0] x 1 = - .. for if ｛ 右 ÷`)
	pieces = append(pieces, " ", " for i=1..2", ", j=0..i", "\xff", "\x00")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range 1 + random.IntN(7) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkAnyText(t, text.String())
	}
}

func FuzzPattern(f *testing.F) {
	f.Add("(^|[^R])R{2,i}[x%2=0 and dy>0]$ for i=1..3")
	f.Fuzz(checkAnyText)
}
