//go:build !purego

package recur

import "github.com/latticepath/latticepath/internal/base/cpu"

// accelerated is true if the assembly kernels are in use. Tests turn it off.
var accelerated = cpu.AVX2

// These are the kernels; kernels.go calls them, and says what they compute.

//go:noescape
func splitAVX2(x *tip, half, columns, nodes int, roots *root, f *smallField)

//go:noescape
func joinAVX2(x *tip, half, columns, nodes int, roots *root, f *smallField)

//go:noescape
func halveAVX2(first, second, a, q *tip, pairs, parity int, forward, inverse *root, f *smallField)
