//go:build !amd64 || purego

package recur

// accelerated is false, so the kernels below are never called.
var accelerated = false

var splitAVX2, joinAVX2 tierKernel

var halveAVX2 func(first, second, a, q *tip, pairs, parity int, forward, inverse *root, f *smallField)
