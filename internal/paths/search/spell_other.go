//go:build !amd64 || purego

package search

func spell(dst, head, tails []byte, lengths []int32) int { return spellGo(dst, head, tails, lengths) }
