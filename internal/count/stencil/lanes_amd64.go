//go:build !purego

package stencil

import "github.com/latticepath/latticepath/internal/base/cpu"

// These are kernels. They read all of each vector that the lanes lie in, and check no bounds.

//go:noescape
func sum16AVX2(dst []uint16, sources [][]uint16, from, end int, modulus uint16)

//go:noescape
func sum32AVX2(dst []uint32, sources [][]uint32, from, end int, modulus uint32)

//go:noescape
func sum64AVX2(dst []uint64, sources [][]uint64, from, end int, modulus uint64)

func init() {
	if cpu.AVX2 {
		sum16, sum32, sum64 = sum16AVX2, sum32AVX2, sum64AVX2
	}
}
