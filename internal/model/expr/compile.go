package expr

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// Rest compiles the part of the condition that is not in Linear. If there is no such part, it returns the zero Test.
// The test is right only for points in the box from lo to hi, because it uses int64, without allocating, wherever no
// value in that box can overflow. The test is safe for concurrent use.
//
// Rest also estimates the seconds that testing one point spends in math/big and in gcds. Every other operation takes
// about as long as a call, and Size counts those operations.
func (c *Condition) Rest(lo, hi []int) (test Test, slowSeconds float64, err error) {
	if c.rest == nil {
		return test, 0, nil
	}
	if len(lo) != c.axes || len(hi) != c.axes {
		return test, 0, fault.Invalidf("the condition has %d axes, but the box's corners have %d and %d",
			c.axes, len(lo), len(hi))
	}
	compiler := newCompiler(lo, hi)
	if test, err = compiler.condition(c.rest); err != nil {
		return Test{}, 0, err
	}
	return test, compiler.testSeconds(c.rest, lo, hi), nil
}

// Whole compiles all of the condition, including its linear part, for the points of the box from lo to hi.
func (c *Condition) Whole(lo, hi []int) (func(p []int) bool, error) {
	test, err := newCompiler(lo, hi).condition(c.normal)
	return test.Holds, err
}

// A Test is a compiled condition. Holds tests one point. Along tests a row of points, and returns a word whose bit i
// is set if the condition holds at point i.
type Test struct {
	Holds func(p []int) bool
	Along func(*Row) uint64
}

func newCompiler(lo, hi []int) *compiler {
	c := &compiler{box: make([]interval, len(lo))}
	for axis := range lo {
		c.box[axis] = interval{big.NewInt(int64(min(lo[axis], hi[axis]))), big.NewInt(int64(max(lo[axis], hi[axis])))}
	}
	return c
}

type (
	testFunc = func(p []int) bool
	wordFunc = func(p []int) int64
	bigFunc  = func(p []int) *big.Int // the result must not be changed
)

// A compiled is a number as a function of the point. It has one function or both: x^9 % 7
// in a large box needs math/big inside, but offers its small result as a word too, so that
// the operations above it are fast.
type compiled struct {
	node *node
	args []compiled
	interval
	word wordFunc // nil unless the interval fits an int64
	wide bigFunc  // nil if this operation is done in int64
	// isOpaque is true if word computes something other than the node's operation, as it does after Modulo.
	isOpaque bool

	seconds float64 // of the slow operations in the whole number; see cost.go
}

// asBig returns a function for the number as a big.Int, however it is computed.
func (c compiled) asBig() bigFunc {
	if c.wide != nil {
		return c.wide
	}
	if value := c.node.value; value != nil {
		return func([]int) *big.Int { return value }
	}
	word := c.word
	return func(p []int) *big.Int { return big.NewInt(word(p)) }
}

// A compiler turns normalized trees into closures for the points of a box.
type compiler struct {
	box    []interval
	powers powerBudget
	slow   map[*node]float64 // the seconds of each comparison that evaluates a slow operation
}

func (c *compiler) condition(n *node) (Test, error) {
	if n.op == opChain {
		sides, err := c.numbers(n.args)
		if err != nil {
			return Test{}, err
		}
		return c.compare(n, sides[0], sides[1]), nil
	}
	tests := make([]Test, len(n.args))
	for i, arg := range n.args {
		var err error
		if tests[i], err = c.condition(arg); err != nil {
			return Test{}, err
		}
	}
	// One true operand decides an or, and one false operand an and.
	decisive := n.op == opOr
	holds := func(p []int) bool {
		for _, test := range tests {
			if test.Holds(p) == decisive {
				return decisive
			}
		}
		return !decisive
	}
	if c.slow != nil { // a slow operation is better spared wherever another operand decides
		return pointByPoint(holds), nil
	}
	return Test{holds, func(r *Row) uint64 {
		flip, decided := r.All()&-bitOf(!decisive), uint64(0)
		for i := 0; i < len(tests) && decided != r.All(); i++ {
			decided |= tests[i].Along(r) ^ flip
		}
		return decided ^ flip
	}}, nil
}

func pointByPoint(holds testFunc) Test {
	return Test{holds, func(r *Row) uint64 { return r.Where(holds) }}
}

// compare compiles a comparison. If the intervals decide it for the whole box, neither side
// is ever evaluated.
func (c *compiler) compare(n *node, left, right compiled) Test {
	r := n.relations[0]
	if verdict := r.verdict(left.outcomes(right.interval)); verdict != Undecided {
		holds := verdict == Holds
		return Test{func([]int) bool { return holds }, func(r *Row) uint64 { return r.All() & -bitOf(holds) }}
	}
	if seconds := left.seconds + right.seconds; seconds > 0 {
		if c.slow == nil {
			c.slow = map[*node]float64{}
		}
		c.slow[n] = seconds
	}
	if left.word != nil && right.word != nil {
		return Test{compareWords(left, r, right), func(row *Row) uint64 { return compareRows(row, &left, r, &right) }}
	}
	a, b := left.asBig(), right.asBig()
	return pointByPoint(func(p []int) bool { return r.accepts(a(p).Cmp(b(p))) })
}

func (c *compiler) numbers(nodes []*node) ([]compiled, error) {
	numbers := make([]compiled, len(nodes))
	for i, n := range nodes {
		var err error
		if numbers[i], err = c.number(n); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// number compiles a bound number, in int64 if its operands and its result all fit one.
func (c *compiler) number(n *node) (compiled, error) {
	args, err := c.numbers(n.args)
	if err != nil {
		return compiled{}, err
	}
	result := compiled{node: n, args: args}
	if result.interval, err = c.interval(n, args); err != nil {
		return compiled{}, err
	}
	if result.bits() > maxBits {
		return compiled{}, tooManyBits(n.start)
	}
	inWords := result.fitsWord()
	for _, arg := range args {
		inWords = inWords && arg.word != nil
		result.seconds += arg.seconds
	}
	if inWords {
		result.word = wordCode(n, args)
	} else {
		wide := bigCode(n, args)
		result.wide = wide
		if result.fitsWord() {
			result.word = func(p []int) int64 { return wide(p).Int64() }
		}
	}
	result.seconds += result.slowSeconds(args)
	return result, nil
}

// bigCode compiles an operation in math/big.
func bigCode(n *node, args []compiled) bigFunc {
	if len(args) == 0 {
		return n.valueAt
	}
	if n.isHere() {
		return func(p []int) *big.Int { return n.cells.Big(int64(p[0]), int64(p[1])) }
	}
	operands := make([]bigFunc, len(args))
	for i, arg := range args {
		operands[i] = arg.asBig()
	}
	return func(p []int) *big.Int {
		values := make([]*big.Int, 0, 4)
		for _, operand := range operands {
			values = append(values, operand(p))
		}
		return n.apply(values)
	}
}
