//go:build !purego

package sparse

import "github.com/latticepath/latticepath/internal/base/cpu"

// hasVectorKernels is true if the assembly kernels in vector_amd64.s are in use. They check no bounds. Their generic
// fallbacks in vector.go say what they compute.
var hasVectorKernels = cpu.FMA

func init() {
	if hasVectorKernels {
		multiplyByWords, subtractProducts = multiplyByWordsAVX2, subtractProductsAVX2
	}
	if hasVectorKernels && cpu.AVX512 {
		multiplyByWords = multiplyByWordsAVX512
	}
}

//go:noescape
func multiplyByWordsAVX2(dst, src *vector, words []float64, primes *primeVector)

//go:noescape
func multiplyByWordsAVX512(dst, src *vector, words []float64, primes *primeVector)

//go:noescape
func subtractProductsAVX2(sum *vector, table []float64, slots []uint32, width int, primes *primeVector)

// addPlaneTerms is addPlaneTermsGo, and also prefetches what the same sources will read for
// next, the following dest. Every amd64 processor can run it.
//
//go:noescape
func addPlaneTerms(sum *wideSum, sources []planePoint, dest, next *planePoint, factorials, inverses []uint32)
