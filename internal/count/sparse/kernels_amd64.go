//go:build !purego

package sparse

import "github.com/latticepath/latticepath/internal/base/cpu"

var hasVectorKernels = cpu.FMA

func multiplyByWords(dst, src *vector, words []float64, primes *primeVector) {
	if hasVectorKernels {
		multiplyByWordsAVX2(dst, src, words, primes)
	} else {
		multiplyByWordsGo(dst, src, words, primes)
	}
}

func subtractProducts(sum *vector, table []float64, slots []uint32, width int, primes *primeVector) {
	if hasVectorKernels {
		subtractProductsAVX2(sum, table, slots, width, primes)
	} else {
		subtractProductsGo(sum, table, slots, width, primes)
	}
}

//go:noescape
func multiplyByWordsAVX2(dst, src *vector, words []float64, primes *primeVector)

//go:noescape
func subtractProductsAVX2(sum *vector, table []float64, slots []uint32, width int, primes *primeVector)

// addPlaneTerms is addPlaneTermsGo, and prefetches what the next target will
// read. It needs nothing that an amd64 processor may lack.
//
//go:noescape
func addPlaneTerms(sum *wideSum, sources []planePoint, target, next *planePoint, factorials, inverses []uint32)
