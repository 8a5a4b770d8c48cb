//go:build !amd64 || purego

package sparse

// hasVectorKernels is false because this build has no assembly kernels, only their generic fallbacks.
const hasVectorKernels = false

func addPlaneTerms(sum *wideSum, sources []planePoint, dest, _ *planePoint, factorials, inverses []uint32) {
	addPlaneTermsGo(sum, sources, dest, factorials, inverses)
}
