package problem

import (
	"context"
	"fmt"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// letReturn gives levels to steps that can return, in a problem with no length. They count the steps, and the compiler
// must find out whether the rules keep those finite.
func (p *Problem) letReturn(ctx context.Context, r *Rules, spec *Spec) (err error) {
	if r.UsesTime() {
		return fault.Invalidf("%w, and a rule reads t, so no search can show that the paths end", stepset.ErrEndless)
	}
	r.Returns, r.Spread, p.Steps.Timed = true, true, true
	for _, via := range spec.Via { // which paths may now meet in any order
		var equations []string
		for axis, x := range via {
			equations = append(equations, fmt.Sprintf("x%d=%d", axis+1, x))
		}
		landing, err := parse(p.Steps, "["+strings.Join(equations, " and ")+"]", expr.Vars{})
		if err != nil {
			return err
		}
		r.Require = append(r.Require, landing)
	}
	p.From, err = p.Steps.LiftAcross(ctx, r.Starts)
	return err
}
