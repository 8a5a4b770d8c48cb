package expr

import (
	"errors"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
)

var sevenAndTwo = Vars{N: 7, K: 2, HasN: true, HasK: true}

func evaluate(text string, vars Vars) (string, error) {
	e, err := Parse(text)
	if err != nil {
		return "", err
	}
	value, err := e.Int(vars)
	return value.String(), err
}

func bindCondition(text string, axes int) (*Condition, error) {
	e, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return e.Condition(axes, sevenAndTwo)
}

func mustBind(t testing.TB, text string, axes int) *Condition {
	t.Helper()
	c, err := bindCondition(text, axes)
	if err != nil {
		t.Fatalf("%s: %v", fault.Quote(text), err)
	}
	return c
}

func checkError(t *testing.T, text string, err, kind error, want string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %v with %s", fault.Quote(text), err, kind, want)
	}
}

func TestConstants(t *testing.T) {
	for text, want := range map[string]string{
		"1e9+7": "1000000007", "10^9+7": "1000000007", "1E3": "1000", "3.0": "3", "3.": "3", "3.00e+00": "3",
		"2.5e3": "2500", "1200e-2": "12", "0.05e2": "5", "010": "10", "+3": "3", "−3": "-3", "１２＋３": "15",
		"0e99999999999999999999": "0", "0.0": "0", "99999999999999999999": "99999999999999999999",
		"2^64": "18446744073709551616", "-2^2": "-4", "(-2)^2": "4", "0^0": "1", "2^+3": "8", "--3": "3",
		"(-1)^1e30": "1", "(-1)^(1e30+1)": "-1", "0^1e30": "0", "2^1048575%3": "2",
		"1+2*3": "7", "10-3-2": "5", "100/10/5": "2", "2*7//4": "3", "7//4*2": "2", "7/4*4": "7", "0.25*8": "2", "1/3+2/3": "1", "1 -1": "0",
		"7//2": "3", "-7//2": "-4", "7//-2": "-4", "-7//-2": "3", "0-7//2": "-3", "-6/2": "-3",
		"7//0.5": "14", "(7/2)%2*2": "3", "2^(6/2)": "8", "gcd(8/2,6)": "2", "(2/3)^2*9": "4",
		"7%3": "1", "-7%3": "2", "7%-3": "-2", "-7%-3": "-1", "6%-3": "0",
		"2n": "14", "2 n": "14", "2n^2": "98", "-2n": "-14", "3(n+1)": "24", "2n//4": "3", "3*2k": "12", "N-K": "5",
		"2abs(-4)": "8", "min(3,1,2)": "1", "max(3,n,2)": "7", "sum(1,2,3)": "6", "gcd(-12,18,0)": "6", "gcd(0)": "0",
		"gcd(-4)": "4", "max(1,500)": "500",
	} {
		if got, err := evaluate(text, sevenAndTwo); err != nil || got != want {
			t.Errorf("%s = %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestBadConstants(t *testing.T) {
	for text, want := range map[string]string{
		"":              "column 1: expected a number, but the text is empty",
		"2.5":           `column 1: "2.5" is not a whole number`,
		"1+.5":          `column 1: "1+.5" is not a whole number; to round down, divide by //`,
		"5/2":           `"5/2" is not a whole number; to round down, write "5//2"`,
		"2^(1/2)":       `column 3: "(1/2)" is not a whole number`,
		"7/3%2":         `write "7//3%2" or "(7/3)%2"`,
		"1//2n":         `write "n//2" or "1//(2n)"`,
		"0...5":         "a range has two dots",
		"1e-1":          "not a whole number",
		"1+x":           `column 3: "x" depends on the point`,
		"sum(*)":        `column 5: "*" depends on the point`,
		"1<2":           `column 1: "1<2" is a condition`,
		"2n":            `column 2: "n" has a value only in`,
		"k":             "a range for k",
		"1/(2-2)":       "column 3: division by zero",
		"2^-1":          `column 3: the exponent "-1" is negative`,
		"1,2":           `column 2: unexpected ","`,
		"1,000,000,007": `write "1000000007"`,
	} {
		_, err := evaluate(text, Vars{})
		checkError(t, text, err, fault.ErrInvalid, want)
	}
}

func TestBadConditions(t *testing.T) {
	for text, want := range map[string]string{
		"y<=":            `column 4: expected a number after "<="`,
		"ｙ ≤ ):":         `column 6: ":" is not an operator`,
		"y ≤ )":          `column 5: expected a number after "≤", not ")"`,
		"<3":             `column 1: expected a number before "<"`,
		"x<1 and":        `column 8: expected a condition after "and"`,
		"x+y":            `column 1: "x+y" is a number, not a condition`,
		"x<1 or y":       `column 8: "y" is a number`,
		"not not x":      `column 9: "x" is a number`,
		"(x<1)+1>0":      `column 1: "(x<1)" is a condition`,
		"+(x<1)":         `column 2: "(x<1)" is a condition`,
		"2(x<1)>0":       `column 2: "(x<1)" is a condition`,
		"(x<1)=(y<1)":    "is a condition",
		"max(x<1)>0":     "column 5",
		"z<=x":           `column 1: there is no axis "z": the problem has 2 axes`,
		"x3>0":           `no axis "x3"`,
		"x0>0":           "numbered from x1",
		"x1025>0":        "numbered from x1",
		"x/0<1":          "column 3: division by zero",
		"x%(n-7)<1":      "column 3: division by zero",
		"x/y<1":          `column 3: the divisor "y" must be a constant`,
		"x/(y+0)<1":      `column 3: the divisor "(y+0)"`,
		"2^x<9":          `column 3: the exponent "x" must be a constant`,
		"y<=1/2x":        `column 4: "1/2x" could be read two ways; write "x/2" or "1/(2x)"`,
		"y<=3/-2(x+1)":   `write "3*(x+1)/-2" or "3/(-2(x+1))"`,
		"y%2x=0":         `write "(y%2)*x" or "y%(2x)"`,
		"x<2^2n":         `column 3: "2^2n" could be read two ways; write "2^2*n" or "2^(2n)"`,
		"x<2^3^2":        `write "(2^3)^2" or "2^(3^2)"`,
		"(x+1)(y+1)>0":   `column 6: expected an operator, such as "*", before "("`,
		"xy>0":           `write a product as "x*y"`,
		"sqrt(x)>0":      `column 1: unknown name "sqrt"`,
		"x mod 2 = 0":    `write "%"`,
		"x**2>0":         `column 2: "**" is not an operator; write "^"`,
		"|x|<2":          "abs(",
		"x=<y":           `write "<="`,
		"x²<4":           `column 2: unexpected character "²"`,
		"x>0, y>0":       `column 4: unexpected ","; join conditions`,
		"(x<1":           `column 5: expected ")" to close the "(" at column 1`,
		"x<1)":           `column 4: ")" closes nothing`,
		"abs x<1":        `column 5: expected "(" after "abs"`,
		"abs(x,y)<1":     "column 7: abs takes one value",
		"abs(*)<1":       "abs takes one value",
		"min()<1":        `column 5: expected a number after "("`,
		"x<1,000":        `write "1000"`,
		"x<1 \x00 \xff ": `column 5: unexpected character "\x00"`,
	} {
		_, err := bindCondition(text, 2)
		checkError(t, text, err, fault.ErrInvalid, want)
	}
	_, err := bindCondition("x5<y", 5)
	checkError(t, "x5<y", err, fault.ErrInvalid, `column 4: with more than 4 axes, they are named by number; write "x2" for "y"`)
	_, err = bindCondition("min(*)>0", 0)
	checkError(t, "min(*)>0", err, fault.ErrInvalid, "no axes")
}

func nested(depth int) string {
	return strings.Repeat("(", depth) + "x1" + strings.Repeat(")", depth) + "<9"
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		nested(201):                               "column 201: brackets are nested deeper",
		strings.Repeat(" ", maxBytes-3) + "x1<9":  "64 KiB",
		"x1<2^1048576":                            "column 4: a value here can pass the limit of 2^20 bits",
		"x1<2^1048575*2":                          "2^20 bits",
		"x1+2^1048575+2^1048575<0":                "2^20 bits",
		"x1<1e400000":                             "2^20 bits",
		"x1<1e99999999999999999999":               "2^20 bits",
		"x1<((((((9^64)^64)^64)^64)^64)^64)^64":   "2^20 bits",
		"x1^1e30>0":                               "2^20 bits",
		"(x1^9999)^9999>0":                        "2^20 bits",
		strings.Repeat("2^1e6*0+", 200) + "x1>0":  "in all",
		strings.Repeat("sum(*)+", 1000) + "x1!=0": "in all",
	} {
		_, err := bindCondition(text, fault.MaxAxes)
		checkError(t, text, err, fault.ErrLimit, want)
	}
}

func TestLongFlatTextIsNotNesting(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	for _, text := range []string{
		nested(200),
		strings.Repeat("x+", 32000) + "y=32001",
		strings.Repeat("(x)+", 16000) + "y*y=16001",
		"x" + strings.Repeat("*y", 32000) + "=1",
		"x" + strings.Repeat("/1", 32000) + "=1",
		strings.Repeat("x=", 32000) + "y",
		strings.Repeat("-", 64000) + "x=1",
		strings.Repeat("!", 64000) + "x=1",
		strings.Repeat("x=0||", 13000) + "y=1",
	} {
		c, p := mustBind(t, text, 2), []int{1, 1}
		if split, err := holdsBySplit(c, p, p, p); !c.Holds(p) || !split || err != nil || c.String() == "" {
			t.Errorf("%s fails at %v: %v", fault.Quote(text), p, err)
		}
	}
}

func TestUsesAndMinAxes(t *testing.T) {
	for _, test := range []struct {
		text string
		uses Uses
		axes int
	}{{"1", 0, 1}, {"z<2n", UsesN, 3}, {"x17<k", UsesK, 17}, {"sum(*)=n+k", UsesN | UsesK, 1}} {
		e, err := Parse(test.text)
		if err != nil || e.Uses() != test.uses || e.MinAxes() != test.axes {
			t.Errorf("%s: got %+v, %v", test.text, e, err)
		}
	}
}

func TestIntIsTheCallersOwn(t *testing.T) {
	e, _ := Parse("5")
	first, _ := e.Int(Vars{})
	first.SetInt64(6)
	if second, _ := e.Int(Vars{}); second.Int64() != 5 {
		t.Errorf("the expression changed to %v", second)
	}
}
