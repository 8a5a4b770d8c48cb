package bfile

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

func TestSequencesAsPeopleWriteThem(t *testing.T) {
	for text, first := range map[string]string{
		"1, -2, 5/3, 430":           "",
		"1,-2,5/3,430\n":            "",
		"1 -2 5/3  430":             "",
		"1;-2;10/06;430;":           "",
		"[1, -2, 5/3, 430];":        "",
		"{1, -2,\r\n 5/3, 430}\r\n": "",
		"(\n1,\n-2,\n5/3,\n430,\n)": "",
		"1, -2,\n5/3, 430":          "",
		"1, -2\n, 5/3, 430.":        "",
		"1, -2, 5/3, 430;":          "",
		"1, -2, 5/3, 430, ...":      "",
		"\ufeff１，−2，5/3，430，…":      "",
		"a(n)\n\"1\"\n-2.00\n# checked\n5/3 # a third\n+430\n": "",
		"My terms\n# from a run\n1 -2 5/3\n430":                "",
		"1\n\n-2\n\n5/3\n\n430\n":                              "",
		"%1 = [1, -2, 5/3, 430]~":                              "",
		"Out[1]= {1, -2,\n5/3, 430}":                           "",
		"A000001 ,1,-2,5/3,430,":                               "",
		"####\n0 1\n1 -2\n\n2 5/3\n3 430\n...":                 "0",
		"n,a(n)\n7,1\n8,-2\n9,5/3\n10,430\n":                   "7",
		"-1,1,\n0,-2,\n1,5/3,\n2,430,\n":                       "-1",
		"3 430\n2 5/3\n1 -2\n0 1\n0 1\n":                       "0",
		"Table of n, a(n)\n0 1\n1 -2\n2 5/3\n3 430\n# done":    "0",
	} {
		s, err := ReadSequence(work.New(t.Context()), strings.NewReader(text))
		if err != nil || fmt.Sprint(s.Values) != "[1/1 -2/1 5/3 430/1]" || s.HasIndexes != (first != "") ||
			s.HasIndexes && fmt.Sprint(s.First) != first {
			t.Errorf("%q: got %v, %v", text, s, err)
		}
	}
}

func TestDoubtfulSequencesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "there are no terms",
		"n a(n)\n[]":                          "there are no terms",
		"0 1\n1 1\n3 5\n":                     "line 3: there is a gap between the indexes 1 and 3",
		"0 1\n1 1\n2 2\n3 1 430\n":            `line 4: "3 1 430" is not an index and a value`,
		"0\n1 1\n2 2\n3 5\n4 14\n":            `line 1: "0" is not an index and a value`,
		"0 1 1\n1 1 2\n2 2 4\n":               `line 1: "0 1 1" is not an index and a value`,
		"0 1.00000000000000e+00\n1 1":         "line 1: \"1.00000000000000e+00\" may be rounded",
		"0.000000000000, 1":                   "may be rounded",
		"0 -inf\n1 0.301":                     `line 1: "-inf" may be rounded`,
		"1\n1.2E+15\n":                        "line 2: \"1.2E+15\" may be rounded",
		`{"n":0,"count":"1"}`:                 "line 1: this is JSON",
		"a = 1, 1, 2,\n5, 14":                 `line 1: "a = 1" is not an integer`,
		"1.000\n2.000":                        `line 1: "1.000" suggests a separator of thousands`,
		"1,001\n2,004":                        `line 1: "001" suggests a separator of thousands`,
		"0 1\n2 3\n4 9\n...":                  "line 2: there is a gap",
		"0,1,\n2,3,\n4,9,\n6,27,\n8,81,":      "line 2: there is a gap",
		"0 1 1\n2 3 1\n4 9 1\n6 27 1\n8 81 1": `line 1: "0 1 1" is not an index and a value`,
		"0 1\n1 1\n2 1,430":                   `line 3: "2 1,430" is not an index and a value`,
		"0: 1\n1: 1":                          `line 1: "0: 1" is not an index and a value`,
		"Indeterminate\n2\n4":                 `line 1: "Indeterminate" is not an integer`,
		"1\n2\n#####\n8":                      "line 4: a term may be missing",
		"1,\n2,\n,\n8,":                       "line 4: a term may be missing",
		"0 1 2 3\n1 1 2 5":                    "line 1: the line doesn't end with a separator",
		"1\n2\n\n8":                           "line 4: a term may be missing",
		"132, 429, 14\n30, 4862":              "line 1: the line doesn't end with a separator",
		"[[0, 1], [1, 1]]":                    `line 1: "[0" is not an integer`,
		"[1, 1, 2,\n5, 1":                     "line 2: the list starts with [ but doesn't end with ]",
		"1, 1,, 5":                            "line 1: there is an empty place after term number 2",
		"1, 1, 2,\n,14":                       "line 2: there is an empty place after term number 3",
		"a(n)\nNaN\n1\n2":                     `line 2: "NaN" is not an integer`,
		"1\n\"\"\n2":                          "line 2: the term is missing",
		"1, 1/0":                              `"1/0" is not an integer or a fraction`,
		"132, 429, 1,430":                     `line 1: "1,430" could be one term or several`,
		"132, 429, 1 430":                     `line 1: "1 430" is not an integer`,
		"132\n429\n1,430\n":                   `line 3: "1,430" is not one term`,
		"1,1,2,\n5,14,4\n2,132,429":           "line 2: the line doesn't end with a separator",
		"1, 1, 2,\n5, 14,\nthe end.":          `line 3: "the" is not an integer`,
	} {
		_, err := ReadSequence(work.New(t.Context()), strings.NewReader(text))
		if !errors.Is(err, fault.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want bad input that mentions %s", text, err, want)
		}
	}
}

func TestALongListMeetsTheMemoryLimit(t *testing.T) {
	job := work.New(t.Context())
	job.MaxBytes = 100_000
	_, err := ReadSequence(job, strings.NewReader(strings.Repeat("1;", 10_000)))
	if over, ok := errors.AsType[*fault.ResourceError](err); !ok || over.Resource != fault.Memory {
		t.Errorf("got %v, want the memory limit", err)
	}
}

func FuzzReadSequence(f *testing.F) {
	for _, seed := range []string{"0 1\n1 -2/3\n", "[1, 2,\n3, ...]", "a(n)\n\"1\";2.0 # two\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ReadSequence(work.New(t.Context()), strings.NewReader(text))
		isRefused := errors.Is(err, fault.ErrInvalid) || errors.Is(err, fault.ErrLimit)
		if !isRefused && (err != nil || len(s.Values) == 0) {
			t.Errorf("got %v, %v", s, err)
		}
	})
}
