//go:build !purego

package ntt

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/cpu"
)

// Accelerated reports whether the assembly leaves are in use, and not their slower twins.
func Accelerated() bool { return cpu.FMA }

// Each function below calls a leaf or its twin; twins.go says what they compute. A leaf checks
// no bounds, so the last element that it will touch is indexed first. It tests its count only
// at the end of its loop, so empty input goes to the twin.

func scale(dst, src []residues, factor *residues) {
	if !Accelerated() || len(dst) == 0 {
		scaleGo(dst, src, factor)
		return
	}
	_ = src[len(dst)-1]
	scaleAVX2(&dst[0], &src[0], len(dst), factor)
}

func spread(dst []residues, src []big.Word, width int) {
	if !Accelerated() || len(dst) == 0 {
		spreadGo(dst, src, width)
		return
	}
	_ = src[(len(dst)*width-1)/8]
	spreadAVX2(&dst[0], &src[0], len(dst), width)
}

func butterfly(x, y []residues) {
	if !Accelerated() || len(x) == 0 {
		butterflyGo(x, y)
		return
	}
	_ = y[len(x)-1]
	butterflyAVX2(&x[0], &y[0], len(x))
}

func split(x []residues, quarter, columns, nodes int, roots []residues, first int) {
	if !Accelerated() || columns == 0 || nodes == 0 {
		splitGo(x, quarter, columns, nodes, roots, first)
		return
	}
	_, _ = x[(4*nodes-1)*quarter+columns-1], roots[2*(first+nodes)-1]
	splitAVX2(&x[0], quarter, columns, nodes, &roots[first], &roots[2*first])
}

func join(x []residues, quarter, columns, nodes int, roots []residues, first int) {
	if !Accelerated() || columns == 0 || nodes == 0 {
		joinGo(x, quarter, columns, nodes, roots, first)
		return
	}
	_, _ = x[(4*nodes-1)*quarter+columns-1], roots[2*(first+nodes)-1]
	joinAVX2(&x[0], quarter, columns, nodes, &roots[first], &roots[2*first])
}

func mulTips(x, y []residues, tip int, roots []residues) {
	if !Accelerated() || len(x) == 0 {
		mulTipsGo(x, y, tip, roots)
		return
	}
	fours := len(x) / (4 * tip)
	_, _ = y[len(x)-1], roots[2*fours-1]
	mulTipsAVX2(&x[0], &y[0], tip, fours, &roots[0])
}

func gather(dst []big.Word, src []residues, width int, factor *residues, crt *remainderTheorem, carry *[2]uint64) {
	if !Accelerated() || len(src) == 0 {
		gatherGo(dst, src, width, factor, crt, carry)
		return
	}
	_, _ = src[7], dst[len(src)*width/8]
	gatherAVX2(&dst[0], &src[0], len(src), width, factor, crt, carry)
}

//go:noescape
func scaleAVX2(dst, src *residues, n int, factor *residues)

//go:noescape
func spreadAVX2(dst *residues, src *big.Word, n, width int)

//go:noescape
func butterflyAVX2(x, y *residues, n int)

//go:noescape
func splitAVX2(x *residues, quarter, columns, nodes int, roots, childRoots *residues)

//go:noescape
func joinAVX2(x *residues, quarter, columns, nodes int, roots, childRoots *residues)

//go:noescape
func mulTipsAVX2(x, y *residues, tip, fours int, roots *residues)

//go:noescape
func gatherAVX2(dst *big.Word, src *residues, n, width int, factor *residues, crt *remainderTheorem, carry *[2]uint64)
