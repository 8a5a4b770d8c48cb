package bfile

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/latticepath/latticepath/internal/base/fault"
)

func describe(terms []Term) (text string) {
	for _, term := range terms {
		text += fmt.Sprintf("%d:%s ", term.Index, term.Value().RatString())
	}
	return strings.TrimSpace(text)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"plain":               "1 10\n2 42\n",
		"BOM and CRLF":        "\ufeff1 10\r\n2 42\r\n",
		"CR, and no last":     "1 10\r2 42",
		"UTF-16":              "\xff\xfe1\x00 \x001\x000\x00\n\x002\x00 \x004\x002\x00",
		"comments":            "# A sequence\n#0 7\n1 10 # checked\n\n2 42\n# the end\n",
		"Markdown":            "```text\n1 10\n2 42\n```\n",
		"padded":              "  1\t 10 \n\t2   42\t\n",
		"CSV with a header":   "n,a(n)\n1,10\n2,42\n",
		"quoted":              "\"n\";\"value\"\n\"1\";\"10\"\n\"2\";\"42\"\n",
		"trailing separators": "1,10,\n2,42,,\n,,\n",
		"titles":              "Table of n, a(n) for n = 1..2\nMy sequence\n1 10\n2 42\n",
		"spellings":           "+1 010\n2.0 4.2e+01\n",
		"full-width":          "１，１０\n２　４２\n",
		"out of order":        "2 42\n1 10\n",
		"fractions":           "1 020/02\n2 420/010\n",
	} {
		terms, err := Read(iotest.OneByteReader(strings.NewReader(text)), 0)
		if got := describe(terms); err != nil || got != "1:10 2:42" {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestValuesAreExact(t *testing.T) {
	long := strings.Repeat("1234567890", 500)
	terms, err := Read(strings.NewReader("-1 −5/16\n0 0.3125\n# a gap\n7 "+long+"\n7 +"+long+"\n"), 0)
	if want := "-1:-5/16 0:5/16 7:" + long + " 7:" + long; err != nil || describe(terms) != want || terms[2].Line != 4 {
		t.Errorf("got %.80v, %v", terms, err)
	}
}

func TestDamagedFilesAreRefused(t *testing.T) {
	for _, test := range [][2]string{
		{"", "no terms"},
		{"# a comment\nn value\n", "no terms"},
		{"0 1\n1\n", "line 2: \"1\" is not an index and a value"},
		{"0 1\n1 1 430\n", "line 2: \"1 1 430\" is not an index and a value"},
		{"0 1,000,000\n1 5\n", "line 1: "},
		{"0 1,000\n1 5\n", "line 1: "},
		{"0;1,430\n", "line 1: the value \"1,430\""},
		{"O 1\n1 1\n", "line 1: the index"},
		{"0.5 1\n", "not a whole number"},
		{"0 1x\n1 1\n", "line 1: the value \"1x\""},
		{"0 1\nthe end\n", "line 2: "},
		{"0 1\n#REF!,1\n", "line 2: \"#REF!\" is a spreadsheet's error"},
		{"0 1/0\n", "line 1: the value"},
		{"0 1/-2\n", "line 1: the value"},
		{"0 0x10\n", "line 1: the value"},
		{"0 1e9999999\n", "line 1: the value"},
		{"0 0." + strings.Repeat("1", 1_000_001) + "\n0 1\n", "line 1: the value"},
		{"0 1\n1 2\n0 3\n", "lines 1 and 3 give the index 0 two values"},
	} {
		if _, err := Read(strings.NewReader(test[0]), 0); !errors.Is(err, fault.ErrInvalid) || !strings.Contains(err.Error(), test[1]) {
			t.Errorf("%.40q: got %v, want bad input that mentions %s", test[0], err, test[1])
		}
	}
}

func TestReadStopsAtTheMemoryLimitAndAtAFailedRead(t *testing.T) {
	_, err := Read(strings.NewReader(strings.Repeat("1 1\n", 1000)), 10_000)
	if over, ok := errors.AsType[*fault.ResourceError](err); !ok || over.Resource != fault.Memory {
		t.Errorf("got %v, want the memory limit", err)
	}
	terms, err := Read(io.MultiReader(strings.NewReader("0 1\n1 4"), iotest.ErrReader(errors.New("the disk failed"))), 0)
	if err == nil || !strings.Contains(err.Error(), "the disk failed") {
		t.Errorf("got %v, %v", terms, err)
	}
}
