package bignum

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

func TestFractionsAreInLowestTerms(t *testing.T) {
	rng := seeded()
	for range 500 {
		n, want := big.NewInt(rng.Int64N(2001)-1000), big.NewRat(1, 1)
		n.Lsh(n, rng.UintN(300))
		var powers []Power
		for range rng.IntN(5) {
			base, exponent := big.NewRat(rng.Int64N(25)-12, 1+rng.Int64N(12)), rng.IntN(200)
			powers = append(powers, PowersOf(base, exponent)...)
			for range exponent {
				want.Mul(want, base)
			}
		}
		want.Mul(want, new(big.Rat).SetInt(n))
		if got, err := Fraction(work.New(t.Context()), n, powers); err != nil || got.String() != want.String() {
			t.Fatalf("%v times %v: got %v, %v; want %v", n, powers, got, err, want)
		}
	}
}

func TestScientificRoundsHalfToEven(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0.000e+00", "-5/16": "-3.125e-01", "10005": "1.000e+04", "10015": "1.002e+04", "100050000001/10000000": "1.001e+04",
		"99995": "1.000e+05", "2/3": "6.667e-01", "1e-400": "1.000e-400", "1000": "1.000e+03", "0.99994999": "9.999e-01",
	} {
		f, _ := new(big.Rat).SetString(text)
		if got, err := Scientific(work.New(t.Context()), f, 4); err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
	rng := seeded()
	for range 2000 {
		x := math.Ldexp(float64(1+rng.Int64N(1<<rng.IntN(53))), rng.IntN(400)-200)
		if got, _ := Scientific(work.New(t.Context()), new(big.Rat).SetFloat64(x), 15); got != fmt.Sprintf("%.14e", x) {
			t.Fatalf("got %s, want %.14e", got, x)
		}
	}
}

func TestLog10OfFractions(t *testing.T) {
	for text, want := range map[string]string{"1/2": "-0.301029995664", "1/1000": "-3.000000000000", "7/3": "0.367976785295", "0.99999999999999999": "0.000000000000"} {
		f, _ := new(big.Rat).SetString(text)
		if got := Log10OfFraction(f.Num(), f.Denom()); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
