package stencil

import (
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// A pass runs the groups of a course in order. Each core takes a group, and follows a few sheets behind the one before.
type pass[T lane] struct {
	*course
	sum     kernel[T]
	modulus T
	lanes   lanes[T]
	masked  *polytope.Polytope
	size    size
	reader  *reader

	latest  *group[T] // nil before the first
	workers []*worker[T]

	mu    sync.Mutex
	arena []T // from which new sheets are cut
}

func newPass[T lane](c *course, sum kernel[T], l lanes[T], size size, r *reader) *pass[T] {
	modulus, masked := T(c.arith.Modulus()), c.space.MaskedPart()
	return &pass[T]{course: c, sum: sum, modulus: modulus, lanes: l, masked: masked, size: size, reader: r}
}

// batchLanes is about how many lanes are filled between two halts of the cores: some tens of milliseconds' worth.
// Tests force it down.
var batchLanes = float64(1 << 28)

// advance runs until a level has been read, or no path is left. It may go somewhat further.
func (p *pass[T]) advance(job work.Job, level int) error {
	for p.latest == nil || p.latest.to < level && p.latest.hasPaths {
		before := p.latest
		groups, threads, lanes := p.nextBatch(min(job.Threads, p.size.threads))
		for len(p.workers) < threads {
			const padding = 16 // which keeps two workers' coordinates off one line of the cache
			n, ints := p.space.Coordinates(), make([]int, 2*p.space.Coordinates()+padding)
			p.workers = append(p.workers, &worker[T]{pass: p, u: ints[:n], nearest: ints[n : 2*n]})
		}
		err := job.WithThreads(threads).Each(len(groups), func(worker, i int) error {
			source := before
			if i > 0 {
				source = groups[i-1]
			}
			return p.workers[worker].run(job, groups[i], source)
		})
		if err == nil {
			err = job.Advance(lanes / p.size.lanes)
		}
		if err != nil {
			return err
		}
		p.reader.addLevels()
		for _, g := range groups {
			if p.latest = g; !g.hasPaths {
				p.reader.lastAlive = g.to
				break
			}
		}
	}
	return nil
}

// nextBatch lays out the next few groups. It also returns how many threads they can keep busy, and their lanes.
func (p *pass[T]) nextBatch(threads int) (groups []*group[T], _ int, lanes float64) {
	const mostGroups = 64
	from := 0
	if p.latest != nil {
		from = p.latest.to
	}
	isFull := func() bool { return (lanes >= batchLanes || len(groups) >= mostGroups) && len(groups)%threads == 0 }
	for len(groups) == 0 || from < p.space.Last && !isFull() {
		g := &group[T]{window: p.window(from, min(from+p.size.levels, p.space.Last))}
		groups, from = append(groups, g), g.to
		g.readings = p.reader.readingsOf(&g.window)
		if g.boxes == nil {
			break
		}
		g.layout = p.layoutOf(&g.window)
		g.last = p.newStage(g, g.to)
		lanes += float64(len(g.last.sheets)) * float64(g.length) * float64(g.to-g.from)
	}
	return groups, min(threads, p.busyThreads(&groups[len(groups)/2].window)), lanes
}

// allocate returns storage for a sheet of at least so many lanes. Nearly always the estimate has foreseen the largest
// sheet, so all have one size, and any can take the place of another.
func (p *pass[T]) allocate(lanes int) *sheet[T] {
	const (
		lineLanes   = 32      // at least a line of the cache
		arenaBytes  = 8 << 20 // enough to lie mostly on huge pages
		spareSheets = 8       // for each one, in a sheet that was not foreseen
	)
	p.mu.Lock()
	defer p.mu.Unlock()
	if lanes > p.size.sheetLanes {
		p.size.sheetLanes = lanes + lanes/spareSheets
	}
	lanes = (p.size.sheetLanes + lineLanes - 1) / lineLanes * lineLanes
	if len(p.arena) < lanes {
		p.arena = work.Table[T](lanes * max(min(arenaBytes/p.laneBytes()/lanes, p.size.sheets), 1))
	}
	own := &sheet[T]{lanes: p.arena[:lanes:lanes]}
	p.arena = p.arena[lanes:]
	return own
}
