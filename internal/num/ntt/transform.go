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
	// makes more and shorter calls of the kernels. It must be at least 4·maxTip.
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
	if err := p.butterflyHalves(job, x, top); err != nil {
		return err
	}
	size := top
	for ; size > taskLength; size /= 4 {
		if err := eachNode(job, p.field.split, x, size, p.roots.forward.upper); err != nil {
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
		if err := eachNode(job, p.field.join, x, size, p.roots.inverse.upper); err != nil {
			return err
		}
	}
	return p.butterflyHalves(job, x, top)
}

// butterflyHalves splits or joins the two halves of x, if top, the length of the first node
// that goes by radix 4, is half of x. If top is all of x, it does nothing.
func (p Plan) butterflyHalves(job work.Job, x []residues, top int) error {
	return job.EachChunk(len(x)-top, taskLength/2, func(_, first, end int) error {
		p.field.butterfly(x[first:end], x[top+first:top+end])
		return nil
	})
}

// A radix4 is split or join.
type radix4 func(x []residues, quarter, columns, nodes int, roots, childRoots []residues)

// eachNode splits or joins every node of the given size, a task's worth of columns at a
// time.
func eachNode(job work.Job, apply radix4, x []residues, size int, roots []residues) error {
	const columns = taskLength / 4
	quarter := size / 4
	tasksPerNode := (quarter + columns - 1) / columns
	return job.Each(len(x)/size*tasksPerNode, func(_, task int) error {
		node, start := task/tasksPerNode, task%tasksPerNode*columns
		apply(x[node*size+start:], quarter, min(columns, quarter-start), 1, roots[node:], roots[2*node:])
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
	p.field.butterfly(x[:half], x[half:])
	p.transformNode(x, y, half, 0)
	p.transformNode(x, y, half, 1)
	if y != nil {
		p.field.butterfly(x[:half], x[half:])
	}
}

// transformNode is transform for the one node x[node·size:][:size], which has tip·4^k
// coefficients for some k ≥ 1.
func (p Plan) transformNode(x, y []residues, size, node int) {
	f, forward, inverse := p.field, &p.roots.forward, &p.roots.inverse
	own := x[node*size:][:size]
	if size > cachedLength {
		f.split(own, size/4, size/4, 1, forward.upper[node:], forward.upper[2*node:])
		for child := range 4 {
			p.transformNode(x, y, size/4, 4*node+child)
		}
		if y != nil {
			f.join(own, size/4, size/4, 1, inverse.upper[node:], inverse.upper[2*node:])
		}
		return
	}
	nodes, quarter := 1, size/4
	for ; quarter*f.ways > p.tip; quarter /= 4 {
		f.split(own, quarter, quarter, nodes, forward.upper[node*nodes:], forward.upper[2*node*nodes:])
		nodes *= 4
	}
	groups := size / (4 * p.tip) // of nodes side by side
	turn(own, f.ways, 4*p.tip, false)
	f.split(own, p.tip, p.tip, groups, forward.last[node*groups:], forward.tips[2*node*groups:])
	if y == nil {
		return
	}
	f.mulTips(own, y[node*size:][:size], p.tip, forward.tips[2*node*groups:])
	f.join(own, p.tip, p.tip, groups, inverse.last[node*groups:], inverse.tips[2*node*groups:])
	turn(own, f.ways, 4*p.tip, true)
	for nodes > 1 {
		nodes /= 4
		quarter = size / nodes / 4
		f.join(own, quarter, quarter, nodes, inverse.upper[node*nodes:], inverse.upper[2*node*nodes:])
	}
}
