package expr

// This file decides a condition for a whole box at once, from the intervals of the two sides of each comparison.

// A Verdict says what a condition does all over a box, as far as intervals can show.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota
	Holds
	Fails
)

// verdict returns the verdict of the comparison r, given the ways in which its two sides can compare.
func (r relation) verdict(possible relation) Verdict {
	switch possible & r {
	case 0:
		return Fails
	case possible:
		return Holds
	}
	return Undecided
}

// joinVerdicts returns the verdict of an opAnd or an opOr, given the verdict of each of its n operands.
func joinVerdicts(op op, n int, verdictOf func(i int) Verdict) Verdict {
	verdict, decisive := Holds, Fails
	if op == opOr {
		verdict, decisive = Fails, Holds
	}
	for i := range n {
		switch verdictOf(i) {
		case decisive:
			return decisive
		case Undecided:
			verdict = Undecided
		}
	}
	return verdict
}

// Over returns the condition's verdict on the box from lo to hi. It takes about a microsecond for each operation.
func (c *Condition) Over(lo, hi []int) Verdict { return newCompiler(lo, hi).verdict(c.normal) }

// StillReads returns the axes that are read by the comparisons which keep the condition undecided in a box.
func (c *Condition) StillReads(lo, hi []int) []int { return newCompiler(lo, hi).stillReads(c.normal) }

func (c *compiler) stillReads(n *node) (axes []int) {
	switch {
	case c.verdict(n) != Undecided:
		return nil
	case n.op == opChain:
		return n.reads()
	}
	for _, arg := range n.args {
		axes = append(axes, c.stillReads(arg)...)
	}
	return axes
}

func (c *compiler) verdict(n *node) Verdict {
	if n.op != opChain {
		return joinVerdicts(n.op, len(n.args), func(i int) Verdict { return c.verdict(n.args[i]) })
	}
	if left, right := c.bounds(n.args[0]), c.bounds(n.args[1]); left.lo != nil && right.lo != nil {
		return n.relations[0].verdict(left.outcomes(right))
	}
	return Undecided
}

// Judge returns a function like Over for the boxes within a given one. If no value there can
// overflow an int64, it is about thirty times as quick. It is safe for concurrent use.
func (c *Condition) Judge(lo, hi []int) (_ func(lo, hi []int) Verdict, quick bool) {
	if inWords := newCompiler(lo, hi).wordJudge(c.normal); inWords != nil {
		return inWords, true
	}
	return c.Over, false
}

// wordJudge compiles Over for a normalized condition, in int64. It returns nil if some value may not fit an int64.
func (c *compiler) wordJudge(n *node) func(lo, hi []int) Verdict {
	if n.op == opChain {
		left, right, r := c.wordBounds(n.args[0]), c.wordBounds(n.args[1]), n.relations[0]
		if left == nil || right == nil {
			return nil
		}
		return func(lo, hi []int) Verdict { return r.verdict(left(lo, hi).outcomes(right(lo, hi))) }
	}
	var judges []func(lo, hi []int) Verdict
	for _, arg := range n.args {
		if judges = append(judges, c.wordJudge(arg)); judges[len(judges)-1] == nil {
			return nil
		}
	}
	return func(lo, hi []int) Verdict {
		return joinVerdicts(n.op, len(judges), func(i int) Verdict { return judges[i](lo, hi) })
	}
}

// opposite turns Holds into Fails, and Fails into Holds.
func (v Verdict) opposite() Verdict { return Holds + Fails - v }
