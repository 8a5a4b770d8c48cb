package expr

// small evaluates the commonest constants, such as 2n-k, without allocating: a sequence
// does that for every term. It returns false for any other operation, and for a value
// that isn't small, so the binder has the last word on errors.
func (n *node) small(vars *Vars) (value int, ok bool) {
	const limit = 1 << 31 // so that no product or sum can overflow
	switch n.op {
	case opConst:
		value, ok = int(n.value.Int64()), n.value.IsInt64()
	case opN:
		value, ok = vars.N, vars.HasN
	case opK:
		value, ok = vars.K, vars.HasK
	case opOwn:
		value, ok = vars.own[n.axis], true
	case opNeg:
		value, ok = n.args[0].small(vars)
		value = -value
	case opMul, opRatio, opDiv, opMod, opPow:
		a, aOK := n.args[0].small(vars)
		b, bOK := n.args[1].small(vars)
		if aOK && bOK {
			value, ok = applyToSmall(n.op, a, b)
		}
	case opSum:
		ok = true
		for _, arg := range n.args {
			term, isSmall := arg.small(vars)
			value, ok = value+term, ok && isSmall
		}
	}
	return value, ok && -limit < value && value < limit
}

func applyToSmall(op op, a, b int) (value int, ok bool) {
	switch {
	case op == opMul:
		return a * b, true
	case op == opPow:
		return a * a, b == 2
	case b == 0:
		return 0, false
	case op == opRatio:
		return a / b, a%b == 0
	case op == opDiv:
		return int(floorDiv(int64(a), int64(b))), true
	}
	return int(floorMod(int64(a), int64(b))), true
}
