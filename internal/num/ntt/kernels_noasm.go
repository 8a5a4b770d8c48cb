//go:build !amd64 || purego

package ntt

import "math/big"

// Accelerated reports whether the vector kernels are in use.
func Accelerated() bool { return false }

func scale(dst, src []residues, factor *residues) { scaleGo(dst, src, factor) }

func spread(dst []residues, src []big.Word, width int) { spreadGo(dst, src, width) }

func butterfly(x, y []residues) { butterflyGo(x, y) }

func split(x []residues, quarter, columns, nodes int, roots []residues, first int) {
	splitGo(x, quarter, columns, nodes, roots, first)
}

func join(x []residues, quarter, columns, nodes int, roots []residues, first int) {
	joinGo(x, quarter, columns, nodes, roots, first)
}

func mulLeaves(x, y []residues, leaf int, roots []residues) { mulLeavesGo(x, y, leaf, roots) }

func gather(dst []big.Word, src []residues, width int, factor *residues, crt *remainderTheorem, carry *[2]uint64) {
	gatherGo(dst, src, width, factor, crt, carry)
}
