//go:build !purego

package sparse

import "github.com/latticepath/latticepath/internal/base/cpu"

// hasVectorKernels is true if the leaves in vector_amd64.s are in use, and not their twins
// in vector.go, which say what they compute. The leaves check no bounds.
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
