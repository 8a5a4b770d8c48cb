package cells

// The Go twins of the assembly leaves. All work from the end down.

func addGo(dst, src []uint64) {
	src = src[:len(dst)]
	i := len(dst)
	for ; i >= 4; i -= 4 {
		d, s := dst[i-4:i:i], src[i-4:i:i]
		d[0], d[1], d[2], d[3] = d[0]+s[0], d[1]+s[1], d[2]+s[2], d[3]+s[3]
	}
	for i--; i >= 0; i-- {
		dst[i] += src[i]
	}
}

// addModGo needs modulus < 2^63, so that a sum doesn't wrap.
func addModGo(dst, src []uint64, modulus uint64) {
	src = src[:len(dst)]
	for i := len(dst) - 1; i >= 0; i-- {
		sum := dst[i] + src[i]
		dst[i] = min(sum, sum-modulus)
	}
}

func addBehindGo(words []uint64, lo int, gaps []int) {
	for i := len(gaps) - 1; i >= 0; i-- {
		addGo(words[lo:], words[lo-gaps[i]:])
	}
}

// carryGo moves each word's spare bits one word up. No carry ripples further.
func carryGo(words []uint64, limb uint) {
	limb &= 63
	mask := uint64(1)<<limb - 1
	for i := len(words) - 1; i > 0; i-- {
		words[i] = words[i]&mask + words[i-1]>>limb
	}
	words[0] &= mask
}
