package request

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/lattice"
)

// withSteps returns the problem of --dims 3,-3 with some steps, for n = 2.
func withSteps(text string) (lattice.Problem, error) {
	template, err := Parse(&Request{Dims: {"3,-3"}, Steps: {text}}, nil, 0)
	if err != nil {
		return lattice.Problem{}, err
	}
	return template.Problem(expr.Vars{N: 2, HasN: true})
}

func TestSteps(t *testing.T) {
	for text, want := range map[string]string{
		"unit":                             "[[1 0] [0 -1]] ",
		"+unit":                            "[[1 0] [0 1]] ",
		"-delannoy":                        "[[-1 -1] [-1 0] [0 -1]] ",
		"(n+1)*unit":                       "[[3 0] [0 -3]] ",
		"i*unit for i=1..n":                "[[1 0] [0 -1] [2 0] [0 -2]] ",
		"+i*unit for i=1..n":               "[[1 0] [0 1] [2 0] [0 2]] ",
		"-2*unit":                          "[[-2 0] [0 -2]] ",
		"i*unit for i=-1..1 if i!=0":       "[[-1 0] [0 1] [1 0] [0 -1]] ",
		"(1,0), (0,1)":                     "[[1 0] [0 1]] ",
		"{(1, 0), (0, -1) and (n, 1)}":     "[[1 0] [0 -1] [2 1]] ",
		"[[1,0],[0,1]]; 2,2":               "[[1 0] [0 1] [2 2]] ",
		"U=(1,1), D=(1,-1)":                "[[1 1] [1 -1]] UD",
		"(n/2),(n/2)":                      "[[1 1]] ",
		"i,j for i=0..1, j=i..1 if i+j>0":  "[[0 1] [1 1]] ",
		"V=0,1; V = 0,-1; 1,0":             "[[0 1] [0 -1] [1 0]] VV_",
		"H=1,0;h=1,0":                      "[[1 0] [1 0]] Hh",
		"2,0; i,0 for i=1..3":              "[[2 0] [1 0] [3 0]] ",
		"n,0; 2,0":                         "[[2 0]] ",
		"A=1,0; B=i,i for i=1..0":          "[[1 0]] A",
		"Ｕ＝（１，１）；":                         "[[1 1]] U",
		"K=-1,0 ; K = i*unit for i = 1..1": "[[-1 0] [1 0] [0 -1]] KKK",
	} {
		p, err := withSteps(text)
		if got := fmt.Sprint(p.Steps, " ", p.Names[:min(len(p.Names), len(p.Steps))]); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestMistakesInStepsShowTheSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"UP=1,1":                  "a step's name is one ASCII letter",
		"U=1,1 D=1,-1":            "split the steps by semicolons",
		"U:1,1":                   "as in U=1,1",
		"1..3,0":                  "i,0 for i=1..3",
		"i*unit for i=-2..-1":     "-i*unit for i=1..4",
		"1-6":                     `"1..6"`,
		"-1-1":                    `"-1..1"`,
		"6..1":                    "runs upward",
		"unit*2":                  "as in -unit or 2*unit",
		"n+1*unit":                "as in (i+1)*unit",
		"i,0":                     `column 1: "i" has no value`,
		"i,0 for i in 1..3":       `write a family as in "for i=1..n"`,
		"i,0 for i=1..3 if i":     `column 19: "i" is a number, not a condition`,
		"i,0,0 for i=1..3":        "this has 3 axes",
		"i,j for i=1..3,j=1..1e5": "65,536",
	} {
		if _, err := withSteps(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func checkAnySteps(t *testing.T, text string) {
	_, err := withSteps(text)
	if err != nil && (!strings.HasPrefix(err.Error(), "--steps ") || !errors.Is(err, fault.ErrInvalid) && !errors.Is(err, fault.ErrLimit)) {
		t.Fatalf("%q: %v", text, err)
	}
}

func TestAnyStepsAreReadOrBlamed(t *testing.T) {
	oracle.SkipIfShort(t)
	pieces := strings.Fields(`U= = 1,0 i,j i n 2 - + * * , ; ; unit king knight ( ) { } ^2 .. for if i>0 ， 右`)
	pieces = append(pieces, " ", " for i=0..n", ", j=i..2", " if i<j", "\xff")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkAnySteps(t, text.String())
	}
}

func FuzzSteps(f *testing.F) {
	f.Add("U=i*unit for i=1..n, j=0..i if j>0; -king; D=1,-1")
	f.Fuzz(checkAnySteps)
}
