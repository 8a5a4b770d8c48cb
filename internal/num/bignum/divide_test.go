package bignum

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/work"
)

func TestDivideMatchesBig(t *testing.T) {
	bytes := rapid.SliceOfN(rapid.OneOf(rapid.Byte(), rapid.Just[byte](0), rapid.Just[byte](255)), 20, 200)
	rapid.Check(t, func(t *rapid.T) {
		x := new(big.Int).SetBytes(append(bytes.Draw(t, "high"), bytes.Draw(t, "low")...))
		d := new(big.Int).SetBytes(bytes.Draw(t, "d"))
		d.Add(d, big.NewInt(1))
		quotient, remainder, _ := divide(work.New(t.Context()), x, d, 32)
		if q, r := new(big.Int).QuoRem(x, d, new(big.Int)); q.Cmp(quotient) != 0 || r.Cmp(remainder) != 0 {
			t.Fatalf("got %v and %v, want %v and %v", quotient, remainder, q, r)
		}
	})
}
