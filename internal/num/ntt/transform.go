package ntt

import "github.com/latticepath/latticepath/internal/base/work"

const (
	// taskLength is the most coefficients in one task, the unit of threading and of
	// cancellation. It is 128 KiB of them, to fit the second-level cache beside as much of
	// a spectrum. Longer tasks miss that cache, and shorter ones mean more trips through
	// the whole buffer. It must be a multiple of group.
	taskLength = 1 << 12
	// cachedLength is the most coefficients in a node that is finished a tier at a time,
	// and not by recursion. It is 16 KiB of them, to fit the first-level cache. Lowering it
	// makes more and shorter calls of the leaves. It must be at least 4·maxTip.
	cachedLength = 1 << 9
)

// transform splits x down to its tips. If y is nil it stops there, and x is a spectrum.
// Otherwise it multiplies the tips by those of the spectrum y and joins them again, which
// leaves 2^depth times the product in x.
//
// Splits and joins go two tiers at a time (radix 4), which halves the loads and stores, so
// an odd depth begins with one single split. Nodes longer than a task are shared among the
// threads by columns. Each shorter node is one task, which goes all the way down and up
// again while the node is in the cache.
func (p Plan) transform(job work.Job, x, y []residues) error {
	if len(x) <= taskLength {
		p.transformWhole(x, y)
		return job.Err()
	}
	top := len(x) >> (p.depth % 2)
	if err := butterflyHalves(job, x, top); err != nil {
		return err
	}
	size := top
	for ; size > taskLength; size /= 4 {
		if err := eachNode(job, split, x, size, p.roots.forward); err != nil {
			return err
		}
	}
	err := job.Each(len(x)/size, func(_, node int) error {
		p.transformNode(x, y, size, node)
		return nil
	})
	if err != nil || y == nil {
		return err
	}
	for size *= 4; size <= top; size *= 4 {
		if err := eachNode(job, join, x, size, p.roots.inverse); err != nil {
			return err
		}
	}
	return butterflyHalves(job, x, top)
}

// butterflyHalves splits or joins the two halves of x, if top, the length of the first node
// that goes by radix 4, is half of x. If top is all of x, it does nothing.
func butterflyHalves(job work.Job, x []residues, top int) error {
	const columns = taskLength / 2
	return job.Each((len(x)-top+columns-1)/columns, func(_, task int) error {
		start, end := task*columns, min((task+1)*columns, top)
		butterfly(x[start:end], x[top+start:top+end])
		return nil
	})
}

// A radix4 is split or join.
type radix4 func(x []residues, quarter, columns, nodes int, roots []residues, first int)

// eachNode splits or joins every node of the given size, a task's worth of columns at a
// time.
func eachNode(job work.Job, apply radix4, x []residues, size int, roots []residues) error {
	const columns = taskLength / 4
	quarter := size / 4
	tasksPerNode := (quarter + columns - 1) / columns
	return job.Each(len(x)/size*tasksPerNode, func(_, task int) error {
		node, start := task/tasksPerNode, task%tasksPerNode*columns
		apply(x[node*size+start:], quarter, min(columns, quarter-start), 1, roots, node)
		return nil
	})
}

// transformWhole is transform for an x that is a single task. It allocates nothing, which
// matters to short products.
func (p Plan) transformWhole(x, y []residues) {
	if p.depth%2 == 0 {
		p.transformNode(x, y, len(x), 0)
		return
	}
	half := len(x) / 2
	butterfly(x[:half], x[half:])
	p.transformNode(x, y, half, 0)
	p.transformNode(x, y, half, 1)
	if y != nil {
		butterfly(x[:half], x[half:])
	}
}

// transformNode is transform for the one node x[node·size:][:size], where size is tip·4^k
// for some k ≥ 1.
func (p Plan) transformNode(x, y []residues, size, node int) {
	own := x[node*size:][:size]
	if size > cachedLength {
		split(own, size/4, size/4, 1, p.roots.forward, node)
		for child := range 4 {
			p.transformNode(x, y, size/4, 4*node+child)
		}
		if y != nil {
			join(own, size/4, size/4, 1, p.roots.inverse, node)
		}
		return
	}
	nodes := 1
	for quarter := size / 4; quarter >= p.tip; quarter /= 4 {
		split(own, quarter, quarter, nodes, p.roots.forward, node*nodes)
		nodes *= 4
	}
	if y == nil {
		return
	}
	mulTips(own, y[node*size:][:size], p.tip, p.roots.forward[node*nodes/2:])
	for quarter := p.tip; quarter < size; quarter *= 4 {
		nodes /= 4
		join(own, quarter, quarter, nodes, p.roots.inverse, node*nodes)
	}
}
