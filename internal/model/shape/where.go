package shape

import (
	"sync"

	"github.com/latticepath/latticepath/internal/model/expr"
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
