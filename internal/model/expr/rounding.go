package expr

import "slices"

// In a condition / rounds down, but people often write it for a true fraction. At (1,0),
// y >= 2x/3 holds by the first reading and fails by the second. The readings agree on
// A <= B/c and A > B/c for c > 0, because an integer is at most a number just when it is
// at most that number rounded down.

// Rounding returns the text of a division that could change which paths a condition
// allows, were it a true fraction. It is empty if there is none.
func (e *Expr) Rounding(vars Vars) string {
	if !e.slashes || !e.root.isCondition() {
		return ""
	}
	if found := e.rounding(e.root, vars); found != nil {
		return e.source.text(found.span)
	}
	return ""
}

// Rounding is that of the first condition in the scope that has one.
func (s *Scope) Rounding(vars Vars) string {
	for _, e := range s.divided {
		if text := e.Rounding(vars); text != "" {
			return text
		}
	}
	return ""
}

func (e *Expr) rounding(condition *node, vars Vars) *node {
	for i, arg := range condition.args {
		var found *node
		switch {
		case arg.isCondition():
			found = e.rounding(arg, vars)
		case condition.op == opSorted && i > 0:
			found = e.roundingIn(condition.args[i-1], less|equal, arg, vars)
		case i > 0:
			found = e.roundingIn(condition.args[i-1], condition.relations[i-1], arg, vars)
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// roundingIn looks at one comparison.
func (e *Expr) roundingIn(left *node, r relation, right *node, vars Vars) *node {
	slashes := slices.Concat(left.all(isSlash), right.all(isSlash))
	if len(slashes) == 1 {
		agrees := slashes[0] == right && (r == less|equal || r == greater) || slashes[0] == left && (r == greater|equal || r == less)
		b := binder{source: e.source, vars: vars, constantOnly: true}
		if divisor, err := b.bind(slashes[0].args[1]); agrees && (err != nil || divisor.value.Sign() >= 0) {
			return nil
		}
	}
	for _, slash := range slashes {
		if len(slash.args[0].all(isOfPath)) > 0 {
			return slash
		}
	}
	return nil
}

func isSlash(n *node) bool { return n.slash }

func isOfPath(n *node) bool {
	return n.op == opAxis || n.op == opAll || n.op == opTime || n.op == opStep
}

// all returns the nodes of a tree that pass a test.
func (n *node) all(test func(*node) bool) (found []*node) {
	for todo := []*node{n}; len(todo) > 0; {
		n := todo[len(todo)-1]
		todo = append(todo[:len(todo)-1], n.args...)
		if test(n) {
			found = append(found, n)
		}
	}
	return found
}
