//go:build !(amd64 || arm64) || purego

package cells

// vectorised reports whether the assembly kernels are in use.
const vectorised = false

func sum(dst []uint64, sources [][]uint64)              { sumGo(dst, sources) }
func sumMod(dst []uint64, sources [][]uint64, m uint64) { sumModGo(dst, sources, m) }

func addTimesSmall(dst, src []uint64, c *smallFactor) { addTimesSmallGo(dst, src, c) }

func addFloats(dst, xs, ys []uint64) { addFloatsGo(dst, xs, ys) }
