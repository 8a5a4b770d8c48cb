//go:build !purego

package boardfile

import "github.com/latticepath/latticepath/internal/base/cpu"

// classifyWords is classify for exactly 64*len(walls) cells, and at least 64.
func classifyWords(walls []uint64, cells []byte, tables *symbolTables) bool {
	if cpu.AVX2 {
		return classifyAVX2(&walls[0], &cells[0], len(walls), tables)
	}
	return classifyGo(walls, cells, tables)
}

//go:noescape
func classifyAVX2(walls *uint64, cells *byte, words int, tables *symbolTables) bool
