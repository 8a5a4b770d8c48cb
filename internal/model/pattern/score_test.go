package pattern

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
)

// checkAnyScore wants a text to be refused with a place, or else to have the same value by
// its compiled quotient as by its syntax tree. It reports whether there was a value.
func checkAnyScore(t *testing.T, text string) bool {
	var value *expr.Value
	var compiled *expr.Evaluator
	score, err := ParseScore(text, true)
	if err == nil {
		value, err = score.Value.Value(2, expr.Vars{}, []int{1, -2})
	}
	if err == nil {
		compiled, err = value.Compile([]int{-2, -2, 0}, []int{2, 2, 3})
	}
	if err != nil {
		if placed := errors.Is(err, fault.ErrInvalid) && hasColumn.MatchString(err.Error()); !placed && !errors.Is(err, fault.ErrLimit) {
			t.Fatalf("%q: %v", text, err)
		}
		return false
	}
	for _, point := range [][]int{{0, 0, 0}, {1, 0, 1}, {0, 1, 2}, {-1, 2, 3}, {2, -2, 1}, {1, 1, 1}} {
		var got *big.Rat
		if over, under := compiled.At(point); under.Sign() != 0 {
			got = new(big.Rat).SetFrac(over, under)
			got.Mul(got, value.Content())
		}
		if want := value.At(point); (got == nil) != (want == nil) || got != nil && got.Cmp(want) != 0 {
			t.Fatalf("%q at %v: got %v, want %v", text, point, got, want)
		}
	}
	return true
}

func TestAnyScoreHasAValueOrIsRefusedWithAPlace(t *testing.T) {
	operands := strings.Fields(`x y t dx dy 0 1 3 0.25 1e-2 2^70 (x-1) (y/2) (1/x) (t+1)^2 abs(x-1/2) min(x,1/3) gcd(x,y/2) (x<1) R ( :`)
	operators := strings.Fields(`+ - * * / / / // % ^ , ： for ÷`)
	random, values := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		text := "R: " + operands[random.IntN(len(operands))]
		for range random.IntN(5) {
			text += operators[random.IntN(len(operators))] + operands[random.IntN(len(operands))]
		}
		if checkAnyScore(t, text) {
			values++
		}
	}
	if values < 2000 {
		t.Errorf("only %d texts had a value", values)
	}
}

func FuzzScore(f *testing.F) {
	f.Add("R{i}[x>0] for i=1..2: (x-dx/2)/(3y) + 0.25t//2")
	f.Fuzz(func(t *testing.T, text string) { checkAnyScore(t, text) })
}
