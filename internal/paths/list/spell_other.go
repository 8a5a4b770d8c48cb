//go:build !amd64 || purego

package list

func spell(dst, head, tails []byte, lengths []int32) int { return spellGo(dst, head, tails, lengths) }
