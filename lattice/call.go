package lattice

import (
	"context"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// call is a compiled problem and its options.
type call struct {
	settings
	graph graph.Graph
}

func newCall(ctx context.Context, p *Problem, options []Option) (*call, error) {
	c := new(call)
	return c, c.compile(ctx, p, options)
}

func (c *call) compile(ctx context.Context, p *Problem, options []Option) error {
	if err := c.set(ctx, options); err != nil {
		return err
	}
	return c.graph.Set(ctx, p.fill(new(problem.Spec)), &c.Limits)
}

var errWeighted = fault.Invalidf("weights change neither which paths there are nor their order, so lists and ranks don't take them")
