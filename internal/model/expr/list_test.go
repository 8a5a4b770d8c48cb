package expr

import (
	"fmt"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
)

func vector(text string) ([]int, error) {
	l, err := ParseList(text)
	if err != nil {
		return nil, err
	}
	return l.Vector(sevenAndTwo)
}

func box(text string) (string, error) {
	l, err := ParseList(text)
	if err != nil {
		return "", err
	}
	lo, hi, empty, err := l.Box(sevenAndTwo)
	return fmt.Sprint(lo, hi, empty), err
}

func TestVectors(t *testing.T) {
	for text, want := range map[string]string{
		"8,4": "[8 4]", "(8, 4)": "[8 4]", "[1,-2]": "[1 -2]", "（８，４）": "[8 4]", " 8 ,\t4 , ": "[8 4]", "(8,)": "[8]",
		"(8,4),": "[8 4]", "−8,+4": "[-8 4]", "010,02": "[10 2]", "001,002": "[1 2]", "1,500": "[1 500]", "1, 000": "[1 0]",
		"3.0,1e3": "[3 1000]", "2n,max(n,6)": "[14 7]", "(n//2),(n//2)": "[3 3]", "6/2,5-7": "[3 -2]", "(n//2),n//2": "[3 3]", "(n+1)*2": "[16]", "((n),k)": "[7 2]",
		"n - k,n-k": "[5 5]", "(4^3)": "[64]", "2,{3}^3,1": "[2 3 3 3 1]", "{4}^k": "[4 4]", "{1,2}^(k+1)": "[1 2 1 2 1 2]",
		"{{1}^2,0}^2": "[1 1 0 1 1 0]", "{8,4}": "[8 4]", "[{4}^2]": "[4 4]", "{4}^0": "[]", "{{4}^0}^1e30,1": "[1]",
		"1e18,-1000000000000000000": "[1000000000000000000 -1000000000000000000]",
	} {
		if got, err := vector(text); err != nil || got == nil || fmt.Sprint(got) != want {
			t.Errorf("%s = %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"{1}^1024", "1,{1,2}^511,1", strings.Repeat("1,", 1023) + "1"} {
		if got, err := vector(text); len(got) != fault.MaxAxes {
			t.Errorf("%s has %d axes: %v", fault.Quote(text), len(got), err)
		}
	}
}

func TestBoxes(t *testing.T) {
	for text, want := range map[string]string{
		"1,2":                "[1 2] [1 2] false",
		"3..4,0..9":          "[3 0] [4 9] false",
		"(-3 .. -1, 2)":      "[-3 2] [-1 2] false",
		"1.0..3.0":           "[1] [3] false",
		"{1..2}^2,0":         "[1 1 0] [2 2 0] false",
		"0..n/2,-9..-n/2":    "[0 -9] [3 -4] false",
		"10-1,1-1,(5-7),1-n": "[9 0 -2 -6] [9 0 -2 -6] false",
		"(5-7)":              "[-2] [-2] false",
		"0..n":               "[0] [7] false",
		"(k)..(n)":           "[2] [7] false",
		"1..n-7,5":           "[1 5] [0 5] true",
		"{n..3}^2":           "[7 7] [3 3] true",
		"{n..3}^0,1":         "[1] [1] false",
	} {
		if got, err := box(text); err != nil || got != want {
			t.Errorf("%s = %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"-1..-3,-2", "n,-1..-3", "{-1..-3}^n", "n..0,-1..-3"} {
		_, err := box(text)
		checkError(t, text, err, fault.ErrInvalid, `the range "-1..-3" runs backwards; write "-3..-1"`)
	}
}

func TestBadVectors(t *testing.T) {
	for text, want := range map[string]string{
		"":          "empty",
		"()":        `column 2: expected a number after "("`,
		"8,,4":      `column 3: expected a number after ",", not ","`,
		"8,four":    `column 3: "four" is not a number`,
		"8,y":       `column 3: "y" depends on the point`,
		"8 4":       `column 3: separate the numbers with commas, as in "8,4"`,
		"8;4;":      `as in "8,4"`,
		"8; -4":     `as in "8,-4"`,
		"8;-4":      `as in "8,-4"`,
		"[1 2 -3]":  `as in "[1,2,-3]"`,
		"2 n":       `as in "2,n"`,
		"8x4":       `as in "8,4"`,
		"8 -4":      `"8 -4" could be read two ways; write "8,-4" or "8-4"`,
		"1,000,000": `column 1: "1,000,000" looks like thousands, but commas separate numbers; write "1000000" for one number or "1,0,0" for 3`,
		"-12,050":   "thousands",
		"1,000, 5":  "thousands",
		"１，０００":     "thousands",
		"1,2..3":    `column 3: "2..3" is a range`,
		"(8,4":      `column 5: expected ")" to close the "(" at column 1`,
		"(8,4]":     `column 5: expected ")"`,
		"[8,4]5":    "column 6",
		"(1,2)^3":   `column 3: expected ")"`,
		"{4":        `expected "}"`,
		"{4}^":      `column 5: expected a number after "^"`,
		"{4}^-1":    `column 5: the number of repeats, "-1", is negative`,
		"{4}^2n":    `write "{4}^(2n)"`,
		"{4}^n+1":   `"{4}^(n+1)"`,
		"{4}*3":     `"{4}^3"`,
		"(1<2),3":   "is a condition",
		"1.5,2":     "not a whole number",
	} {
		_, err := vector(text)
		checkError(t, text, err, fault.ErrInvalid, want)
	}
	for text, want := range map[string]string{
		"{1}^1025":                       "1,024",
		"{1}^1e30":                       "1,024",
		"{1}^1024,1":                     "1,024",
		"1,{1,2}^512":                    "1,024",
		"{{{1}^1000}^1000}^1000":         "1,024",
		strings.Repeat("1,", 1024) + "1": "1,024",
		"1,1e18+1":                       `column 3: "1e18+1" is beyond the limit of ±10^18`,
		"-1000000000000000001":           "10^18",
		"18446744073709551617,1":         "10^18",
	} {
		_, err := vector(text)
		checkError(t, text, err, fault.ErrLimit, want)
	}
}

func TestCheckNotPower(t *testing.T) {
	for text, want := range map[string]string{
		"4^20":      `write "{4}^20" for that many axes, or "(4^20)" for one`,
		"-4 ^ n":    `write "{-4}^n" for that many axes, or "(-4^n)" for one`,
		"(n+1)^(k)": `"{(n+1)}^(k)"`,
		"(4^20)":    "", "[4^20]": "", "-(4^20)": "", "{4}^20": "", "4^2,1": "", "4^2+1": "", "4": "",
	} {
		l, err := ParseList(text)
		if err != nil {
			t.Fatal(err)
		}
		err = l.CheckNotPower()
		if want != "" {
			checkError(t, text, err, fault.ErrInvalid, want)
		} else if err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestListUses(t *testing.T) {
	for text, want := range map[string]Uses{"1,2": 0, "n,1": UsesN, "{1}^k": UsesK, "{0..n},k,1": UsesN | UsesK} {
		if l, err := ParseList(text); err != nil || l.Uses() != want {
			t.Errorf("%s: got %+v, %v", text, l, err)
		}
	}
}

func TestPlainListsAreCheap(t *testing.T) {
	if allocations := testing.AllocsPerRun(10, func() { _, _ = vector("[18, -4]") }); allocations > 3 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkPlainList(b *testing.B) {
	for b.Loop() {
		_, _ = vector("18,14")
	}
}

func TestAFixedListHasTheSameBox(t *testing.T) {
	for text, shrinks := range map[string]bool{
		"3..4,0..9": true, "{1..3}^4": true, "2^10, -1..1e3": true, "(1+1,2)": true,
		"1,2": false, "0..n,k": false, "{1}^n": false, "3..n": false, "4..3,0": false, "1/0,2": false, "0..1e19": false,
	} {
		list, err := ParseList(text)
		if err != nil {
			t.Fatal(err)
		}
		fixed := list.Fixed()
		if shrinks != (fixed != list) || fixed.Uses() != list.Uses() {
			t.Errorf("%s: that it was replaced is %v, and it uses %v", text, fixed != list, fixed.Uses())
		}
		for n := range 5 {
			vars := Vars{N: n, K: 7, HasN: true, HasK: true}
			lo, hi, empty, err := fixed.Box(vars)
			if got, want := fmt.Sprint(lo, hi, empty, err), fmt.Sprint(list.Box(vars)); got != want {
				t.Errorf("%s at n = %d: got %s, want %s", text, n, got, want)
			}
			clear(lo) // the corners are the caller's own
			clear(hi)
		}
	}
}

func TestBoxesThatCouldMeanSomethingElse(t *testing.T) {
	for text, want := range map[string]string{
		"5-7,2":      `write "5..7" or "(5-7)"`,
		"(2, 5 - 7)": `"5..7"`,
		"[0-10]":     `"0..10"`,
		"{-3-3}^2":   `"-3..3"`,
		"0–1e3":      `"0..1e3"`,
		"0-n":        `"0..n"`,
		"n/2..n":     `"n//2"`,
		"n/2":        `"n//2"`,
		"{1}^(n/2)":  `"n//2"`,
	} {
		_, err := box(text)
		checkError(t, text, err, fault.ErrInvalid, want)
	}
}

func TestCheckNotProduct(t *testing.T) {
	for text, want := range map[string]string{
		"8*4": `write "8,4" or "(8*4)"`, "-8 * 4*2": `"-8,4,2"`,
		"(8*4)": "", "8*4,1": "", "2*10^6": "", "2*n": "", "2n": "", "8*4+1": "", "(2*3)*4": "",
	} {
		l, err := ParseList(text)
		if err != nil {
			t.Fatal(err)
		}
		if err = l.CheckNotProduct(); want != "" {
			checkError(t, text, err, fault.ErrInvalid, want)
		} else if err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}
