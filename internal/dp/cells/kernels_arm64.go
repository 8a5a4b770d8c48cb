//go:build !purego

package cells

// vectorised reports whether the assembly kernels are in use. Every arm64 processor has NEON.
const vectorised = true

// An assembly kernel for rows takes whole blocks of 8 words. Its generic fallback takes the lowest few words.
const blockWords = 8

//go:noescape
func addNEON(dst, src []uint64)

//go:noescape
func sumNEON(dst []uint64, sources [][]uint64)

//go:noescape
func sumModNEON(dst []uint64, sources [][]uint64, modulus uint64)

//go:noescape
func carryNEON(words []uint64, limb uint)

//go:noescape
func cascadeNEON(row []uint64, width int, latest []uint64, open *[CascadeCells][CascadeLevels][4]uint64)

func init() {
	cascade = cascadeNEON
	add = func(dst, src []uint64) {
		addNEON(dst, src)
		addGo(dst[:len(dst)%blockWords], src)
	}
	carry = func(words []uint64, limb uint) {
		carryNEON(words, limb)
		carryGo(words[:1+(len(words)-1)%blockWords], limb)
	}
}

func sum(dst []uint64, sources [][]uint64) {
	sumNEON(dst, sources)
	sumGo(dst[:len(dst)%blockWords], sources)
}

func sumMod(dst []uint64, sources [][]uint64, modulus uint64) {
	sumModNEON(dst, sources, modulus)
	sumModGo(dst[:len(dst)%blockWords], sources, modulus)
}

func addTimesSmall(dst, src []uint64, c *smallFactor) { addTimesSmallGo(dst, src, c) }

func addFloats(dst, xs, ys []uint64) { addFloatsGo(dst, xs, ys) }
