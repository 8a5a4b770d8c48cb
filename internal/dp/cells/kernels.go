package cells

import (
	"math/bits"

	"github.com/latticepath/latticepath/internal/num/modular"
)

// These start as the generic fallbacks. kernels_amd64.go and kernels_arm64.go replace them with assembly kernels, if
// the processor can run those. The package's other kernels are functions, because a call through a variable would move
// their arguments to the heap.
var (
	add, addScaled, addModMasked = addGo, addScaledGo, addModMaskedGo
	clearBlock, carry, cascade   = clearBlockGo, carryGo, cascadeGo
	rescalePairs                 = rescalePairsGo
)

// These are the generic fallbacks of the assembly kernels. All work from the end down.

func addGo(dst, src []uint64) {
	src = src[:len(dst)]
	i := len(dst)
	for ; i >= 4; i -= 4 {
		d, s := dst[i-4:i:i], src[i-4:i:i]
		d[0], d[1], d[2], d[3] = d[0]+s[0], d[1]+s[1], d[2]+s[2], d[3]+s[3]
	}
	for i--; i >= 0; i-- {
		dst[i] += src[i]
	}
}

// sumGo sets dst to the sum of two or more sources.
func sumGo(dst []uint64, sources [][]uint64) {
	i := len(dst)
	for ; i >= 4; i -= 4 {
		var a, b, c, d uint64
		for _, source := range sources {
			s := source[i-4 : i : i]
			a, b, c, d = a+s[0], b+s[1], c+s[2], d+s[3]
		}
		s := dst[i-4 : i : i]
		s[0], s[1], s[2], s[3] = a, b, c, d
	}
	for i--; i >= 0; i-- {
		var sum uint64
		for _, source := range sources {
			sum += source[i]
		}
		dst[i] = sum
	}
}

// sumModGo needs modulus < 2^63, so that a sum of two doesn't wrap.
func sumModGo(dst []uint64, sources [][]uint64, modulus uint64) {
	first, second, rest := sources[0][:len(dst)], sources[1][:len(dst)], sources[2:]
	i := len(dst)
	for ; i >= 4 && len(rest) == 0; i -= 4 {
		d, a, b := dst[i-4:i:i], first[i-4:i:i], second[i-4:i:i]
		d[3] = modular.Add(a[3], b[3], modulus)
		d[2] = modular.Add(a[2], b[2], modulus)
		d[1] = modular.Add(a[1], b[1], modulus)
		d[0] = modular.Add(a[0], b[0], modulus)
	}
	for i--; i >= 0; i-- {
		sum := addMod(first[i], second[i], modulus)
		for _, source := range rest {
			sum = addMod(sum, source[i], modulus)
		}
		dst[i] = sum
	}
}

// addMod is modular.Add with a mask in place of a comparison. In a chain of additions it is a tenth quicker.
func addMod(a, b, modulus uint64) uint64 {
	excess := a + b - modulus
	return excess + modulus&uint64(int64(excess)>>63)
}

// clearBlockGo zeroes the words whose bits are set.
func clearBlockGo(block *[64]uint64, mask uint64) {
	for ; mask != 0; mask &= mask - 1 {
		block[bits.TrailingZeros64(mask)&63] = 0
	}
}

// addModMaskedGo adds residues, and zeroes the sums whose bits are set. The rows have a
// block for each word of the mask, which isn't empty.
func addModMaskedGo(dst, src, mask []uint64, modulus uint64) {
	sumMod(dst, [][]uint64{dst, src}, modulus)
	for i, set := range mask {
		clearBlockGo((*[64]uint64)(dst[64*i:]), set)
	}
}

// carryGo moves each word's spare bits one word up. No carry ripples further.
func carryGo(words []uint64, limb uint) {
	limb &= 63
	mask := uint64(1)<<limb - 1
	for i := len(words) - 1; i > 0; i-- {
		words[i] = words[i]&mask + words[i-1]>>limb
	}
	words[0] &= mask
}

// rescalePairsGo carries cells of two words, and divides them by 2^shift. The rows don't overlap.
func rescalePairsGo(dst, src []uint64, limb, shift uint) {
	mask := uint64(1)<<limb - 1
	for i := 0; i < len(dst); i += 2 {
		low, high := src[i]&mask, src[i+1]+src[i]>>limb
		dst[i], dst[i+1] = low>>shift|high<<(limb-shift)&mask, high>>shift
	}
}
