package shape

import (
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// Where is the points at which a condition fails. It has as many axes as the
// problem that it is used in.
type Where struct {
	Expr *expr.Expr
	Vars expr.Vars

	bindings sync.Map // from a number of axes to a *binding
}

// A binding is the remembered result of Expr.Condition for one number of axes.
type binding struct {
	condition *expr.Condition
	err       error
}

// Condition returns the condition, bound to that many axes. It holds at the open points.
func (s *Where) Condition(axes int) (*expr.Condition, error) {
	cached, ok := s.bindings.Load(axes)
	if !ok {
		condition, err := s.Expr.Condition(axes, s.Vars)
		cached, _ = s.bindings.LoadOrStore(axes, &binding{condition, err})
	}
	bound := cached.(*binding)
	return bound.condition, bound.err
}

// Contains implements Set.
func (s *Where) Contains(p []int) bool {
	condition, err := s.Condition(len(p))
	return err == nil && !condition.Holds(p)
}

// Unless is the points at which a condition that is already bound fails.
type Unless struct{ Condition *expr.Condition }

// Contains implements Set.
func (s *Unless) Contains(p []int) bool { return !s.Condition.Holds(p) }

// WithCells returns a set whose conditions read a map of values, unless they have one already.
func WithCells(set Set, cells *valuemap.Map) Set {
	lacksCells := func(s *Where) bool { return s.Vars.Cells == nil && s.Expr.Uses()&expr.UsesCell != 0 }
	switch s := set.(type) {
	case *Where:
		if vars := s.Vars; lacksCells(s) {
			vars.Cells = cells
			return &Where{Expr: s.Expr, Vars: vars}
		}
	case *Union:
		if slices.ContainsFunc(slices.Collect(Find[*Where](s)), lacksCells) {
			union := new(Union)
			for _, member := range s.Members {
				union.Members = append(union.Members, WithCells(member, cells))
			}
			return union
		}
	}
	return set
}
