package expr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Form returns a text of the condition with its axes renamed. Conditions with the same form
// hold at the same points. It ignores the order of operands wherever that can't matter, so
// x+y <= 3 and 3 >= y+x have one form.
func (c *Condition) Form(rename func(axis int) int) string {
	return c.normal.form(rename)
}

// Form returns a text of the value with its axes renamed, as [Condition.Form] does.
func (v *Value) Form(rename func(axis int) int) string { return v.root.form(rename) }

func (n *node) form(rename func(axis int) int) string {
	switch n.op {
	case opConst:
		return n.value.String()
	case opAxis:
		return "x" + strconv.Itoa(rename(n.axis))
	case opLookup: // which is the same only as itself, with its axes as they are
		text := fmt.Sprintf("%p", n.lookup)
		for _, axis := range n.lookup.axes {
			text += " " + strconv.Itoa(rename(axis))
		}
		return text
	}
	kind, operands := strconv.Itoa(int(n.op)), n.appendForms(nil, rename)
	switch {
	case n.op == opChain: // of one comparison, which may be read from either side
		r := n.relations[0]
		mirrored := r&equal | r&less*greater | r&greater/greater
		if order := strings.Compare(operands[0], operands[1]); order > 0 || order == 0 && mirrored < r {
			slices.Reverse(operands)
			r = mirrored
		}
		kind += ":" + strconv.Itoa(int(r))
	case n.commutes():
		slices.Sort(operands)
	}
	return kind + "(" + strings.Join(operands, ",") + ")"
}

func (n *node) commutes() bool {
	return slices.Contains([]op{opSum, opMul, opMin, opMax, opGCD, opAnd, opOr}, n.op)
}

// appendForms appends the form of each operand. It flattens nested uses of an operation that commutes, so (x*y)*z has
// three operands.
func (n *node) appendForms(forms []string, rename func(axis int) int) []string {
	for _, arg := range n.args {
		if arg.op == n.op && n.commutes() {
			forms = arg.appendForms(forms, rename)
		} else {
			forms = append(forms, arg.form(rename))
		}
	}
	return forms
}
