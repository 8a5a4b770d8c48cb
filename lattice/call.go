package lattice

import (
	"context"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// call is a compiled problem and its options.
type call struct {
	settings
	*compile.Program
}

func newCall(ctx context.Context, p *Problem, purpose compile.Purpose, options []Option) (*call, error) {
	c := new(call)
	if err := c.set(ctx, options); err != nil {
		return nil, err
	}
	var err error
	c.Program, err = count.Compile(ctx, p.fill(new(problem.Spec)), purpose, &c.Limits)
	return c, err
}

var errWeighted = fault.Invalidf("weights change neither which paths there are nor their order, " +
	"so lists and ranks don't take them")
