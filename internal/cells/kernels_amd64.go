//go:build !purego

package cells

import "golang.org/x/sys/cpu"

// Vectorised reports whether the assembly leaves are in use.
var Vectorised = cpu.X86.HasAVX2

//go:noescape
func addAVX2(dst, src []uint64)

//go:noescape
func addModAVX2(dst, src []uint64, modulus uint64)

//go:noescape
func addBehindAVX2(words []uint64, lo int, gaps []int)

//go:noescape
func carryAVX2(words []uint64, limb uint)

func add(dst, src []uint64) {
	if Vectorised {
		addAVX2(dst, src)
	} else {
		addGo(dst, src)
	}
}

func addMod(dst, src []uint64, modulus uint64) {
	if Vectorised {
		addModAVX2(dst, src, modulus)
	} else {
		addModGo(dst, src, modulus)
	}
}

func addBehind(words []uint64, lo int, gaps []int) {
	if Vectorised {
		addBehindAVX2(words, lo, gaps)
	} else {
		addBehindGo(words, lo, gaps)
	}
}

func carry(words []uint64, limb uint) {
	if Vectorised {
		carryAVX2(words, limb)
	} else {
		carryGo(words, limb)
	}
}
