package list

// spellGo writes a line for each of the lengths: head, and that much more of
// tails. It returns the bytes written. Its twin in assembly copies whole vectors,
// so all three slices have slack after them.
func spellGo(dst, head, tails []byte, lengths []int32) int {
	end := 0
	for _, length := range lengths {
		end += copy(dst[end:], head)
		end += copy(dst[end:], tails[:length])
		tails = tails[length:]
	}
	return end
}
