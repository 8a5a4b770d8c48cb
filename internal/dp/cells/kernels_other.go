//go:build !amd64 || purego

package cells

// vectorised reports whether the assembly leaves are in use.
const vectorised = false

func add(dst, src []uint64)                             { addGo(dst, src) }
func sum(dst []uint64, sources [][]uint64)              { sumGo(dst, sources) }
func sumMod(dst []uint64, sources [][]uint64, m uint64) { sumModGo(dst, sources, m) }
func clearBlock(block *[64]uint64, mask uint64)         { clearBlockGo(block, mask) }
func carry(words []uint64, limb uint)                   { carryGo(words, limb) }

func cascade(row []uint64, width int, latest []uint64, open *[CascadeCells][CascadeLevels][4]uint64) {
	cascadeGo(row, width, latest, open)
}
