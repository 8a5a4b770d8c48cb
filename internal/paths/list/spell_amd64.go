//go:build !purego

package list

import "github.com/latticepath/latticepath/internal/base/cpu"

//go:noescape
func spellAVX2(dst, head, tails []byte, lengths []int32) int

func spell(dst, head, tails []byte, lengths []int32) int {
	const longHead = 512 // copy is as quick from here on
	if cpu.AVX2 && len(head) < longHead {
		return spellAVX2(dst, head, tails, lengths)
	}
	return spellGo(dst, head, tails, lengths)
}
