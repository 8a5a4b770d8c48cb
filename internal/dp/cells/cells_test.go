package cells

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

// heavyWords favours the values at which carries and reductions go wrong.
func heavyWords(random *rand.Rand, n int, limit uint64) []uint64 {
	words := make([]uint64, n)
	for i := range words {
		words[i] = []uint64{0, limit, limit - min(limit, 1), random.Uint64N(max(limit, 1))}[random.IntN(4)]
	}
	return words
}

// Each kernel works in the middle of a buffer whose other words are its sources and its guards.
func TestKernelsAgreeWithTheirTwinsAndTheirDefinitions(t *testing.T) {
	const margin = 40
	random := rand.New(rand.NewPCG(1, 1))
	for n := range 100 {
		for _, modulus := range []uint64{0, 1, 2, 1e9 + 7, 1<<63 - 1} {
			gaps := []int{0, 1 + random.IntN(margin), random.IntN(margin), 1 + random.IntN(3)}[:2+random.IntN(3)]
			old := heavyWords(random, n+2*margin, modulus-1)
			check := func(name string, define func(i int) uint64, kernels ...func(dst []uint64, sources [][]uint64)) {
				want := slices.Clone(old)
				for i := margin; i < margin+n; i++ {
					want[i] = define(i)
				}
				for fallback, kernel := range kernels {
					got := slices.Clone(old)
					var sources [][]uint64
					for _, gap := range gaps {
						sources = append(sources, got[margin-gap:][:n])
					}
					if kernel(got[margin:][:n], sources); !slices.Equal(got, want) {
						t.Fatalf("%s %d, with %d words, gaps %v and modulus %d", name, fallback, n, gaps, modulus)
					}
				}
			}
			total := func(i int) (total uint64) {
				for _, gap := range gaps {
					if total += old[i-gap]; modulus != 0 {
						total %= modulus
					}
				}
				return total
			}
			if modulus != 0 {
				check("sumMod", total, func(d []uint64, s [][]uint64) { sumMod(d, s, modulus) }, func(d []uint64, s [][]uint64) { sumModGo(d, s, modulus) })
				continue
			}
			check("sum", total, sum, sumGo)
			check("add", func(i int) uint64 { return old[i] + old[i-gaps[1]] },
				func(d []uint64, s [][]uint64) { add(d, s[1]) }, func(d []uint64, s [][]uint64) { addGo(d, s[1]) })
			for _, limb := range []uint{40, 48, 56}[:3*min(n, 1)] {
				check("carry", func(i int) uint64 { return old[i]%(1<<limb) + old[i-1]>>limb*uint64(min(i-margin, 1)) },
					func(d []uint64, _ [][]uint64) { carry(d, limb) }, func(d []uint64, _ [][]uint64) { carryGo(d, limb) })
			}
			mask, first := heavyWords(random, 4, math.MaxUint64), random.IntN(2)*random.IntN(100)
			check("ClearMasked", func(i int) uint64 { return old[i] * (^mask[(i-margin+first)/64] >> ((i - margin + first) % 64) & 1) },
				func(d []uint64, _ [][]uint64) { ClearMasked(d, 1, mask, first) })
		}
	}
}

func TestAddMaskedAddsAndThenClears(t *testing.T) {
	assembly := addModMasked
	defer func() { addModMasked = assembly }()
	random := rand.New(rand.NewPCG(5, 6))
	for n := range 300 {
		modulus := []uint64{1, 2, 1e9 + 7, 1<<63 - 1}[random.IntN(4)]
		old, mask, first := heavyWords(random, n+2, modulus-1), heavyWords(random, 7, math.MaxUint64), random.IntN(130)
		want := slices.Clone(old)
		for i := range n {
			want[i+1] = (old[i] + old[i+1]) % modulus * (^mask[(first+i)/64] >> ((first + i) % 64) & 1)
		}
		for _, addModMasked = range []func(dst, src, mask []uint64, modulus uint64){assembly, addModMaskedGo} {
			got := slices.Clone(old)
			if For(modulus, 2).AddMasked(got[1:][:n], got, 1, mask, first); !slices.Equal(got, want) {
				t.Fatalf("with %d words from bit %d, modulo %d", n, first, modulus)
			}
		}
	}
}

func TestCascadeAgreesWithItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for width := 4; width <= 40; width += 4 {
		var c Cascade
		c.Reset(width)
		for range 20 {
			c.Block(random.IntN(CascadeLevels), random.IntN(CascadeCells))
		}
		size := (CascadeCells + CascadeLevels) * width
		got := heavyWords(random, 8+size+8+CascadeLevels*width+8, math.MaxUint64)
		want := slices.Clone(got)
		cascade(got[8:][:size], width, got[16+size:][:CascadeLevels*width], &c.open)
		if cascadeGo(want[8:][:size], width, want[16+size:][:CascadeLevels*width], &c.open); !slices.Equal(got, want) {
			t.Fatalf("width %d", width)
		}
	}
}

func value(a Arith, cell []uint64) *big.Int {
	total := new(big.Int)
	for _, word := range slices.Backward(cell) {
		total.Add(total.Lsh(total, a.limb), new(big.Int).SetUint64(word))
	}
	return total
}

func TestMaxLoadOfCarriedWordsFitsAWord(t *testing.T) {
	for _, addends := range []int{2, 15, 16, 255, 256, 65536} {
		a := For(0, addends)
		largest := uint64(1)<<a.limb - 1 + math.MaxUint64>>a.limb
		if a.MaxLoad() < addends || uint64(a.MaxLoad()) > math.MaxUint64/largest {
			t.Errorf("%d addends: a load of %d words up to %d", addends, a.MaxLoad(), largest)
		}
	}
}

func TestCellsReadBackAndMultiply(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, a := range []Arith{For(0, 2), For(0, 16), For(0, 256)} {
		for _, width := range []int{2, 3, 7, 8, 9, 17, 1100} {
			row := heavyWords(random, 3*width, math.MaxUint64)
			want := new(big.Int)
			for i := range 3 {
				cell := row[i*width:][:width]
				cell[width-1] = random.Uint64N(1 << (a.limb - 1)) // no carry leaves a cell
				exact := value(a, cell)
				fraction, exponent := a.Scaled(cell)
				ratio, _ := new(big.Float).Quo(new(big.Float).SetMantExp(big.NewFloat(fraction), exponent), new(big.Float).SetInt(exact)).Float64()
				if a.Big(new(big.Int), cell).Cmp(exact) != 0 || a.Bits(cell, width) < float64(exact.BitLen()) || math.Abs(ratio-1) > 1e-12 {
					t.Fatalf("%d-bit limbs, width %d: %x is misread", a.limb, width, cell)
				}
			}
			for i := range 3 {
				want.Add(want, new(big.Int).Mul(value(a, row[i*width:][:width]), value(a, row[(2-i)*width:][:width])))
			}
			wider := make([]uint64, 3*(width+1))
			a.Widen(wider, width+1, row, width)
			dots := make([]Dot, 1)
			if err := dots[0].AddMirrored(work.New(t.Context()), a, row, width, wider, width+1); err != nil || a.Total(dots).Cmp(want) != 0 {
				t.Fatalf("%d-bit limbs, width %d: the dot product is wrong (%v)", a.limb, width, err)
			}
		}
	}
}
