package cells

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSmallProductsAgreeWithTheirTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for n := 4; n <= 40; n += 4 {
		for _, a := range []Arith{For(0, 2), For(0, 2).Signed()} {
			for _, factor := range []int64{0, 1, -1, smallLimit - 1, 1 - smallLimit, random.Int64N(smallLimit)} {
				src, got := heavyWords(random, n, math.MaxUint64), heavyWords(random, n+8, math.MaxUint64)
				want, c := slices.Clone(got), a.newSmallFactor(factor)
				addTimesSmall(got[4:][:n], src, &c)
				if addTimesSmallGo(want[4:][:n], src, &c); !slices.Equal(got, want) {
					t.Fatalf("%d words, times %d", n, factor)
				}
			}
		}
	}
}

// heaviest returns a cell with the greatest load, whose value has at most so many bits.
func heaviest(random *rand.Rand, a Arith, width int, bits float64) []uint64 {
	cell, limit := make([]uint64, width), uint64(a.MaxLoad())<<a.limb
	for i := range cell {
		room := bits - float64(i)*float64(a.limb) - 2
		cell[i] = heavyWords(random, 1, uint64(min(float64(limit), math.Floor(math.Exp2(room)))))[0]
		if a.signed && random.IntN(2) == 0 {
			cell[i] = -(cell[i] / 2)
		} else if a.signed {
			cell[i] /= 2
		}
	}
	return cell
}

func signedValue(a Arith, cell []uint64) *big.Int {
	if !a.signed {
		return value(a, cell)
	}
	total := new(big.Int)
	for _, word := range slices.Backward(cell) {
		total.Add(total.Lsh(total, a.limb), big.NewInt(int64(word)))
	}
	return total
}

func TestProductsFillTheirCellsWithoutLeavingThem(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 3000 {
		a, width := For(0, []int{2, 16, 256}[random.IntN(3)]), []int{1, 2, 3, 4, 8, 12}[random.IntN(6)]
		factorBits := 1 + random.IntN(min([]int{21, 46, 130}[random.IntN(3)], int(a.Capacity(width))-8))
		factor := new(big.Int).Lsh(big.NewInt(1), uint(factorBits))
		factor.Sub(factor, big.NewInt(1+random.Int64N(2)))
		if random.IntN(2) == 0 {
			a = a.Signed()
			factor.Mul(factor, big.NewInt(2*random.Int64N(2)-1))
		}
		var src []uint64
		for range 4 {
			src = append(src, heaviest(random, a, width, a.Capacity(width)-float64(factorBits))...)
		}
		dst := make([]uint64, len(src))
		a.AddTimesBig(dst, src, width, factor, new(big.Int))
		for _, word := range dst {
			if size := word; width > 1 && (!a.signed && size > 2<<a.limb+1<<40 || a.signed && max(int64(size), -int64(size)) > 1<<a.limb) {
				t.Fatalf("%+v: times %v, the word %x is over a load of 2", a, factor, word)
			}
		}
		a.Carry(dst, width)
		for i := 0; i < len(src); i += width {
			want := signedValue(a, src[i:i+width])
			want.Mul(want, factor)
			if got := a.Big(new(big.Int), dst[i:i+width]); got.Cmp(want) != 0 || a.Bits(dst, width) < float64(want.BitLen()) {
				t.Fatalf("%+v: %x times %v is %v, want %v", a, src[i:i+width], factor, got, want)
			}
		}
	}
}

func TestScaledRowsAgreeWithTheirTwin(t *testing.T) {
	for length := range 14 {
		got, src := make([]uint64, length+1), make([]uint64, length+1)
		for i := range src {
			got[i], src[i] = uint64(i), uint64(i+1)*0x9e3779b97f4a7c15
		}
		want := slices.Clone(got)
		addScaled(got[:length], src[:length], 1<<32-3)
		if addScaledGo(want[:length], src[:length], 1<<32-3); !slices.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	}
}

func TestProductsOfResidues(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for _, m := range []uint64{1, 2, 60, 1e9 + 7, 1<<63 - 1} {
		for n := 1; n < 60; n++ {
			src, old := heavyWords(random, n, m-1), heavyWords(random, n, m-1)
			factors, shared := make([]int64, n), heavyWords(random, 1, m-1)[0]
			for i := range factors {
				factors[i] = (random.Int64() - math.MaxInt64/2) >> random.IntN(64)
			}
			each, all := slices.Clone(old), slices.Clone(old)
			For(m, 2).AddEachTimes(each, src, 1, factors)
			For(m, 2).AddTimes(all, src, 1, int64(shared))
			want := func(i int, factor int64) uint64 {
				z := new(big.Int).SetUint64(src[i])
				z.Add(z.Mul(z, big.NewInt(factor)), new(big.Int).SetUint64(old[i]))
				return z.Mod(z, new(big.Int).SetUint64(m)).Uint64()
			}
			for i := range src {
				if each[i] != want(i, factors[i]) || all[i] != want(i, int64(shared)) {
					t.Fatalf("%d + %d times %d or %d, modulo %d", old[i], src[i], factors[i], shared, m)
				}
			}
		}
	}
}
