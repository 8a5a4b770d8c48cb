package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/model/walker"
)

// The size of a search is estimated by probes (Knuth, "Estimating the efficiency of backtrack programs", 1975).
// A probe goes down the tree by random steps. If it had 3 choices and then 2, its path stands for 6. The
// mean of those products is the number of paths at that depth. The probes are seeded, so a plan is always the same.

// Size is that of a search on one thread.
type Size struct {
	work.Cost
	Tried float64 // paths, whether or not they are the graph's

	bits float64 // of the count
}

// measure estimates the search of a tree, and chooses where its threads share it out.
func (t *tree) measure(job work.Job) (size Size, _ error) {
	const (
		fewestProbes, mostProbes = 64, 1000
		leastWork, mostWork      = 2e4, 4e6
		hopelessWork             = 1e20
		share                    = 0.005 // of the search's own work, that its estimate may take
		enoughTasks              = 2048
	)
	s, err := t.newSearcher(job)
	if err != nil {
		return size, err
	}
	p := &prober{searcher: s, random: rand.New(rand.NewPCG(1, 2)), byDepth: []float64{0}}
	setUp, probes := s.Work, 0.0
	for probes < mostProbes && job.Err() == nil && !walker.Starts(t.graph).IsEmpty() {
		p.probe()
		probes++
		spent, expected := float64(s.Work-setUp), p.work/probes
		if spent > mostWork || expected > hopelessWork || probes >= fewestProbes && spent > max(share*expected, leastWork) {
			break
		}
	}
	probes = max(probes, 1)
	for depth, paths := range p.byDepth {
		if size.Tried += paths / probes; t.tasks < min(paths/probes, enoughTasks) {
			t.split, t.tasks = depth, paths/probes
		}
	}
	t.tasks = max(t.tasks, 1)
	size.Seconds, size.Bytes = (float64(setUp)+p.work/probes)*walker.ArcSeconds, s.Bytes()
	size.bits = math.Log2(size.Tried+1) + float64(t.arm)*math.Log2(float64(t.graph.Steps.Len()+1)) + 8
	return size, job.Err()
}

// mostProbeWork cuts short a probe along a very long path.
const mostProbeWork = 4e7

// A prober adds up what its probes have seen.
type prober struct {
	*searcher
	random  *rand.Rand
	byDepth []float64 // paths
	work    float64

	start    []int // of the last probe
	symmetry *symmetry
	moves    []move
}

func (p *prober) probe() {
	const pathWork, scoreWork, enough = 3, 8, 1e30
	starts, start := walker.Starts(p.graph), walker.RandomStart(p.graph, p.random)
	if !slices.Equal(start, p.start) {
		p.start, p.symmetry = start, p.symmetries.ofStart(start, p.mirrors, new(vec.Index))
	}
	sym := p.symmetry
	times, _ := sym.times.Float64()
	paths, before := min(starts.Volume()/times, enough), p.Work
	isOpen := p.Start(start)
	p.work += paths * float64(p.Work-before)
	for depth := 0; isOpen; depth++ {
		p.byDepth = append(p.byDepth, make([]float64, max(depth+1-len(p.byDepth), 0))...)
		p.byDepth[depth] += paths
		p.choices(sym) // so that the rules have been asked, as they nearly always have in a search
		choices, work := p.choices(sym)
		if work += pathWork; p.graph.Effects != nil {
			work += scoreWork
		}
		p.work += paths * float64(work)
		if p.Work-before > mostProbeWork {
			p.work += paths * float64(work) * float64(p.most-depth)
			return
		}
		if isOpen = len(choices) > 0 && paths < enough; isOpen {
			m := choices[p.random.IntN(len(choices))]
			p.Push(m.step)
			sym, paths = m.next, paths*float64(len(choices))
		}
	}
}

// choices returns the moves by which the path can go on, and the work of finding them.
func (p *prober) choices(sym *symmetry) (choices []move, work int) {
	if len(p.Steps) == p.most {
		return nil, 0
	}
	before := p.Work
	choices = p.moves[:0]
	for _, m := range p.symmetries.movesOf(sym) {
		if !p.Push(m.step) {
			continue
		}
		if choices = append(choices, m); p.arms != nil {
			p.Work += p.arms.strike(p.Used(), len(p.Steps) == p.most)
			p.arms.restore()
		}
		p.Pop()
	}
	p.moves = choices
	return choices, p.Work - before
}
