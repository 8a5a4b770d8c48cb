package textio

import (
	"errors"
	"io"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/latticepath/latticepath/internal/base/fault"
)

func allLines(t *testing.T, r io.Reader) (all []string) {
	for lines := NewLines(r); ; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return all
		}
		if all = append(all, string(line)); err != nil || lines.Number != len(all) {
			t.Fatalf("line %d is numbered %d; error %v", len(all), lines.Number, err)
		}
	}
}

func TestLinesInAnyPieces(t *testing.T) {
	long := strings.Repeat("x", 3*readSize)
	for text, want := range map[string][]string{
		"":                                  nil,
		"\ufeff":                            nil,
		"a\nb\r\nc\rd":                      {"a", "b", "c", "d"},
		"\n\r\r\n\n":                        {"", "", "", ""},
		"\ufeffa\r\n":                       {"a"},
		"８\n":                               {"８"},
		"\xff\xfea\x00\r\x00\n\x00\x4c\x88": {"a", "行"},
		"\xfe\xff\x00a\x00\n":               {"a"},
		"a\r" + long + "\r\nb":              {"a", long, "b"},
	} {
		for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
			if got := allLines(t, wrap(strings.NewReader(text))); !slices.Equal(got, want) {
				t.Errorf("%.20q: got %.20q", text, got)
			}
		}
	}
}

// script returns one piece for each read.
type script struct{ pieces []string }

func (s *script) Read(p []byte) (int, error) {
	if len(s.pieces) == 0 {
		return 0, io.EOF
	}
	n := copy(p, s.pieces[0])
	s.pieces = s.pieces[1:]
	return n, nil
}

func TestLinesNeverWaitForMore(t *testing.T) {
	for _, pieces := range [][]string{
		{"1\n", "2\r", "\n3\n"},
		{"1\r", "\n2\n", "3\r"},
		{"\ufeff1\r", "2\n", "3\n"},
		{"\xff\xfe1\x00\r\x00", "\n\x002\x00\n\x00", "3\x00\n\x00"},
	} {
		input := &script{pieces}
		lines := NewLines(input)
		for i := range pieces {
			line, err := lines.Next()
			if err != nil || string(line) != "123"[i:i+1] || len(input.pieces) != 2-i || lines.Ready() {
				t.Errorf("%q: line %d is %q, %v, with %d pieces left", pieces, i+1, line, err, len(input.pieces))
			}
		}
	}
}

func TestReady(t *testing.T) {
	lines := NewLines(&script{[]string{"1\r\n2\r\n3"}})
	for i, want := range []bool{false, true, false, false} {
		if lines.Ready() != want {
			t.Errorf("before line %d: want %v", i+1, want)
		}
		_, _ = lines.Next()
	}
}

// An index ranks many paths for the price of one, so all that has arrived must be ready.
func TestReadyCoversAWholeRead(t *testing.T) {
	const count = readSize / 2
	lines := NewLines(strings.NewReader(strings.Repeat("1\n", count)))
	for range count - 1 {
		if _, err := lines.Next(); err != nil || !lines.Ready() {
			t.Fatalf("after line %d: not ready; error %v", lines.Number, err)
		}
	}
}

// endless leaves the buffer as it is, so the test touches few pages.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestLineErrors(t *testing.T) {
	if testing.Short() {
		t.Skip("the longest line takes long to read")
	}
	if _, err := NewLines(endless{}).Next(); !errors.Is(err, fault.ErrLimit) || !strings.HasPrefix(err.Error(), "line 1: ") {
		t.Errorf("endless line: got %v", err)
	}
	if line, err := NewLines(io.LimitReader(endless{}, fault.MaxLineBytes)).Next(); err != nil || len(line) != fault.MaxLineBytes {
		t.Errorf("longest line: got %d bytes, %v", len(line), err)
	}
	cut := io.MultiReader(strings.NewReader("12"), iotest.ErrReader(io.ErrClosedPipe))
	if _, err := NewLines(cut).Next(); !errors.Is(err, fault.ErrInvalid) {
		t.Errorf("failed read: got %v", err)
	}
}

func TestAppendInts(t *testing.T) {
	for _, test := range []struct {
		line string
		want []int
		err  error
	}{
		{"", nil, nil},
		{" ,, # none", nil, nil},
		{"6 6 3 -3", []int{6, 6, 3, -3}, nil},
		{"6,6,3,2,", []int{6, 6, 3, 2}, nil},
		{"(6, 6) [3,3]", []int{6, 6, 3, 3}, nil},
		{"(6,),(3,)", []int{6, 3}, nil},
		{"８，４", []int{8, 4}, nil},
		{`"6";"6"`, []int{6, 6}, nil},
		{`"6,6"`, []int{6, 6}, nil},
		{`"6","6"`, []int{6, 6}, nil},
		{"−3 +3 3.0 3.00e+00 010 3. 30e-1 0e99#4", []int{-3, 3, 3, 3, 10, 3, 3, 0}, nil},
		{"-1e18\t1000000000000000000", []int{-1e18, 1e18}, nil},
		{"6 6 3 3 #WHY?", []int{6, 6, 3, 3}, nil},
		{"6,6,3,3,#TODO!", []int{6, 6, 3, 3}, nil},
		{"#NOTE!, see row 3", nil, nil},
		{"###\tpart 2", nil, nil},
		{"6,6,3,#N/A", []int{6, 6, 3}, fault.ErrInvalid},
		{"6;6;3;#ZAHL!", []int{6, 6, 3}, fault.ErrInvalid},
		{"#ARG!;6;3;3", nil, fault.ErrInvalid},
		{"####,####", nil, fault.ErrInvalid},
		{"123456789012 -12345678 1234567", []int{123456789012, -12345678, 1234567}, nil},
		{"1,,2", []int{1}, fault.ErrInvalid},
		{`1,"",2`, []int{1}, fault.ErrInvalid},
		{",2", nil, fault.ErrInvalid},
		{`6,"1,000"`, []int{6}, fault.ErrInvalid},
		{"1 2.5", []int{1}, fault.ErrInvalid},
		{"1 2x", []int{1}, fault.ErrInvalid},
		{"1\x002", nil, fault.ErrInvalid},
		{"1-2", nil, fault.ErrInvalid},
		{"- 2", nil, fault.ErrInvalid},
		{"1e", nil, fault.ErrInvalid},
		{"1e+-2", nil, fault.ErrInvalid},
		{"1e-99999999999", nil, fault.ErrInvalid},
		{"1 1000000000000000001", []int{1}, fault.ErrLimit},
		{"18446744073709551617", nil, fault.ErrLimit},
		{"1e99999999999", nil, fault.ErrLimit},
	} {
		got, err := AppendInts([]int{7}, []byte(test.line))
		if !slices.Equal(got[1:], test.want) || !errors.Is(err, test.err) {
			t.Errorf("%q: got %v, %v", test.line, got[1:], err)
		}
	}
}

func TestParseIntMatchesRat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 5000 {
		text := pick("", "-", "+") + pick("0", "1", "007", "120", "1000", "999999999999999999") +
			pick("", ".", ".0", ".5", ".050", ".000000000000000001") + pick("", "e0", "E1", "e+02", "e-1", "e-3", "e15", "e18")
		want, _ := new(big.Rat).SetString(text)
		fits := want.IsInt() && want.Num().CmpAbs(big.NewInt(fault.MaxCoordinate)) <= 0
		if got, err := ParseInt(text); (err == nil) != fits || (fits && int64(got) != want.Num().Int64()) {
			t.Fatalf("%s: got %d, %v", text, got, err)
		}
	}
}

func TestFold(t *testing.T) {
	if got, want := Fold("（８，−４）\u3000ｘ\u00a0≤ 行"), "(8,-4) x ≤ 行"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCells(t *testing.T) {
	for line, want := range map[string]string{
		"  1   2 # a, b":   "1|2",
		"1,\t2\t,3":        "1|2|3",
		"1,5;2":            "1,5|2",
		"1,5\t2":           "1,5|2",
		"1\t\t2\t":         "1||2|",
		`1, "a;# b" ,'c',`: "1|a;# b|c|",
	} {
		cells, quoting := Dialect{Comments: true}.Detect(line).AppendCells(nil, line)
		if got := strings.Join(cells, "|"); got != want || quoting != Paired {
			t.Errorf("%q: got %q, %v", line, got, quoting)
		}
	}
}

func FuzzFastPathAgrees(f *testing.F) {
	f.Add("6 6 3 -3")
	f.Add("1, 2,")
	f.Fuzz(func(t *testing.T, line string) {
		want, err := appendSpelledInts(nil, Fold(line))
		if got, gotErr := AppendInts(nil, []byte(line)); (gotErr == nil) != (err == nil) || !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v, %v", got, want, err)
		}
	})
}

func TestPlainRowsMatchLines(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var text strings.Builder
	for range 40_000 {
		for _, after := range []string{pick(",", ",", " ", ":"), pick(",", ",", " ", "\n"), pick("\n", "\r\n", "\r", ",\n")} {
			text.WriteString(pick("0", "19", "-7", "0420", "9876543", "-9999999", pick("12345678", "", "-", "1/", "2\xb9")) + after)
		}
	}
	fast, slow := NewLines(strings.NewReader(text.String())), NewLines(strings.NewReader(text.String()))
	rows := 0
	for {
		for row := range slices.Chunk(fast.AppendPlainRows(make([]int, 0, 7), 3), 3) {
			line, _ := slow.Next()
			if want, _ := appendSpelledInts(nil, string(line)); !slices.Equal(row, want) {
				t.Fatalf("%q: got %v", line, row)
			}
			rows++
		}
		got, err := fast.Next()
		if want, _ := slow.Next(); string(got) != string(want) || fast.Number != slow.Number {
			t.Fatalf("line %d: got %q, want %q", slow.Number, got, want)
		}
		if err != nil {
			break
		}
	}
	if rows < 1000 {
		t.Errorf("only %d rows took the fast path", rows)
	}
}

func BenchmarkMillionLines(b *testing.B) {
	text := strings.Repeat("6 6 3 3\n", 1e6)
	for b.Loop() {
		lines := NewLines(strings.NewReader(text))
		for _, err := lines.Next(); err == nil; {
			_, err = lines.Next()
		}
	}
}

func BenchmarkAppendInts(b *testing.B) {
	line, numbers := []byte("6 6 3 3"), make([]int, 0, 4)
	for b.Loop() {
		numbers, _ = AppendInts(numbers[:0], line)
	}
}
