package list

// spellGo writes a line for each of the lengths: head, and that much more of
// tails. It returns the bytes written. All three slices have slack after them,
// so a short text is copied as a whole block, which needs no call.
func spellGo(dst, head, tails []byte, lengths []int32) int {
	end, start := 0, *(*[slack]byte)(head[:slack])
	for _, length := range lengths {
		if len(head) <= slack && length <= slack {
			line := (*[2 * slack]byte)(dst[end:][:2*slack])
			*(*[slack]byte)(line[:]) = start
			*(*[slack]byte)(line[len(head):]) = [slack]byte(tails)
		} else {
			copy(dst[end+copy(dst[end:], head):], tails[:length])
		}
		end, tails = end+len(head)+int(length), tails[length:]
	}
	return end
}
