//go:build !purego

package frontier

// addWords is addWordsGo. It keeps the carry in the processor's flag, and so takes half the time.
//
//go:noescape
func addWords(sum, addend []uint64)
