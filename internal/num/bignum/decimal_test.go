package bignum

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

func checkDecimal(t *testing.T, job work.Job, n *big.Int, want string) {
	t.Helper()
	before := new(big.Int).Set(n)
	metered(t, job, 1, func(job work.Job) error {
		got, err := AppendDecimal(job, []byte("n="), n)
		if err == nil && string(got) != "n="+want {
			t.Fatalf("wrong text for %.30s…, of %d digits", want, len(want))
		}
		return err
	})
	if digits, err := Digits(job, n); err != nil || digits != len(strings.TrimPrefix(want, "-")) {
		t.Fatalf("Digits(%.30s…) = %d, %v; the text has %d bytes", want, digits, err, len(want))
	}
	if n.Cmp(before) != 0 {
		t.Fatal("the argument changed")
	}
}

func TestDecimalMatchesMathBigAtEveryBoundary(t *testing.T) {
	underEachTuning(t, func(t *testing.T, job work.Job) {
		var sizes []int
		density := 20 // each size exceeds the last by this part of it
		if testing.Short() {
			density = 1
		}
		for digits := 1; digits < 40000; digits += 1 + digits/density {
			sizes = append(sizes, digits)
		}
		for _, edge := range []int{tuned().tipDigits, int(float64(tuned().decimalWords*64) * log10Of2 / 16)} {
			for digits := max(edge, 8); digits <= 16*edge && digits < 40000; digits *= 2 {
				sizes = append(sizes, digits-3, digits-2, digits-1, digits, digits+1)
			}
		}
		rng := seeded()
		checkDecimal(t, job, new(big.Int), "0")
		for _, digits := range sizes {
			ten := tenTo(digits)
			checkDecimal(t, job, ten, "1"+strings.Repeat("0", digits))
			checkDecimal(t, job, plus(ten, -1), strings.Repeat("9", digits))
			random := randomInt(rng, 1+digits/19)
			for _, n := range []*big.Int{plus(ten, 1), allOnes(ten.BitLen()), plus(allOnes(64*(digits/19)), 1), random.Neg(random)} {
				checkDecimal(t, job, n, n.String())
			}
		}
	})
}

// Runs of zeros and nines put the fractions next to whole numbers, where tips need mending.
func TestDecimalOfLongRuns(t *testing.T) {
	underEachTuning(t, func(t *testing.T, job work.Job) {
		rng := seeded()
		for range 200 {
			text, longest := "7", 1<<(3+rng.IntN(10))
			for range 1 + rng.IntN(12) {
				text += strings.Repeat(string("09"[rng.IntN(2)]), rng.IntN(longest)) + "1459"[rng.IntN(5):]
			}
			n, _ := new(big.Int).SetString(text, 10)
			checkDecimal(t, job, n, text)
		}
	})
}

func TestDecimalOfHugeNumbers(t *testing.T) {
	job := work.New(t.Context()).WithThreads(2)
	n := randomInt(seeded(), 40000)
	checkDecimal(t, job, n, n.String())
	checkDecimal(t, job, plus(tenTo(700000), -1), strings.Repeat("9", 700000))
}

func TestEightDigits(t *testing.T) {
	for n := range uint(10000) {
		var text [wordDigits]byte
		word := n*1_0001_0001_0001 + n%1000*1e16
		if writeWord(&text, word); string(text[:]) != fmt.Sprintf("%019d", word) {
			t.Fatalf("%d is written as %s", word, text)
		}
	}
}

func BenchmarkAppendDecimal(b *testing.B) {
	job, rng := work.New(b.Context()), seeded()
	for _, words := range []int{1, 10, 100, 1000, 10000, 156250} {
		n := randomInt(rng, words)
		b.Run(fmt.Sprint(words, "words"), func(b *testing.B) {
			var text []byte
			for b.Loop() {
				text, _ = AppendDecimal(job, text[:0], n)
			}
		})
	}
}
