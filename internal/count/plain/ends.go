package plain

import (
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// PlanEnds offers to tally, in one pass, the paths of a spec to each of some ends, as
// Spec.Covering takes them. The plan doesn't fit if they have no cover.
func PlanEnds(job work.Job, spec problem.Spec, ends []stepset.End, size Size, modulus uint64) plan.Plan[[]Tally] {
	const tallyBytes = 400
	p := new(problem.Problem)
	covering, found := spec.Covering(ends)
	if !found || p.Set(job.Ctx, &covering) != nil || p.Steps.Unlisted != nil {
		return plan.Plan[[]Tally]{}
	}
	best := by(levelsCost(p, size), func(job work.Job) ([]Tally, error) {
		return endsByLevels(job, p, ends, spec.MaxLength != nil, modulus)
	})
	if box := boxRound(job, spec, ends); box != nil {
		run := func(job work.Job) ([]Tally, error) { return endsByRows(job, box, ends, modulus) }
		best = plan.Best(job, by(rowsCost(box, size), run), best)
	}
	best.Bytes += tallyBytes * float64(len(ends))
	return best
}

// boxRound returns a problem that crossesBox and has all the ends in its box, or nil.
func boxRound(job work.Job, spec problem.Spec, ends []stepset.End) *problem.Problem {
	from, _, err := spec.StartAndEnd(nil, nil)
	if err != nil || spec.Dims == nil || spec.IsTimed() || spec.HasRules() {
		return nil
	}
	box := polytope.Box{Lo: from, Hi: from}.Clone()
	for _, end := range ends {
		box.Include(end.To)
	}
	spec.Dims = vec.Difference(box.Hi, box.Lo)
	for axis, x := range from {
		if x == box.Hi[axis] {
			spec.Dims[axis] *= -1
		} else if x != box.Lo[axis] {
			return nil
		}
	}
	if p := new(problem.Problem); p.Set(job.Ctx, &spec) == nil && crossesBox(p) {
		return p
	}
	return nil
}

func endsByRows(job work.Job, p *problem.Problem, ends []stepset.End, modulus uint64) (tallies []Tally, _ error) {
	var points [][]int
	for _, end := range ends {
		points = append(points, end.To)
	}
	found, err := byRows(job, p, modulus, points)
	for _, ways := range found {
		tallies = append(tallies, Tally{"0": ways})
	}
	return tallies, err
}

// endsByLevels takes the problem that covers the ends. With ranges, they have one target,
// and each has the paths of the shorter lengths too.
func endsByLevels(job work.Job, p *problem.Problem, ends []stepset.End, ranges bool,
	modulus uint64) (tallies []Tally, _ error) {
	var key []byte
	keyOf := func(point []int, length int) []byte {
		if ends[0].Length == stepset.AnyLength {
			length = 0
		}
		key = vec.AppendKey(vec.AppendKey(key[:0], point[:len(ends[0].To)]), []int{length})
		return key
	}
	at, last := map[string]Tally{}, 0
	for _, end := range ends {
		if at[string(keyOf(end.To, end.Length))] == nil {
			at[string(key)] = Tally{}
		}
		level, _, err := p.Level(end)
		if err != nil {
			return nil, err
		}
		tallies, last = append(tallies, at[string(key)]), max(last, level)
	}
	if !ranges {
		tallyAt := func(point []int, level int) Tally { return at[string(keyOf(point, level))] }
		return tallies, byLevels(job, p, last, modulus, tallyAt)
	}
	// Tally each path at the least of the lengths that it is within, and then take running sums.
	lengths := make([]int, len(ends))
	for i, end := range ends {
		lengths[i] = end.Length
	}
	slices.Sort(lengths)
	lengths = slices.Compact(lengths)
	err := byLevels(job, p, last, modulus, func(point []int, level int) Tally {
		i, _ := slices.BinarySearch(lengths, level)
		return at[string(keyOf(point, lengths[i]))]
	})
	for i, length := range lengths[1:] {
		shorter, longer := at[string(keyOf(ends[0].To, lengths[i]))], at[string(keyOf(ends[0].To, length))]
		for value, ways := range shorter {
			longer[value] = sum(longer[value], ways, modulus)
		}
	}
	return tallies, err
}
