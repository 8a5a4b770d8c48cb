package obstacles

import (
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// Where blocks every point at which the condition fails, so paths stay where it
// holds: "y <= x", "abs(x-y) < 4", "min(*) >= 0". Arithmetic is exact, and
// docs/expressions.md describes the language.
//
// The set has as many axes as the problem that it is used in, and an axis that
// the problem lacks makes the problem fail. Every other mistake in the condition
// is reported here, with its column.
func Where(condition string) (Set, error) {
	parsed, err := expr.Parse(condition)
	if err != nil {
		return nil, err
	}
	where := &shape.Where{Expr: parsed}
	if _, err := where.Condition(parsed.MinAxes()); err != nil {
		return nil, err
	}
	return where, nil
}
