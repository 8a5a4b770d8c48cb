package rank

import (
	"cmp"
	"math/big"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// starts is the states in which paths may begin, and how many do in each. The first
// part of a rank is the paths from all the starts before its own.
type starts struct {
	space   *graph.Space
	arith   cells.Arith
	all     []*start // in the order of their points
	waiting []*start // whose ways the backward pass has yet to give, the soonest first
	total   *big.Int
	bytes   float64
}

type start struct {
	point, u []int
	weight   *big.Int // of starting here; nil if the space has none
	ways     *big.Int // from here; after addUp, from all the starts before
}

func findStarts(job work.Job, space *graph.Space, arith cells.Arith) (*starts, error) {
	const startBytes = 160 // apart from its coordinates and its digits
	s := &starts{space: space, arith: arith}
	var scratch graph.Scratch
	box, more := space.Starts()
	u := make([]int, space.Coordinates())
	for point := slices.Clone(box.Lo); more; more = box.Next(point) {
		if space.StartAt(&scratch, u, point) {
			weight := space.WeightOf(&scratch, space.Modes[space.Mode(u)].AtStart, u, -1, u[0])
			s.all = append(s.all, &start{slices.Clone(point), slices.Clone(u), weight, new(big.Int)})
			s.bytes += startBytes + 8*float64(len(point)+len(u))
		}
		if err := cmp.Or(job.Err(), job.Afford(work.Cost{Bytes: s.bytes})); err != nil {
			return nil, err
		}
	}
	s.waiting = slices.Clone(s.all)
	slices.SortFunc(s.waiting, func(a, b *start) int { return cmp.Compare(b.u[0], a.u[0]) })
	return s, nil
}

// advance takes a backward pass to a level, and notes the ways from each start that it passes.
func (s *starts) advance(job work.Job, pass method.Pass, level int) error {
	for ; len(s.waiting) > 0 && s.space.Last-s.waiting[0].u[0] <= level; s.waiting = s.waiting[1:] {
		next := s.waiting[0]
		reversed := vec.Difference(s.space.Centre, next.u)
		if err := cmp.Or(pass.Advance(job, reversed[0]), job.Afford(work.Cost{Bytes: s.bytes})); err != nil {
			return err
		}
		s.arith.Big(next.ways, pass.At(reversed))
		if next.weight != nil {
			next.ways.Mul(next.ways, next.weight)
		}
		s.bytes += float64(next.ways.BitLen()) / 8
	}
	return pass.Advance(job, level)
}

// addUp drops the starts that have no paths. It then replaces the ways from each start by the sum of
// the ways from all the starts before it.
func (s *starts) addUp() {
	s.all = slices.DeleteFunc(s.all, func(own *start) bool { return own.ways.Sign() == 0 })
	s.total = new(big.Int)
	for _, own := range s.all {
		own.ways, s.total = s.total, own.ways.Add(own.ways, s.total)
	}
}

// at returns the start at a point, from which there is a path.
func (s *starts) at(point []int) *start {
	i, _ := slices.BinarySearchFunc(s.all, point,
		func(own *start, point []int) int { return slices.Compare(own.point, point) })
	return s.all[i]
}

// of returns the start of the path with some rank.
func (s *starts) of(rank *big.Int) *start {
	return s.all[sort.Search(len(s.all), func(i int) bool { return s.all[i].ways.Cmp(rank) > 0 })-1]
}
