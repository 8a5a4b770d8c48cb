//go:build !amd64 || purego

package sparse

// hasVectorKernels is false because this build has no assembly leaves, only their twins.
const hasVectorKernels = false

func addPlaneTerms(sum *wideSum, sources []planePoint, dest, _ *planePoint, factorials, inverses []uint32) {
	addPlaneTermsGo(sum, sources, dest, factorials, inverses)
}
