package count

import (
	"cmp"
	"math"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// series is the terms of a sequence that differ only in their ends, so that one
// pass can count them.
type series struct {
	spec   problem.Spec
	from   []int
	signs  []int         // the direction that the terms go on each axis, which fixes the default steps
	ends   []stepset.End // of the terms still to come
	ranges [][2]*int     // of their statistics, as MinStat and MaxStat
	spared []shape.Set   // nil, or a term's own obstacles if they spare a target that the series' block
	done   int           // terms counted

	decided int         // how many of the next terms have their way settled
	pass    *sharedPass // that way; nil is one by one
	job     work.Job    // of the pass, with its meter
	taken   int         // terms that the pass has given

	checked int          // how many of the next terms have the way of their check settled
	check   *sharedCheck // that way; nil is one by one
}

func newSeries(spec problem.Spec, from []int) *series {
	spec = spec.Clone()
	if spec.Starts == nil {
		spec.From = from
	}
	return &series{spec: spec, from: from, signs: make([]int, len(from))}
}

// admits reports whether a problem, with the given start, belongs to the series.
func (s *series) admits(spec *problem.Spec, from []int) bool {
	if len(spec.Via) > 0 || !s.spec.SameRules(spec) || !slices.Equal(s.from, from) {
		return false
	}
	for axis, d := range spec.Dims {
		if spec.HasDefaultSteps() && cmp.Compare(d, 0)*s.signs[axis] < 0 {
			return false
		}
	}
	return true
}

func (s *series) add(end stepset.End, spec *problem.Spec, spared shape.Set) {
	s.ends, s.spared = append(s.ends, end), append(s.spared, spared)
	if spec.HasRange() {
		s.ranges = append(s.ranges, [2]*int{problem.CloneInt(spec.MinStat), problem.CloneInt(spec.MaxStat)})
	}
	for axis, x := range end.To {
		s.signs[axis] = cmp.Or(s.signs[axis], cmp.Compare(x, s.from[axis]))
	}
}

// specOf returns the problem of one of the terms to come.
func (s *series) specOf(term int) *problem.Spec {
	spec, end := s.spec, s.ends[term]
	if end.To != nil {
		spec.Dims = vec.Difference(end.To, s.from)
	}
	if spec.MaxLength != nil {
		spec.MaxLength = &end.Length
	} else if spec.Length != nil {
		spec.Length = &end.Length
	}
	if s.spared[term] != nil {
		spec.Blocked = s.spared[term]
	}
	if spec.HasRange() {
		spec.MinStat, spec.MaxStat = s.ranges[term][0], s.ranges[term][1]
	}
	return &spec
}

// statRange returns that of the next term, whose pass has been planned.
func (s *series) statRange() expr.Bounds {
	r, _ := s.specOf(0).StatRange() // a series with a mistake there has no pass
	return r
}

// widest returns the series' problem with a range of the statistic that holds those of so many terms.
func (s *series) widest(terms int) problem.Spec {
	spec := s.spec
	if spec.HasRange() && spec.StatIs == "" { // which is the same for every term
		least, most := math.MaxInt, math.MinInt
		for _, own := range s.ranges[:terms] {
			least, most = min(least, *cmp.Or(own[0], new(math.MinInt))), max(most, *cmp.Or(own[1], new(math.MaxInt)))
		}
		spec.MinStat, spec.MaxStat = &least, &most
	}
	return spec
}

// drop forgets the first term.
func (s *series) drop() {
	s.ends, s.spared, s.ranges = s.ends[1:], s.spared[1:], s.ranges[min(len(s.ranges), 1):]
	s.done++
	s.taken++
	s.decided--
	if s.decided == 0 {
		s.pass = nil
	}
	s.checked = max(s.checked-1, 0)
	if s.checked == 0 {
		s.check = nil
	}
}

// unspare lets the terms of a sequence share random obstacles, though each spares its own
// target. It takes that out of the spec, and returns the obstacles as they were if that blocks
// the target. The term's count is then the sum of those one step before the target, so
// it must have no rule that looks at the last step, and no path may pass the target earlier.
func unspare(spec *problem.Spec, from, to []int) shape.Set {
	const mostSteps = 64
	own := spec.Blocked
	common, changed := shape.Unspare(own, to)
	if !changed {
		return nil
	}
	if !common.Contains(to) || own.Contains(to) {
		spec.Blocked = common
		return nil
	}
	if spec.HasRules() || spec.IsTimed() || len(spec.Via) > 0 || len(spec.Steps) > mostSteps || spec.StepBox != nil || slices.Equal(from, to) {
		return nil
	}
	spec.Blocked = common
	return own
}

// stops returns the ends at which a pass must note its counts for so many terms. Those of
// term i are from first[i] up to first[i+1].
func (s *series) stops(terms int) (ends []stepset.End, first []int) {
	ends, first = make([]stepset.End, 0, terms), make([]int, 1, terms+1)
	for i, end := range s.ends[:terms] {
		steps := s.spec.Steps
		if s.spared[i] == nil {
			ends, steps = append(ends, end), nil
		} else if steps == nil {
			steps, _ = stepset.ByName("unit", vec.Difference(end.To, s.from)) // which every problem has
		}
		for _, step := range steps {
			ends = append(ends, stepset.End{To: vec.Difference(end.To, step), Length: end.Length})
		}
		first = append(first, len(ends))
	}
	return ends, first
}
