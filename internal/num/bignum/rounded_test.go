package bignum

import (
	"math/big"
	"testing"
)

func TestLog10OfKnownNumbers(t *testing.T) {
	for want, n := range map[string]*big.Int{
		"-inf":                  new(big.Int),
		"0.000000000000":        big.NewInt(1),
		"0.301029995664":        big.NewInt(2),
		"3.000000000000":        big.NewInt(1000),
		"5000.000000000000":     plus(tenTo(5000), -1),
		"30102999.566398119521": allOnes(100_000_000),
	} {
		if got := Log10(n); got != want {
			t.Errorf("Log10 = %s, want %s", got, want)
		}
	}
}

func TestLog10RoundsEitherSideOfATie(t *testing.T) {
	// The whole part of 10^90.1234567890125.
	below, _ := new(big.Int).SetString("1328791339829543502599624428949536870746019904668132477776168880581014615092529683170770055", 10)
	if low, high := Log10(below), Log10(plus(below, 1)); low != "90.123456789012" || high != "90.123456789013" {
		t.Errorf("got %s and %s", low, high)
	}
}

func TestLog10AgreesWithItsExactFallback(t *testing.T) {
	rng := seeded()
	for range 1000 {
		n := randomInt(rng, 1+rng.IntN(1<<rng.IntN(12)))
		n = plus(n.Rsh(n, rng.UintN(64)), 1)
		if got, want := Log10(n), Log10OfFraction(n, big.NewInt(1)); got != want {
			t.Fatalf("Log10 = %s, want %s", got, want)
		}
	}
}
