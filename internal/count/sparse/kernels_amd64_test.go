//go:build !purego

package sparse

import (
	"testing"

	"github.com/latticepath/latticepath/internal/base/cpu"
)

func TestAVX2LeafWhereAWiderOneIsInUse(t *testing.T) {
	if !hasVectorKernels || !cpu.AVX512 {
		t.Skip("no wider kernel is in use")
	}
	defer func() { multiplyByWords = multiplyByWordsAVX512 }()
	multiplyByWords = multiplyByWordsAVX2
	TestVectorLeavesMatchPlainResidues(t)
}
