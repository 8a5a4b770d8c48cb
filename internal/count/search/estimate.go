package search

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/model/walker"
)

// The size of a search is estimated by probes (Knuth, "Estimating the efficiency of backtrack programs", 1975).
// A probe goes down the tree by random steps. If it had 3 choices and then 2, its path stands for 6. The
// mean of those products is the number of paths at that depth. A probe never takes a step after which it could
// take no other, since a few long paths may stand for most of the tree. The probes are seeded, so a plan is
// always the same.

// Size is the size of a search on one thread.
type Size struct {
	work.Cost
	Tried float64 // paths, whether or not they are the graph's

	bits float64 // of the count
}

// glance is the least Work of the probes for a plan.
const glance = 2e4

// measure estimates the search of a tree, and chooses where its threads share it out. Its probes do at least some Work.
func (t *tree) measure(job work.Job, leastWork float64) (size Size, _ error) {
	const (
		fewestProbes = 64
		mostWork     = 4e6
		hopelessWork = 1e20
		share        = 0.005 // of the search's own work, that its estimate may take
		enoughTasks  = 2048
	)
	s, err := t.newSearcher(job)
	if err != nil {
		return size, err
	}
	p := &prober{searcher: s, random: rand.New(rand.NewPCG(1, 2)), byDepth: []float64{0}, setUpBytes: s.Bytes()}
	setUp, probes := s.Work, 0.0
	for job.Err() == nil && !walker.Starts(t.graph).IsEmpty() {
		p.probe()
		probes++
		spent, expected := float64(s.Work-setUp), p.work/probes
		if spent > max(mostWork, leastWork) || expected > hopelessWork || p.isSpent(0) ||
			probes >= fewestProbes && spent > max(min(share*expected, mostWork/8), leastWork) {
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

// isSpent reports whether the probes must stop, even in the middle of a very long path.
func (p *prober) isSpent(work int) bool {
	const mostWork, mostBytes = 4e7, 24 << 20
	return work > mostWork || p.Bytes()-p.setUpBytes > mostBytes
}

// A prober adds up what its probes have seen.
type prober struct {
	*searcher
	random     *rand.Rand
	byDepth    []float64 // paths
	work       float64
	setUpBytes float64

	start    []int // of the last probe
	symmetry *symmetry
	moves    []move
}

func (p *prober) probe() {
	const enough = 1e30
	starts, start := walker.Starts(p.graph), walker.RandomStart(p.graph, p.random)
	if !slices.Equal(start, p.start) {
		p.start, p.symmetry = start, p.symmetries.ofStart(start, p.mirrors, new(vec.Index))
	}
	sym := p.symmetry
	times, _ := sym.times.Float64()
	paths, before := min(starts.Volume()/times, enough), p.Work
	goesOn := p.Start(start)
	p.work += paths * float64(p.Work-before)
	p.byDepth[0] += paths
	for depth := 1; goesOn; depth++ {
		p.byDepth = append(p.byDepth, make([]float64, max(depth+1-len(p.byDepth), 0))...)
		p.look(sym) // so that the rules have been asked, as they nearly always have in a search
		choices, children, work := p.look(sym)
		p.byDepth[depth], p.work = p.byDepth[depth]+paths*float64(children), p.work+paths*float64(work)
		if p.isSpent(p.Work - before) {
			p.work += paths * float64(work) * float64(p.most-depth)
			return
		}
		if goesOn = len(choices) > 0 && paths < enough; goesOn {
			m := choices[p.random.IntN(len(choices))]
			p.Push(m.step)
			sym, paths = m.next, paths*float64(len(choices))
		}
	}
}

// look returns the moves after which the path could take yet another. It also returns the number of all its
// moves, and a search's work for those.
func (p *prober) look(sym *symmetry) (choices []move, children, work int) {
	const pathWork, scoreWork = 6, 12
	choices = p.moves[:0]
	for _, m := range p.symmetries.movesOf(sym) {
		before := p.Work
		if len(p.Steps) == p.most || !p.Push(m.step) {
			work += p.Work - before
			continue
		}
		if children, work = children+1, work+p.Work-before+pathWork; p.graph.Effects != nil {
			work += scoreWork
		}
		if p.arms != nil {
			work += p.arms.strike(p.Used(), len(p.Steps) == p.most)
			p.arms.restore()
		}
		before = p.Work
		if p.goesOn(m.next) {
			choices = append(choices, m)
		} else {
			work += p.Work - before
		}
		p.Pop()
	}
	p.moves = choices
	return choices, children, work
}

// goesOn reports whether the path can take another step.
func (p *prober) goesOn(sym *symmetry) bool {
	for _, m := range p.symmetries.movesOf(sym) {
		if len(p.Steps) < p.most && p.Push(m.step) {
			p.Pop()
			return true
		}
	}
	return false
}

// review estimates again a search that has gone on for long. The more probes there are, the more likely
// they are to find the long paths.
func (s *searcher) review() error {
	const leastWork, growth, probingShare = 1 << 28, 4, 32
	if !s.countsTop || s.Work < max(leastWork, growth*s.reviewed) {
		return nil
	}
	s.reviewed = s.Work
	size, err := (&tree{graph: s.graph, mirrors: s.mirrors, arm: s.arm}).measure(s.job, float64(s.Work/probingShare))
	expected := plan.Estimate{Cost: work.Cost{Seconds: size.Seconds / work.Speedup(s.job.Threads)}, Watched: true}
	return cmp.Or(err, s.job.Afford(expected.Required()))
}
