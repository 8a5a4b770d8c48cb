package best

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A cell is the cheapest paths to a state. With the modulus 0, its ways are the bits of a float64.
type cell struct {
	cost int64
	ways uint64
}

// unreached is the cost of a state that no path reaches.
const unreached = math.MaxInt64

// A source is some neighbouring cells of a row, on their way along an arc.
type source struct {
	u      []int // the state that the first of them leads to
	cells  []cell
	step   int // or NoStep, for paths that start
	effect int32
}

const sourceBytes = 200

// A pass pushes the cells of each level on to the levels that their arcs lead to.
type pass struct {
	space   *graph.Space
	costs   []*expr.Whole
	within  func(point []int) bool // unless nil, it is true wherever a best path goes
	modulus uint64

	costAt []func(place []int) int64
	kinds  []int // of each effect's cost
	// adds has what the effects of the kind addsKind add at each state of the latest run. It is for no run if that is
	// −1.
	adds     []int64
	addsKind int
	pending  map[int][]source
	bytes    int // of those
	total    cell
	scratch  graph.Scratch
}

// run returns the cheapest paths that end.
func (p *pass) run(job work.Job) (cell, error) {
	p.pending, p.total = map[int][]source{}, cell{cost: unreached}
	p.kinds = p.space.Graph.CostKinds()
	for _, cost := range p.costs {
		p.costAt = append(p.costAt, cost.Words())
	}
	for level, began := 0, time.Now(); level <= p.space.Last; {
		if err := p.addStarts(job, level); err != nil {
			return p.total, err
		}
		if err := p.finishLevel(job, level); err != nil {
			return p.total, err
		}
		next := p.space.Last + 1
		if level < p.space.Entry.Box.Hi[0] {
			next = level + 1
		}
		for waiting := range p.pending {
			next = min(next, waiting)
		}
		err := job.Advance(float64(next-level) / float64(p.space.Last+1))
		if err := cmp.Or(err, job.Afford(work.Cost{Seconds: time.Since(began).Seconds()})); err != nil {
			return p.total, err
		}
		level = next
	}
	return p.total, nil
}

func (p *pass) addStarts(job work.Job, level int) error {
	one := cell{ways: math.Float64bits(1)}
	if p.modulus != 0 {
		one.ways = 1 % p.modulus
	}
	for u, hi := range p.space.Entry.Rows(level) {
		if mode := &p.space.Modes[p.space.Mode(u)]; mode.Starts {
			n := hi - u[len(u)-1] + 1
			if err := p.afford(job, n); err != nil {
				return err
			}
			p.push(source{slices.Clone(u), slices.Repeat([]cell{one}, n), graph.NoStep, mode.AtStart})
		}
	}
	return nil
}

func (p *pass) push(s source) {
	p.pending[s.u[0]], p.bytes = append(p.pending[s.u[0]], s), p.bytes+p.bytesOf(s)
}

// bytesOf shares out the memory of a source's cells among the arcs that they take.
func (p *pass) bytesOf(s source) int { return sourceBytes + 16*len(s.cells)/max(len(p.space.Steps), 1) }

// afford returns an error unless there is room for so many more cells.
func (p *pass) afford(job work.Job, cells int) error {
	const garbageFactor = 2
	return cmp.Or(job.Err(), job.Afford(work.Cost{Bytes: garbageFactor * (float64(p.bytes) + 16*float64(cells))}))
}

// finishLevel joins the sources that overlap into runs, and finishes each.
func (p *pass) finishLevel(job work.Job, level int) error {
	sources := p.pending[level]
	delete(p.pending, level)
	slices.SortFunc(sources, func(a, b source) int { return slices.Compare(a.u, b.u) })
	for last := p.space.Coordinates() - 1; len(sources) > 0; {
		u, n := slices.Clone(sources[0].u), 0
		hi := u[last]
		for ; n < len(sources) && slices.Equal(sources[n].u[:last], u[:last]) && sources[n].u[last] <= hi+1; n++ {
			hi, p.bytes = max(hi, sources[n].u[last]+len(sources[n].cells)-1), p.bytes-p.bytesOf(sources[n])
		}
		least, most := p.space.Span(u)
		if u[last], hi = max(u[last], least), min(hi, most); u[last] <= hi {
			if err := p.afford(job, hi-u[last]+1); err != nil {
				return err
			}
			p.finishRun(u, hi-u[last]+1, sources[:n])
		}
		sources = sources[n:]
	}
	return nil
}

// finishRun finds the cells of n states from u on, adds those that end to the total, and pushes them all on.
func (p *pass) finishRun(u []int, n int, sources []source) {
	last, run := len(u)-1, slices.Repeat([]cell{{cost: unreached}}, n)
	p.addsKind = -1
	for _, s := range sources {
		lo, hi := max(u[last], s.u[last]), min(u[last]+n, s.u[last]+len(s.cells))
		if lo >= hi {
			continue
		}
		from := s.cells[lo-s.u[last] : hi-s.u[last]]
		if s.u[last] = lo; s.step != graph.NoStep && p.space.MayObstruct(stepset.Index(s.step)) {
			from = without(slices.Clone(from), p.space.Obstructed(&p.scratch, stepset.Index(s.step), s.u, hi-lo))
		}
		p.relax(run[lo-u[last]:], from, p.addsAlong(s.effect, u, n)[lo-u[last]:])
	}
	if p.space.Masked() {
		without(run, p.space.Mask(&p.scratch, u, n))
	}
	if run = p.trim(u, run); len(run) == 0 {
		return
	}
	mode := &p.space.Modes[p.space.Mode(u)]
	for _, arc := range mode.Arcs {
		next := slices.Clone(u)
		for i, x := range p.space.Steps[arc.Step] {
			next[i] += x
		}
		if p.space.SetMode(next, int(arc.To)); next[0] <= p.space.Last {
			p.push(source{next, run, int(arc.Step), arc.Effect})
		}
	}
	p.addEnds(u, run, mode.AtEnd)
}

// addsAlong returns what an effect adds at each of the n states of the latest run, which begins at u.
func (p *pass) addsAlong(effect int32, u []int, n int) []int64 {
	if p.addsKind == p.kinds[effect] {
		return p.adds
	}
	p.addsKind, p.adds = p.kinds[effect], slices.Grow(p.adds[:0], n)[:n]
	place, along := p.space.Place(&p.scratch, effect, u), p.space.Along()
	costAt, varies := p.costAt[effect], p.costs[effect].Varies()
	for i := range p.adds {
		if i > 0 && !varies {
			p.adds[i] = p.adds[0]
			continue
		}
		p.adds[i] = costAt(place)
		for axis, x := range along {
			place[axis] += x
		}
	}
	return p.adds
}

// relax adds to the costs of some cells, and keeps the cheaper paths in each of the cells that they lead to.
func (p *pass) relax(to, from []cell, adds []int64) {
	to, adds = to[:len(from)], adds[:len(from)]
	for i, c := range from {
		if c.cost != unreached {
			to[i] = p.cheaper(to[i], cell{c.cost + adds[i], c.ways})
		}
	}
}

// cheaper returns the cell with the lower cost, or the paths of both if they cost the same.
func (p *pass) cheaper(a, b cell) cell {
	switch {
	case a.cost < b.cost:
		return a
	case a.cost > b.cost:
		return b
	case p.modulus == 0:
		return cell{a.cost, math.Float64bits(math.Float64frombits(a.ways) + math.Float64frombits(b.ways))}
	}
	return cell{a.cost, modular.Add(a.ways, b.ways, p.modulus)}
}

// without clears the cells whose bits are set in a mask, which may be nil, and returns them all.
func without(cells []cell, mask []uint64) []cell {
	for i := 0; i < len(cells) && mask != nil; i++ {
		if mask[i/64]>>(i%64)&1 != 0 {
			cells[i] = cell{cost: unreached}
		}
	}
	return cells
}

// trim cuts from both ends of a run the states that no best path is in, and moves u to the first that is left.
func (p *pass) trim(u []int, run []cell) []cell {
	isIdle := func(i int) bool {
		if run[i].cost == unreached || p.within == nil {
			return run[i].cost == unreached
		}
		place := p.space.Place(&p.scratch, 0, u)
		for axis, x := range p.space.Along() {
			place[axis] += i * x
		}
		return !p.within(place)
	}
	for len(run) > 0 && isIdle(len(run)-1) {
		run = run[:len(run)-1]
	}
	for len(run) > 0 && isIdle(0) {
		run = run[1:]
		u[len(u)-1]++
	}
	return run
}

// addEnds adds to the total the paths that end in a run. It overwrites u.
func (p *pass) addEnds(u []int, run []cell, effect int32) {
	first := u[len(u)-1]
	lo, hi, mask := p.space.Ends(&p.scratch, u, first, first+len(run)-1)
	if lo > hi {
		return
	}
	u[len(u)-1] = lo
	ended := slices.Repeat([]cell{{cost: unreached}}, hi-lo+1)
	p.addsKind = -1
	p.relax(ended, without(slices.Clone(run[lo-first:hi+1-first]), mask), p.addsAlong(effect, u, len(ended)))
	for _, c := range ended {
		p.total = p.cheaper(p.total, c)
	}
}
