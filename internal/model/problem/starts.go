package problem

import (
	"cmp"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// narrowStarts cuts the box of starts back to where the spec's conditions on a start may hold. It returns a pattern to
// forbid for each, which is a start at which it fails.
func (r *Rules) narrowStarts(spec *Spec) (forbid []*pattern.Node, _ error) {
	for _, text := range spec.Start {
		failing, err := r.narrowBy(text, spec.Vars())
		if err != nil {
			return nil, &RuleError{"start", text, err}
		}
		forbid = append(forbid, failing)
	}
	return forbid, nil
}

func (r *Rules) narrowBy(text string, vars expr.Vars) (*pattern.Node, error) {
	const operations = 1 << 16 // which take about a millisecond
	parsed, err := expr.Parse(text)
	if err != nil {
		return nil, err
	}
	box := r.Starts
	condition, err := parsed.Condition(len(box.Lo), vars)
	if err := cmp.Or(err, parsed.CheckNotOverPath()); err != nil {
		return nil, err
	}
	if !box.IsEmpty() {
		lo, hi := condition.Search(box.Lo, box.Hi, operations).Enclose(box.Lo, box.Hi, expr.Holds)
		if r.Empty = r.Empty || lo == nil; lo != nil {
			r.Starts = polytope.Box{Lo: lo, Hi: hi}
		}
	}
	return pattern.Starting(parsed.Not(), len(box.Lo), vars)
}
