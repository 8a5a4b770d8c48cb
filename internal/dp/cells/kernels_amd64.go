//go:build !purego

package cells

import "github.com/latticepath/latticepath/internal/base/cpu"

// vectorised reports whether the assembly kernels are in use.
var vectorised = cpu.AVX2

//go:noescape
func addAVX2(dst, src []uint64)

//go:noescape
func sumAVX2(dst []uint64, sources [][]uint64)

//go:noescape
func sumModAVX2(dst []uint64, sources [][]uint64, modulus uint64)

//go:noescape
func clearBlockAVX2(block *[64]uint64, mask uint64)

//go:noescape
func addModMaskedAVX2(dst, src, mask []uint64, modulus uint64)

//go:noescape
func carryAVX2(words []uint64, limb uint)

//go:noescape
func cascadeAVX2(row []uint64, width int, latest []uint64, open *[CascadeCells][CascadeLevels][4]uint64)

//go:noescape
func addTimesSmallAVX2(dst, src []uint64, c *smallFactor)

//go:noescape
func addScaledAVX2(dst, src []uint64, factor uint32)

//go:noescape
func rescalePairsAVX2(dst, src []uint64, limb, shift uint)

//go:noescape
func addFloatsAVX2(dst, xs, ys []uint64)

func init() {
	if vectorised {
		add, addScaled, addModMasked = addAVX2, addScaledAVX2, addModMaskedAVX2
		clearBlock, carry, cascade = clearBlockAVX2, carryAVX2, cascadeAVX2
		rescalePairs = rescalePairsAVX2
	}
}

func addFloats(dst, xs, ys []uint64) {
	const block = 4 * floatWidth
	whole := 0
	if vectorised {
		whole = len(dst) / block * block
	}
	addFloatsGo(dst[whole:], xs[whole:], ys[whole:])
	if whole > 0 {
		addFloatsAVX2(dst[:whole], xs, ys)
	}
}

func sum(dst []uint64, sources [][]uint64) {
	if vectorised {
		sumAVX2(dst, sources)
	} else {
		sumGo(dst, sources)
	}
}

func addTimesSmall(dst, src []uint64, c *smallFactor) {
	if vectorised {
		addTimesSmallAVX2(dst, src, c)
	} else {
		addTimesSmallGo(dst, src, c)
	}
}

func sumMod(dst []uint64, sources [][]uint64, modulus uint64) {
	if vectorised {
		sumModAVX2(dst, sources, modulus)
	} else {
		sumModGo(dst, sources, modulus)
	}
}
