package symmetry

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// estimate is for one whole pass, unless there are halves. Its constants were fitted to timings.
func estimate(job work.Job, s *quotient, modulus uint64, h *halves) plan.Estimate {
	const moveSeconds, tieSeconds, replaySeconds, wordSeconds = 80e-9, 20e-9, 20e-9, 0.6e-9
	const farSeconds, cachedStates = 100e-9, 1 << 15 // a move takes this much longer on a level of more states
	last, passes, arith := s.Last, 1, cells.For(modulus, 2)
	if h != nil {
		last /= 2
	}
	if h != nil && !h.mirrored {
		passes = 2
	}
	size, words := try(job, s, last), arith.Words(s.Bits(last))
	each, held := moveSeconds+tieSeconds*size.ties, min(size.states, size.widest*float64(s.LongestRise+2))
	e := plan.Estimate{Watched: !size.known, Doubt: 4, Saving: s.orders()}
	e.Bytes = garbageFactor * held * (stateBytes + 3*size.ties + 8*words)
	if h != nil && h.drifts {
		each = replaySeconds
		e.Bytes += size.widest * float64(len(s.Groups[0])) * (garbageFactor*stateBytes + size.moves*motifMoveBytes)
	}
	if s.weights != nil {
		const weightSeconds = 60e-9
		each, e.Bits = each+weightSeconds, s.Bits(last)
	}
	if size.widest > cachedStates {
		each += farSeconds
	}
	cellCount := size.states * float64(passes)
	e.Seconds = cellCount * size.moves * (each + wordSeconds*words/2) / work.Speedup(min(job.Threads, passes))
	e.Bytes *= float64(passes)
	e.How = fmt.Sprintf("%s: %.3g cells for %.3g points, %s",
		s.describe(), cellCount, min(cellCount*size.points, math.MaxFloat64), arith.Describe(s.Bits(last)))
	return e
}

// size is the size of a pass.
type size struct {
	states, widest      float64 // on all the levels, and on one
	moves, ties, points float64 // of a state, near the end
	known               bool    // and not extrapolated
}

// A trial takes at most so much memory, and so many moves, which is about 5 ms.
const trialBytes, trialMoves = 1 << 24, 1 << 16

var errTried = errors.New("the trial has made all its moves")

// try finds the states of the first levels, and extrapolates to the last.
func try(job work.Job, s *quotient, last int) size {
	job = job.Part(0)
	job.MaxBytes, job.MaxSeconds = trialBytes, 0
	p := newPass(job, s, 1)
	p.width = 0
	var levels, totals []float64
	z := size{widest: 1, ties: 1, points: 1}
	left := 0.0 // states whose moves were not all made
	err := p.advance(last, func(l *layer) {
		left = float64(len(l.loads))
		z.states, z.widest = z.states+left, max(z.widest, left)
		levels, totals = append(levels, float64(l.level)), append(totals, max(z.states, 1))
		if i := slices.IndexFunc(l.states[len(l.states)/2:], func(s state) bool { return s.cell != blocked }); i >= 0 {
			p.orbit, _ = decode(p.orbit[:0], l.key(len(l.states)/2+i), s.Groups)
			points, _ := p.factorOf(p.orbit.Picks()).Float64()
			z.ties, z.points = max(z.ties, float64(len(p.orbit))), max(z.points, points)
		}
	})
	z.known, z.moves = err == nil, float64(p.moves)/max(z.states-left/2, 1)
	if z.known {
		return z
	}
	most, seen := s.mostStates()*float64(last+1)/float64(s.Last+1), z.states
	share := s.openShare()
	const fewestLevels = 8
	switch end := len(levels) - 1; {
	case share > 0:
		z.states = most * share
	case end < fewestLevels:
		z.states = most
	default: // the states of a level grow as a power of the level
		between := func(a, b int) (level, states float64) {
			return (levels[a] + levels[b] + 1) / 2, max(totals[b]-totals[a], 1) / (levels[b] - levels[a])
		}
		early, before := between(end/2, 3*end/4)
		late, after := between(3*end/4, end)
		power := max(math.Log(after/before)/math.Log(late/early), 0)
		z.states = min(most, seen+after*float64(last)*math.Pow(float64(last)/late, power)/(power+1))
	}
	z.states = max(z.states, seen)
	const peak = 3 // the widest level, over the mean
	z.widest = max(z.widest, min(z.states, peak*z.states/(float64(last)+1)))
	// A larger orbit has more ties, and each of those has its moves.
	ties := min(z.ties*math.Log(z.states+2)/math.Log(seen+2), s.mostTies())
	z.moves, z.ties = z.moves*max(ties/z.ties, 1), ties
	return z
}

// mostTies bounds the length of an orbit.
func (s *quotient) mostTies() (ties float64) {
	for group, axes := range s.Groups {
		ties += float64(min(len(axes), s.bounds.Hi[group]-s.bounds.Lo[group]+1))
	}
	return ties
}

// mostStates bounds the states on all the levels.
func (s *quotient) mostStates() float64 {
	states := float64(len(s.graph.Modes))
	for group, axes := range s.Groups {
		for i := range axes {
			states *= (float64(s.bounds.Hi[group]-s.bounds.Lo[group]) + float64(i+1)) / float64(i+1)
		}
	}
	if s.timed {
		states *= float64(s.Last + 1)
	}
	return max(min(states, math.MaxFloat64), 1)
}

// openShare estimates which part of mostStates paths reach, by trying some at random. It is
// 0 if too few of those are open to tell, or if the steps may leave many open ones unreached.
func (s *quotient) openShare() float64 {
	const work, fewest = 1 << 14, 4
	skips := func(c change) bool { return c.by*s.grade[c.group] <= 0 || max(c.by, -c.by) > 1 }
	for _, kind := range s.kinds {
		if s.timed || slices.ContainsFunc(kind.changes, skips) {
			return 0
		}
	}
	random, point := rand.New(rand.NewPCG(0, 0)), make([]int, len(s.graph.Origin))
	tries, open := 16+work/len(point), 0
	for range tries {
		for group, axes := range s.Groups {
			// By Pólya's urn, every multiset is equally likely if an axis may copy an earlier one.
			values, width := make([]int, len(axes)), max(s.bounds.Hi[group]-s.bounds.Lo[group]+1, 1)
			for i := range values {
				draw := random.IntN(width + i)
				values[i] = s.bounds.Lo[group] + draw
				if draw >= width {
					values[i] = values[draw-width]
				}
			}
			slices.Sort(values)
			for i, axis := range axes {
				point[axis] = values[i]
			}
		}
		if !s.blocks(point) {
			open++
		}
	}
	if open < fewest {
		return 0
	}
	return float64(open) / float64(tries)
}

// Bits returns about how many bits the paths to a level have.
func (s *quotient) Bits(level int) float64 {
	bits := s.graph.Bits() * float64(level) / float64(cmp.Or(s.Last, 1))
	if w := s.weights; w != nil { // a weight that varies is at its largest in few places
		bits += (w.bits/2 + bignum.Log2(w.perStep)) * float64(level/w.lowestRise)
	}
	return bits
}

// stepBits returns b such that the weights of the arcs from a state, or into one, add up to at most 2^b.
func (s *quotient) stepBits() float64 {
	return max(s.graph.Steps.Bits(), 0) + math.Log2(float64(len(s.graph.Modes))) + s.weights.bitsOver(s.LongestRise)
}
