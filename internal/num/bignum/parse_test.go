package bignum

import (
	"math/big"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

func TestParseDecimalMatchesBig(t *testing.T) {
	const piece = plainParseDigits
	digits := randomInt(seeded(), piece).String()
	for _, length := range []int{1, piece, piece + 1, 2 * piece, 2*piece + 1, 5*piece - 1, 13 * piece} {
		zeros := strings.Repeat("0", length)
		for _, text := range []string{digits[:length], zeros + "7", "1" + zeros} {
			want, _ := new(big.Int).SetString(text, 10)
			if got, err := ParseDecimal(work.New(t.Context()), text); err != nil || got.Cmp(want) != 0 {
				t.Errorf("%.20s, of %d digits, is misread: %v", text, len(text), err)
			}
		}
	}
}
