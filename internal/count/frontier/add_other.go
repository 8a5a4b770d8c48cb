//go:build !amd64 || purego

package frontier

func addWords(sum, addend []uint64) { addWordsGo(sum, addend) }
