//go:build !amd64 || purego

package ntt

import "math/big"

// Accelerated reports whether the assembly kernels are in use. This build has only their fallbacks.
func Accelerated() bool { return false }

// These stand in for the assembly kernels, so that kernels.go compiles. They are never called.

func scaleAVX2(_, _ *residues, _ int, _ *residues, _ *lanes)                              {}
func spreadAVX2(*residues, *big.Word, int, int)                                           {}
func butterflyAVX2(_, _ *residues, _ int, _ *lanes)                                       {}
func splitAVX2(_ *residues, _, _, _ int, _, _ *residues, _ *lanes)                        {}
func joinAVX2(_ *residues, _, _, _ int, _, _ *residues, _ *lanes)                         {}
func mulTipsAVX2(_, _ *residues, _, _ int, _ *residues, _ *lanes)                         {}
func gatherAVX2(*big.Word, *residues, int, int, *residues, *remainderTheorem, *[2]uint64) {}
func turnAVX2(_ *residues, _, _ int, _, _ *[2]int)                                        {}
func splitAVX512(_ *residues, _, _, _ int, _, _ *residues, _ *lanes)                      {}
func joinAVX512(_ *residues, _, _, _ int, _, _ *residues, _ *lanes)                       {}
