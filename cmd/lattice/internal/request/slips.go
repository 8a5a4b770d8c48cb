package request

import (
	"regexp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/textio"
)

// A slip is a way in which people often miswrite a flag, with what to tell them. A parser sees only the first
// character that it didn't expect, so of "(x,y)=(3,2)" it would say that a bracket isn't closed.
type slip struct {
	flags  []string
	text   string // a regular expression
	advice string // which may use the expression's groups, as $1
}

var (
	pointFlags     = []string{"dims", "from", "to", "via", "block", "horse", "within"}
	conditionFlags = []string{"where", "start", "end", "stop"}
	testFlags      = slices.Concat(conditionFlags, []string{"forbid", "require", "weight", "stat"})
)

// statisticAdvice is for a statistic that is written as a value, with no pattern.
const statisticAdvice = `a statistic is a pattern, a colon and a value: ".: x" adds x after each step, ` +
	`"$$: x" takes x at the end, "R: y" is the area, and "^|.: cell" adds up a map's cells`

var slips = []slip{
	{[]string{"steps"}, `^([A-Z]{1,2}|[udlr])([,; ]+([A-Z]{1,2}|[udlr]))+$`,
		`a letter only names a step; give the vectors, as in "E=1,0;N=0,1", or write simple for ±1 on each axis`},
	{[]string{"steps"}, `(?i)^(rook|queen)$`,
		`write the long steps as a family: toward the target, a rook is "i*unit for i=1..7" and a queen ` +
			`"i*delannoy for i=1..7"; in every direction, use simple and king`},
	{[]string{"steps"}, `^-?\d+( +-?\d+)+$`,
		`split the steps by semicolons, as in "1;2;3", and the axes of a step by commas, as in "1,0"`},
	{[]string{"steps"}, `^\{[-+]?\d+(, *[-+]?\d+)+\}\^(\w+)$`,
		`braces repeat the numbers of one vector; for every choice of signs write "{±1}^$2", ` +
			`for 0 or 1 on each axis delannoy, and for -1, 0 or 1 king`},
	{[]string{"steps"}, `[a-z] *\* *\([^()]*,`,
		`a factor goes with a set, and not with a vector; write "i,0 for i=1..3;0,i for i=1..3", or "i*unit for i=1..3"`},
	{pointFlags, `^[a-h][1-8]$`,
		`a point is numbers, such as 0,0 for a1 and 7,7 for h8; a chessboard is --within 0..7,0..7`},
	{pointFlags, `^\[(-?\d+)\] *\* *(\w+)$`, `repeats are written "{$1}^$2"`},
	{[]string{"block"}, `^\(?(\d+, *\d+)\)? *(?::|\) *- *\() *\(?(\d+, *\d+)\)?$`,
		`these are two points; for a box write ranges, such as 3..4,2, and for one step's edge --block-edge "$1:$2"`},
	{[]string{"block", "within"}, `(^|,) *\.\.|\.\. *(,|$)`,
		`a box needs both ends of each range; for an endless region give a condition, as in --where "x>=0 or y>=0"`},
	{conditionFlags, `^\(?(-?\d+), *(-?\d+)\)?$`, `this flag takes a condition; for that point write "x=$1 and y=$2"`},
	{conditionFlags, `[<>]=? *(\.\.\.|…)`, `write a chain in full, or sorted(*) for x1<=x2<=… over all the axes`},
	{testFlags, `\B\(\w+(, *\w+)+\) *[!=]?= *\([-\w]+,`,
		`points can't be compared; compare each axis, as in "x=3 and y=2" or "x!=3 or y!=2"`},
	{[]string{"weight", "stat"}, `([\d.]+) *%$`, `% is a remainder; write a percentage as "$1/100"`},
	{[]string{"weight"}, `: *[a-jl-mo-su-v]$`,
		`a weight is a number; for the coefficients of a polynomial, give the pattern to lattice tally --stat`},
	{[]string{"weight", "stat"}, `^[-+(]*\d[-\d,) ]*:`,
		`before the colon stands a pattern: a step's name, such as R, or a test of the step, such as [dx=1]`},
	{[]string{"stat"}, `^(area|height|length|cell|(max|min|sum|abs)\(.*|[xyzwt]\d*( *[-+*/^][^:]+)?)$`, statisticAdvice},
}

// adviceOnSlip returns what to say of a flag's text that was refused, if the text is a known slip.
func adviceOnSlip(flag, text string) (advice string, isSlip bool) {
	text = textio.TrimBlanks(textio.Fold(text))
	for _, s := range slips {
		if !slices.Contains(s.flags, flag) {
			continue
		}
		// The expressions are compiled here, since a run without an error should not pay for them.
		expression := regexp.MustCompile(s.text)
		if match := expression.FindStringSubmatchIndex(text); match != nil {
			return string(expression.ExpandString(nil, s.advice, text, match)), true
		}
	}
	return "", false
}
