// Package search counts paths that avoid themselves by backtracking. It follows any rule, and its time grows
// with the number of paths, but three things cut that down:
//
//   - The walker doesn't go where it could not reach an end.
//   - Of the steps that a symmetry exchanges, only one is tried (symmetry.go). That saves a factor of 8 in the
//     plane, and 48 in space.
//   - In open space, the first steps of all the paths are held as a set of bits, and tried 64 at a time (arms.go).
//
// Each thread walks the top of the tree of paths, and goes below a certain depth only where no other has.
package search

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/walker"
)

// Method is backtracking.
var Method = method.Method{
	Name:    "search",
	Answers: method.Total | method.EachEnd,
	Knows: graph.HasAvoidance | graph.HasModes | graph.HasSpread | graph.HasObstruction |
		graph.HasWeights | graph.HasStatistic,
	Plan:        offer,
	WorthAsking: 5e-3,
	Kernels:     method.Backtracking,
}

func offer(job work.Job, r *method.Request) method.Plan {
	return method.ByClasses(r, func(g *graph.Graph, _ bool) plan.Plan[[]method.Class] {
		const worthArms = 2e-3 // seconds
		whole := &tree{graph: g, mirrors: mirrorsOf(g)}
		best := whole.plan(job)
		if arm := armLength(g); arm > 0 && (best.Seconds > worthArms || AlwaysArms) {
			if cut := (&tree{graph: g, mirrors: whole.mirrors, arm: arm}).plan(job); cut.Seconds < best.Seconds || AlwaysArms {
				best = cut
			}
		}
		return best
	})
}

// A tree is the paths of a graph, as a search goes through them.
type tree struct {
	graph   *graph.Graph
	mirrors []*mirror
	arm     int // the steps that are held as bits, or 0

	// The threads share out the paths of this many steps, of which there are about so many.
	split int
	tasks float64
}

func (t *tree) plan(job work.Job) plan.Plan[[]method.Class] {
	const worthThreads = 2e-3 // seconds
	size, err := t.measure(job, glance)
	if err != nil {
		return plan.Refused[[]method.Class](err)
	}
	threads := job.Threads
	if size.Seconds < worthThreads {
		threads = 1
	}
	e := plan.Estimate{Watched: true, Bits: size.bits, How: fmt.Sprintf("%.3g paths to try", size.Tried)}
	e.Seconds, e.Bytes = size.Seconds/work.Speedup(threads), size.Bytes*float64(threads)
	if len(t.mirrors) > 0 {
		e.How += ", up to symmetry"
	}
	if t.arm > 0 {
		e.How += fmt.Sprintf(", each against all those of %d steps", t.arm)
	}
	return plan.Plan[[]method.Class]{Estimate: e, Run: func(job work.Job) ([]method.Class, error) {
		var tickets atomic.Int64
		found := make([][]method.Class, threads)
		job.MaxBytes /= float64(threads)
		err := job.Each(threads, func(_, i int) error {
			s, err := t.newSearcher(job)
			if err == nil {
				s.tickets, s.ticket, s.countsTop = &tickets, tickets.Add(1), i == 0
				found[i], err = s.count()
			}
			return err
		})
		if over, isOver := errors.AsType[*fault.ResourceError](err); isOver && over.Resource == fault.Memory {
			over.Need, over.Limit = over.Need*float64(threads), over.Limit*float64(threads)
		}
		return slices.Concat(found...), err
	}}
}

// A searcher is one thread's part of a search.
type searcher struct {
	*tree
	*walker.Walker
	job        work.Job
	symmetries symmetries
	arms       *arms // nil unless the tree has an arm
	most       int   // steps in a path of the walker's

	tickets      *atomic.Int64
	ticket, seen int64 // the number of the task that it will take next, and of the last that it has come to
	countsTop    bool  // it counts the paths that are shorter than the tasks
	reviewed     int   // the Work at the last review
	err          error
}

func (t *tree) newSearcher(job work.Job) (*searcher, error) {
	w, err := walker.New(t.graph)
	if err != nil {
		return nil, err
	}
	s := &searcher{tree: t, Walker: w, job: job, most: t.graph.Spread.Last - t.arm}
	s.symmetries = symmetries{steps: t.graph.Steps.Vectors(), byKey: map[string]*symmetry{}}
	if t.arm > 0 {
		s.arms = newArms(w, t.graph, t.arm)
	}
	return s, nil
}

// count returns the paths that the searcher finds.
func (s *searcher) count() (classes []method.Class, _ error) {
	for start, sym := range s.symmetries.starts(walker.Starts(s.graph), s.mirrors) {
		if s.Start(start) {
			s.visit(sym)
		}
		if s.err = cmp.Or(s.err, s.Check(s.job)); s.err != nil {
			return nil, s.err
		}
	}
	for _, sym := range s.symmetries.all {
		for length, ways := range sym.unscored {
			classes = append(classes, method.Class{Length: length, Ways: ways.times(sym.times)})
		}
		for key, ways := range sym.scored {
			score := s.Score(key.score)
			if score.Err != nil {
				return nil, score.Err
			}
			class := method.Class{Length: key.length, Weight: score.Weight, Value: score.Value, Ways: ways.times(sym.times)}
			classes = append(classes, class)
		}
	}
	for length := 0; s.countsTop && length < s.arm; length++ {
		classes = append(classes, method.Class{Length: length, Ways: big.NewInt(int64(s.arms.shorter[length]))})
	}
	isNone := func(c method.Class) bool { return c.Ways.Sign() == 0 || c.Length < s.graph.Spread.First }
	return slices.DeleteFunc(classes, isNone), nil
}

// visit counts the walker's path, and all that go on from it.
func (s *searcher) visit(sym *symmetry) {
	steps := len(s.Steps)
	if steps == s.split {
		if s.seen++; s.seen != s.ticket {
			return
		}
	}
	if steps >= s.split || s.countsTop {
		s.note(sym)
	}
	if steps < s.most {
		s.goOn(sym)
	}
	if steps == s.split {
		s.ticket, s.err = s.tickets.Add(1), cmp.Or(s.err, s.job.Advance(1/s.tasks))
	}
}

// goOn visits each path that has one more step.
func (s *searcher) goOn(sym *symmetry) {
	if s.err == nil && s.IsDue() {
		s.err = cmp.Or(s.Check(s.job), s.review())
	}
	for _, m := range s.symmetries.movesOf(sym) {
		if s.err != nil || !s.Push(m.step) {
			continue
		}
		if s.arms == nil {
			s.visit(m.next)
		} else {
			s.Work += s.arms.strike(s.Used(), len(s.Steps) == s.most)
			s.visit(m.next)
			s.arms.restore()
		}
		s.Pop()
	}
}

// note counts the walker's path, if it is one of the graph's.
func (s *searcher) note(sym *symmetry) {
	length, ways := len(s.Steps), uint64(1)
	if s.arms != nil {
		length, ways = length+s.arm, s.arms.left()
	} else if score, ends := s.Ends(); !ends {
		return
	} else if score != 0 {
		sym.scored[scoredLength{length, score}] = sym.scored[scoredLength{length, score}].plus(1)
		return
	}
	for len(sym.unscored) <= length {
		sym.unscored = append(sym.unscored, counter{})
	}
	sym.unscored[length] = sym.unscored[length].plus(ways)
}

type scoredLength struct {
	length int
	score  int32
}

// A counter has 128 bits.
type counter struct{ low, high uint64 }

func (c counter) plus(n uint64) counter {
	low, carry := bits.Add64(c.low, n, 0)
	return counter{low, c.high + carry}
}

func (c counter) times(factor *big.Int) *big.Int {
	n := new(big.Int).SetBits([]big.Word{big.Word(c.low), big.Word(c.high)})
	return n.Mul(n, factor)
}
