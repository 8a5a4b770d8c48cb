package expr

import (
	"errors"
	"flag"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// TestMain makes the properties repeatable. The command line overrides both settings.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func pick[T any](t *rapid.T, choices ...T) T { return rapid.SampledFrom(choices).Draw(t, "choice") }

func drawConstant(t *rapid.T) string {
	return pick(t, "1", "2", "3", "-1", "-2", "-3", "4", "5", "n", "(2^31)", "1e18", "(2^63-1)", "(-2^63)", "1e30")
}

func drawNumber(t *rapid.T, depth int) string {
	if depth == 0 {
		return pick(t, "x", "y", "z", "x", "y", "0", drawConstant(t))
	}
	format := pick(t, "A+B", "A-B", "C*A", "A/C", "A//C", "A+0.5", "abs(A)", "max(A,B)", "min(A,B)", "-A", "A", "A*C", "A%C", "A*B",
		"A+B-C", "A^2", "A^3", "A^0", "A^1", "gcd(x+C,y)", "max(*)", "min(*,A)", "sum(*)")
	operands := strings.NewReplacer("A", drawNumber(t, depth-1), "B", drawNumber(t, pick(t, 0, depth-1)), "C", drawConstant(t))
	return "(" + operands.Replace(format) + ")"
}

func drawCondition(t *rapid.T, depth int) string {
	if depth > 0 {
		format := pick(t, "(A) and (B)", "(A) or (B)", "not (A)", "not ((A) or (B))")
		return strings.NewReplacer("A", drawCondition(t, depth-1), "B", drawCondition(t, 0)).Replace(format)
	}
	text := drawNumber(t, pick(t, 1, 2, 3))
	for range pick(t, 1, 1, 1, 2) {
		text += pick(t, "<", "<=", ">", ">=", "=", "!=") + drawNumber(t, pick(t, 0, 1, 2))
	}
	return text
}

// drawBox also draws points of the box, often at its corners, where intervals are tight.
func drawBox(t *rapid.T) (lo, hi []int, points [6][]int) {
	reach := pick(t, 3, 9, 1<<21, 1<<32, fault.MaxCoordinate)
	for range 3 {
		a, b := rapid.IntRange(-reach, reach).Draw(t, "a"), rapid.IntRange(-reach, reach).Draw(t, "b")
		a = pick(t, a, a, reach, -reach)
		lo, hi = append(lo, min(a, b)), append(hi, max(a, b))
		for i := range points {
			points[i] = append(points[i], pick(t, rapid.IntRange(min(a, b), max(a, b)).Draw(t, "inside"), a, b))
		}
	}
	return lo, hi, points
}

func checkSplit(c *Condition, lo, hi, p []int) error {
	got, err := holdsBySplit(c, lo, hi, p)
	if err == nil && got != c.Holds(p) {
		return fmt.Errorf("%v at %v in %v..%v: Linear and Rest give %v", c, p, lo, hi, got)
	}
	return err
}

func TestSplitAndStringAgreeWithHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawCondition(t, pick(t, 0, 1, 2))
		c, err := bindCondition(text, 3)
		if err != nil {
			t.Fatal(text, err)
		}
		reread, err := bindCondition(asTyped(c.String()), 3)
		if err != nil && strings.Contains(err.Error(), "two ways") { // String writes (x/2)%3 without brackets
			reread, err = c, nil
		}
		if err != nil || reread.String() != c.String() {
			t.Fatalf("%v reads back as %v, %v", c, reread, err)
		}
		lo, hi, points := drawBox(t)
		for _, p := range points {
			if err := checkSplit(c, lo, hi, p); err != nil {
				t.Fatal(err)
			}
			if reread.Holds(p) != c.Holds(p) {
				t.Fatalf("%s differs from %v at %v", text, c, p)
			}
		}
	})
}

// Random comparisons are seldom close, so this one compares a number with its
// own value at the point and that value's neighbours.
func TestSplitIsExactAtTheBoundary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := drawNumber(t, pick(t, 2, 3, 4))
		lo, hi, points := drawBox(t)
		p := points[0]
		substituted := strings.NewReplacer("max", "max", "(*", fmt.Sprintf("(%d, %d, %d", p[0], p[1], p[2]),
			"x", fmt.Sprintf("(%d)", p[0]), "y", fmt.Sprintf("(%d)", p[1]), "z", fmt.Sprintf("(%d)", p[2])).Replace(number)
		constant, err := ParseRange("(" + substituted + ")")
		if err != nil {
			t.Fatal(substituted, err)
		}
		exact, _, err := constant.Fractions(sevenAndTwo)
		if err != nil {
			t.Fatal(substituted, err)
		}
		value := exact.RatString()
		for tail, want := range map[string]bool{"<=V": true, "<V": false, ">=V": true, ">V": false, "=V": true, "!=V+1": true} {
			text := number + strings.Replace(tail, "V", value, 1)
			c, err := bindCondition(text, 3)
			if err != nil || c.Holds(p) != want {
				t.Fatalf("%s at %v: want %v; %v", text, p, want, err)
			}
			if err := checkSplit(c, lo, hi, p); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestGCDWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.Int64Min(0).Draw(t, "a"), rapid.Int64Min(0).Draw(t, "b")
		if got, want := gcdWords(a, b), new(big.Int).GCD(nil, nil, big.NewInt(a), big.NewInt(b)); got != want.Int64() {
			t.Fatalf("got %d, want %v", got, want)
		}
	})
}

func checkErrorShape(t *testing.T, err error) {
	t.Helper()
	if err != nil && (errors.Is(err, fault.ErrInvalid) == errors.Is(err, fault.ErrLimit) || strings.ContainsAny(err.Error(), "\r\n")) {
		t.Fatalf("malformed error: %q", err)
	}
}

func FuzzParsers(f *testing.F) {
	for _, text := range []string{
		"-2 <= x-y < 4", "not (x==2 and y≠2) || gcd(*)=1", "(x-8)%3 != 2 or (y-9)/2 = -3", "abs(x)+2max(y,k)^2<=2.5e3",
		"sorted(0,*)", "1/2x", "2^2n", "2^3^2", "[8, -4]", "(n/2),(n/2)", "{1..2,{n}^k}^4,0", "1,000,000", "８；４", "8 -4", "-4^20",
	} {
		f.Add(text, 3, -5)
	}
	f.Fuzz(func(t *testing.T, text string, x, y int) {
		_, err := evaluate(text, sevenAndTwo)
		checkErrorShape(t, err)
		c, err := bindCondition(text, 2)
		checkErrorShape(t, err)
		if err == nil {
			p := []int{x, y}
			checkErrorShape(t, checkSplit(c, []int{min(x, 0), min(y, 0)}, []int{max(x, 0), max(y, 0)}, p))
		}
		l, err := ParseList(text)
		checkErrorShape(t, err)
		if err != nil {
			return
		}
		checkErrorShape(t, l.CheckNotPower())
		_, err = box(text)
		checkErrorShape(t, err)
		if l.plain != nil {
			// A leading tab turns the fast way off.
			if slow, err := vector("\t" + text); err != nil || !slices.Equal(slow, l.plain) {
				t.Fatalf("the fast way gives %v, and the parser %v, %v", l.plain, slow, err)
			}
		}
	})
}
