//go:build !amd64 || purego

package ntt

import "math/big"

// Accelerated reports whether the assembly leaves are in use. This build has only their
// twins.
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

func mulTips(x, y []residues, tip int, roots []residues) { mulTipsGo(x, y, tip, roots) }

func gather(dst []big.Word, src []residues, width int, factor *residues, crt *remainderTheorem, carry *[2]uint64) {
	gatherGo(dst, src, width, factor, crt, carry)
}
