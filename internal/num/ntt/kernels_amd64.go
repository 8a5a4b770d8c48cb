//go:build !purego

package ntt

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/cpu"
)

// Accelerated reports whether the assembly kernels are in use, and not their slower fallbacks.
func Accelerated() bool { return cpu.FMA }

// These are the assembly kernels; kernels.go calls them, and says what they compute.

//go:noescape
func scaleAVX2(dst, src *residues, n int, factor *residues, l *lanes)

//go:noescape
func spreadAVX2(dst *residues, src *big.Word, n, width int)

//go:noescape
func butterflyAVX2(x, y *residues, n int, l *lanes)

//go:noescape
func splitAVX2(x *residues, quarter, columns, nodes int, roots, childRoots *residues, l *lanes)

//go:noescape
func joinAVX2(x *residues, quarter, columns, nodes int, roots, childRoots *residues, l *lanes)

//go:noescape
func mulTipsAVX2(x, y *residues, tip, fours int, roots *residues, l *lanes)

//go:noescape
func gatherAVX2(dst *big.Word, src *residues, n, width int, factor *residues, crt *remainderTheorem, carry *[2]uint64)

//go:noescape
func turnAVX2(x *residues, groups, length int, from, to *[2]int)

//go:noescape
func splitAVX512(x *residues, quarter, columns, nodes int, roots, childRoots *residues, l *lanes)

//go:noescape
func joinAVX512(x *residues, quarter, columns, nodes int, roots, childRoots *residues, l *lanes)
