//go:build !amd64 || purego

package sparse

const hasVectorKernels = false

func multiplyByWords(dst, src *vector, words []float64, primes *primeVector) {
	multiplyByWordsGo(dst, src, words, primes)
}

func subtractProducts(sum *vector, table []float64, slots []uint32, width int, primes *primeVector) {
	subtractProductsGo(sum, table, slots, width, primes)
}

func addPlaneTerms(sum *wideSum, sources []planePoint, target, _ *planePoint, factorials, inverses []uint32) {
	addPlaneTermsGo(sum, sources, target, factorials, inverses)
}
