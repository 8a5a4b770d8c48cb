package symmetry

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// halves is the two ways to the middle of a graph that is Reversible.
type halves struct {
	*quotient
	drifts   bool // the graph is drifting
	mirrored bool // one pass serves for both
}

// LongDrift is how many times a motif must come round to be worth remembering. Tests force it down.
var LongDrift = 64

func newHalves(s *quotient) halves {
	h := halves{quotient: s, mirrored: s.isItsOwnMirror()}
	if drifting, ok := s.drifting(); ok && s.Last >= LongDrift*len(s.Groups[0]) {
		h.quotient, h.drifts = drifting, true
	}
	return h
}

// count runs from both ends at once, to the middle. A path is counted at the first
// state that it lands on beyond that, where the forward pass has put it and not gone on.
func (h halves) count(job work.Job, modulus uint64) (*big.Int, error) {
	middle := (h.Last - 1) / 2
	graphs, levels := [2]*quotient{h.quotient, h.Reverse()}, [2]int{middle, h.Last - middle - 1}
	var passes [2]*pass
	run := func(job work.Job, side int) error {
		p := newPass(job, graphs[side], modulus)
		if h.drifts {
			p.motifs = new(motifs)
		}
		if side == 1 || h.mirrored {
			p.onePoint, p.keep = true, h.LongestRise
		}
		passes[side] = p
		return p.advance(levels[side], func(*layer) {})
	}
	var err error
	if h.mirrored {
		err = run(job, 0)
		passes[1] = passes[0]
	} else {
		err = job.Each(2, func(_, side int) error {
			return job.Part(0.5).InHalfTheMemory(func(half work.Job) error { return run(half, side) })
		})
	}
	if err != nil {
		return nil, err
	}
	total, err := h.join(job, passes[0], passes[1])
	return modular.Reduce(total, modulus), err
}

// join adds up the ways to each state that the forward pass has left, times the ways on from it.
func (h halves) join(job work.Job, forward, backward *pass) (*big.Int, error) {
	var total, x, y big.Int
	behind := slices.Concat(backward.kept, backward.pending)
	for _, ahead := range forward.pending {
		i, found := findLayer(behind, h.Last-ahead.level)
		for j := 0; found && j < len(ahead.states); j++ {
			if ahead.states[j].cell == blocked {
				continue
			}
			key := forward.keyOf(ahead, j)
			forward.arith.Big(&x, ahead.cell(ahead.states[j].cell, forward.width))
			if h.mirrored {
				forward.orbit, _ = decode(forward.orbit[:0], key, h.Groups)
				x.Mul(&x, forward.factorOf(forward.orbit.Picks()))
				key = h.mirror(forward.orbit)
			}
			product, err := bignum.Mul(job, &x, backward.arith.Big(&y, backward.cellOf(behind[i], key)))
			if err := cmp.Or(err, job.Err()); err != nil {
				return &total, err
			}
			total.Add(&total, product)
		}
	}
	return &total, nil
}

// mirror returns the key of an orbit's mirror image.
func (h halves) mirror(orbit Orbit) []byte {
	h.Mirror(orbit)
	if h.drifts {
		orbit.lower()
	}
	return encode(nil, orbit, 0)
}

// Reverse returns the same paths, run backward. s is Reversible.
func (s *quotient) Reverse() *quotient {
	r := *s
	r.starts = s.common(polytope.Box{Lo: s.graph.Target(), Hi: s.graph.Target()})
	r.kinds, r.grade = slices.Clone(s.kinds), slices.Clone(s.grade)
	for i, kind := range r.kinds {
		r.kinds[i].changes = slices.Clone(kind.changes)
		for j := range kind.changes {
			r.kinds[i].changes[j].by *= -1
		}
	}
	for i := range r.grade {
		r.grade[i] *= -1
	}
	r.setArrivals([]stepset.End{{To: s.graph.Origin}})
	return &r
}

// isItsOwnMirror reports whether s, which is Reversible, looks the same from its target as from its start.
func (s *quotient) isItsOwnMirror() bool {
	g, r := s.graph, &s.graph.Region
	centre := slices.Clone(g.Target())
	for axis, x := range g.Origin {
		centre[axis] += x
	}
	own, mirrored := map[string]bool{}, map[string]bool{}
	for _, fence := range r.Fences {
		bound := fence.Dot(centre)
		own[fmt.Sprint(fence)], mirrored[fmt.Sprint(fence.Facing(bound.Sub(fence.Max, bound)))] = true, true
	}
	for _, box := range append(slices.Clip(r.Boxes), r.Box) {
		image := polytope.Box{Lo: vec.Difference(centre, box.Hi), Hi: vec.Difference(centre, box.Lo)}
		own[fmt.Sprint(box)], mirrored[fmt.Sprint(image)] = true, true
	}
	return len(r.Points)+len(r.Conditions) == 0 && maps.Equal(own, mirrored)
}

// Mirror turns an orbit, in place, into that which is as far from the target as it is from the start.
func (s *quotient) Mirror(orbit Orbit) {
	for i, tie := range orbit {
		axis := s.Groups[tie.Group][0]
		orbit[i].Value = s.graph.Origin[axis] + s.graph.Target()[axis] - tie.Value
	}
	slices.SortFunc(orbit, func(a, b Tie) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Value, b.Value))
	})
}
