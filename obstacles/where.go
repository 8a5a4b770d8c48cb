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
// the problem lacks makes the problem fail. So does any mistake in a condition that reads
// the problem's Cells. Every other mistake in the condition
// is reported here, with its column.
func Where(condition string) (Set, error) {
	parsed, err := expr.Parse(condition)
	if err != nil {
		return nil, err
	}
	where := &shape.Where{Expr: parsed}
	if parsed.Uses()&expr.UsesCell != 0 { // which only a problem can give a meaning
		return where, nil
	}
	if _, err := where.Condition(parsed.MinAxes()); err != nil {
		return nil, err
	}
	return where, nil
}
