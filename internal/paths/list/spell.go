package list

// A half is half of the slack. It is the longest array that Go copies between two slices without a
// call.
type half = [slack / 2]byte

// spellGo writes a line for each of the lengths: head, and that much more of
// tails. It returns the bytes written. All three slices have slack after them,
// so a short text is copied with whatever follows it, and then partly overwritten.
func spellGo(dst, head, tails []byte, lengths []int32) int {
	end, start := 0, [slack]byte(head[:slack])
	// This loop has no call, so that its variables stay in registers.
	for ; len(head) <= slack && len(lengths) > 0 && lengths[0] <= slack; lengths = lengths[1:] {
		line, tail := (*[2 * slack]byte)(dst[end:][:2*slack]), (*[slack]byte)(tails)
		*(*[slack]byte)(line[:]) = start
		rest := (*[slack]byte)(line[len(head):])
		*(*half)(rest[:]), *(*half)(rest[slack/2:]) = half(tail[:]), half(tail[slack/2:])
		end, tails = end+len(head)+int(lengths[0]), tails[lengths[0]:]
	}
	for _, length := range lengths {
		end += copy(dst[end:], head)
		end += copy(dst[end:], tails[:length])
		tails = tails[length:]
	}
	return end
}
