package recur

// These are the inner loops of a smallField. Each begins by calling its assembly kernel, if it can, and the
// rest of it is the kernel's fallback. A kernel checks no bounds, so the last element that it will touch is
// indexed first. It can't be preempted, so it gets a bounded piece of work.

// kernelTips is the most pairs of tips in one call of a kernel.
const kernelTips = 1 << 12

// times returns x·w modulo the prime, below twice the prime.
func (w root) times(x, prime uint32) uint32 {
	return x*w.value - uint32(uint64(x)*uint64(w.ratio)>>32)*prime
}

// below returns x mod bound, for an x below twice the bound.
func below(x, bound uint32) uint32 { return min(x, x-bound) }

// A tierKernel is splitAVX2 or joinAVX2. It does the given number of leading columns of each node.
type tierKernel func(x *tip, half, columns, nodes int, roots *root, f *smallField)

// callInPieces applies a kernel to all the nodes of x.
func (f *smallField) callInPieces(kernel tierKernel, x []tip, half int, roots []root) {
	nodes := len(x) / (2 * half)
	_ = roots[nodes-1]
	for first := 0; first < half; first += kernelTips {
		kernel(&x[first], half, min(half-first, kernelTips), nodes, &roots[0], f)
	}
}

// split splits the nodes that lie one after another in x, each with its root w: u, v ← u + w·v, u − w·v.
func (f *smallField) split(x []tip, half int, roots []root) {
	if accelerated {
		f.callInPieces(splitAVX2, x, half, roots)
		return
	}
	for node, w := range roots[:len(x)/(2*half)] {
		for i := 2 * half * node; i < 2*half*node+half; i++ {
			us, vs, prime := &x[i], &x[i+half], f.prime
			for k := range us {
				u, v := below(us[k], 2*prime), w.times(vs[k], prime)
				us[k], vs[k] = u+v, u-v+2*prime
			}
		}
	}
}

// join, given the inverse roots, undoes split but for a factor of 2: u, v ← u + v, w·(u − v). The
// coefficients must be below twice the prime, and stay so.
func (f *smallField) join(x []tip, half int, roots []root) {
	if accelerated {
		f.callInPieces(joinAVX2, x, half, roots)
		return
	}
	for node, w := range roots[:len(x)/(2*half)] {
		for i := 2 * half * node; i < 2*half*node+half; i++ {
			us, vs, prime := &x[i], &x[i+half], f.prime
			for k, u := range us {
				us[k], vs[k] = below(u+vs[k], 2*prime), w.times(u-vs[k]+2*prime, prime)
			}
		}
	}
}

// stagedPairs is how many pairs of tips halveAVX2 takes at most. Its stack frame is laid out for that.
const stagedPairs = 32

// halve takes the spectra of two polynomials A and Q. It sets first to the first half of the spectrum that
// the even coefficients of A(x)·Q(−x) make, or the odd ones if parity is 1, times 2/2^32. It sets second to
// the same times f.undo. Both are below twice the prime.
func (f *smallField) halve(first, second, a, q []tip, parity int) {
	last := len(first) - 1
	_, _, _, _, _ = second[last], a[2*last+1], q[2*last+1], f.forward[last], f.inverse[last]
	if accelerated {
		for k := 0; k <= last; k += stagedPairs {
			pairs := min(len(first)-k, stagedPairs)
			halveAVX2(&first[k], &second[k], &a[2*k], &q[2*k], pairs, parity, &f.forward[k], &f.inverse[k], f)
		}
		return
	}
	for k := range first {
		w := f.forward[k]
		u := f.halveTip(&a[2*k], &q[2*k], w, parity)
		v := f.halveTip(&a[2*k+1], &q[2*k+1], root{f.prime - w.value, ^w.ratio}, parity)
		for i := range u {
			first[k][i], first[k][len(u)+i] = u[i]+v[i], f.inverse[k].times(u[i]-v[i]+f.prime, f.prime)
		}
		for i, c := range first[k] {
			second[k][i] = f.undo.times(c, f.prime)
		}
	}
}

// halveTip returns every second coefficient of a(x)·q(−x) modulo x⁸ − w, over 2^32 and fully reduced. Eight
// products of reduced numbers fit 63 bits, which leaves room for Montgomery's reduction.
func (f *smallField) halveTip(a, q *tip, w root, parity int) (halved [4]uint32) {
	reduced := func(x uint32) uint32 { return below(below(x, 2*f.prime), f.prime) }
	var wrapped [2 * len(a)]uint32 // the coefficients of w·a, and then those of a
	var mirrored tip
	for i := range a {
		wrapped[i], wrapped[len(a)+i] = below(w.times(a[i], f.prime), f.prime), reduced(a[i])
		if mirrored[i] = reduced(q[i]); i%2 == 1 {
			mirrored[i] = f.prime - mirrored[i]
		}
	}
	for k := range halved {
		var sum uint64
		for i, c := range mirrored {
			sum += uint64(c) * uint64(wrapped[len(a)+2*k+parity-i])
		}
		halved[k] = reduced(uint32((sum + uint64(uint32(sum)*f.minusInverse)*uint64(f.prime)) >> 32))
	}
	return halved
}
