package ntt

import "github.com/latticepath/latticepath/internal/base/work"

const (
	// taskLength is the most coefficients in one task. A task is the unit of
	// threading and of cancellation, and fits the second-level cache.
	taskLength = 1 << 12
	// cachedLength is the most coefficients that are taken a level at a time.
	cachedLength = 1 << 9
)

// transform takes x down to its leaves. Given a spectrum y, it then multiplies
// by that and comes back up, while each part is still in the cache.
func (p Plan) transform(job work.Job, x, y []residues) error {
	if len(x) <= taskLength {
		p.transformWhole(x, y)
		return job.Err()
	}
	top := len(x) >> (p.depth % 2)
	if err := rootPass(job, x, top); err != nil {
		return err
	}
	size := top
	for ; size > taskLength; size /= 4 {
		if err := pass(job, split, x, size, p.roots.forward); err != nil {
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
		if err := pass(job, join, x, size, p.roots.inverse); err != nil {
			return err
		}
	}
	return rootPass(job, x, top)
}

// rootPass does the one radix-2 step of an odd depth, where top is half of x.
func rootPass(job work.Job, x []residues, top int) error {
	const columns = taskLength / 2
	return job.Each((len(x)-top+columns-1)/columns, func(_, task int) error {
		start, end := task*columns, min((task+1)*columns, top)
		butterfly(x[start:end], x[top+start:top+end])
		return nil
	})
}

type radix4 func(x []residues, quarter, columns, nodes int, roots []residues, first int)

// pass applies step to all the nodes of a size.
func pass(job work.Job, step radix4, x []residues, size int, roots []residues) error {
	const columns = taskLength / 4
	quarter := size / 4
	tasksPerNode := (quarter + columns - 1) / columns
	return job.Each(len(x)/size*tasksPerNode, func(_, task int) error {
		node, start := task/tasksPerNode, task%tasksPerNode*columns
		step(x[node*size+start:], quarter, min(columns, quarter-start), 1, roots, node)
		return nil
	})
}

// transformWhole is transform for one task's worth, with no allocation.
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

// transformNode is transform for x[node·size:][:size], where size is leaf·4^k.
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
	for quarter := size / 4; quarter >= p.leaf; quarter, nodes = quarter/4, nodes*4 {
		split(own, quarter, quarter, nodes, p.roots.forward, node*nodes)
	}
	if y == nil {
		return
	}
	mulLeaves(own, y[node*size:][:size], p.leaf, p.roots.forward[node*nodes/2:])
	for quarter := p.leaf; quarter < size; quarter *= 4 {
		nodes /= 4
		join(own, quarter, quarter, nodes, p.roots.inverse, node*nodes)
	}
}
