//go:build !amd64 || purego

package cells

// Vectorised reports whether the assembly leaves are in use.
const Vectorised = false

func add(dst, src []uint64)                        { addGo(dst, src) }
func addMod(dst, src []uint64, modulus uint64)     { addModGo(dst, src, modulus) }
func addBehind(words []uint64, lo int, gaps []int) { addBehindGo(words, lo, gaps) }
func carry(words []uint64, limb uint)              { carryGo(words, limb) }
