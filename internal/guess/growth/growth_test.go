package growth

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/guess/relation"
)

const (
	euler      = "2.718281828459045235360287471352662497757"
	overRootPi = "0.564189583547756286948079451560772585844" // 1/√π
)

func parse(text string) *big.Float {
	x, _ := newFloat().SetString(text)
	return x
}

// check fails unless a number has at least so many digits, and is right to within 1 in the last. An empty
// truth stands for a number that doesn't exist.
func check(t *testing.T, what, got, truth string, digits int) {
	t.Helper()
	if got == "" && digits == 0 {
		return
	}
	mantissa, power, _ := strings.Cut(got, "e")
	whole, decimals, _ := strings.Cut(strings.TrimPrefix(mantissa, "-"), ".")
	place, _ := strconv.Atoi(power)
	unit := parse("1e" + strconv.Itoa(place-len(decimals)))
	if got == "" || truth == "" || len(whole+decimals) < digits || newFloat().Abs(sub(parse(got), parse(truth))).Cmp(unit) > 0 {
		t.Errorf("the %s is %q; want at least %d digits of %q", what, got, digits, truth)
	}
}

func whole(n int64) *big.Rat { return big.NewRat(n, 1) }

func power(base, n int64) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(base), big.NewInt(n), nil))
}

func central(n int64) *big.Rat   { return new(big.Rat).SetInt(new(big.Int).Binomial(2*n, n)) }
func factorial(n int64) *big.Rat { return new(big.Rat).SetInt(new(big.Int).MulRange(1, n)) }

func plus(x, y *big.Rat) *big.Rat  { return new(big.Rat).Add(x, y) }
func times(x, y *big.Rat) *big.Rat { return new(big.Rat).Mul(x, y) }
func over(x, y *big.Rat) *big.Rat  { return new(big.Rat).Quo(x, y) }

// sum returns the partial sums of a series.
func sum(term func(k int64) *big.Rat) func(int64) *big.Rat {
	return func(n int64) *big.Rat {
		total := new(big.Rat)
		for k := range n + 1 {
			total.Add(total, term(k))
		}
		return total
	}
}

// rising returns Γ(n+x)/(Γ(x)·n!), which is about n^(x−1)/Γ(x).
func rising(x *big.Rat, n int64) *big.Rat {
	product := whole(1)
	for k := range n {
		product = times(product, over(plus(x, whole(k)), whole(k+1)))
	}
	return product
}

// turning returns 2^n·cos(n·θ), for an angle that is no fraction of a turn.
func turning(n int64) *big.Rat {
	a, b := whole(1), big.NewRat(1, 2)
	for range n {
		a, b = b, plus(b, times(a, whole(-4)))
	}
	return a
}

var harmonic = sum(func(k int64) *big.Rat { return big.NewRat(1, k+1) })

// Each case has the true base, exponent and amplitudes, as far as they exist, and the digits wanted of each.
var cases = map[string]struct {
	term   func(n int64) *big.Rat
	truth  string
	digits int
}{
	"central binomials":  {central, "4 -0.5 " + overRootPi, 15},
	"alternating":        {func(n int64) *big.Rat { return times(central(n), power(-1, n)) }, "4 -0.5 " + overRootPi + " -" + overRootPi, 15},
	"a limit":            {sum(func(k int64) *big.Rat { return over(whole(1), factorial(k)) }), "1 0 " + euler, 15},
	"a swinging limit":   {sum(func(k int64) *big.Rat { return big.NewRat(4-k%2*8, 2*k+1) }), "1 0 3.14159265358979323846", 15},
	"cube roots":         {func(n int64) *big.Rat { return plus(whole(7), rising(big.NewRat(2, 3), n)) }, "1 0 7", 15},
	"fifth roots":        {func(n int64) *big.Rat { return plus(whole(7), rising(big.NewRat(4, 5), n)) }, "1 0 7", 0},
	"a slow correction":  {func(n int64) *big.Rat { return plus(whole(1000), rising(big.NewRat(49, 50), n)) }, "1 0 1000", 0},
	"a slower class":     {func(n int64) *big.Rat { return []*big.Rat{power(4, n), central(n)}[n%2] }, "4 0 1 0", 15},
	"a hidden root":      {func(n int64) *big.Rat { return times(central(n), plus(power(10, 2*n+100), power(101, n))) }, "404 -0.5 " + overRootPi, 0},
	"too close":          {func(n int64) *big.Rat { return times(central(n), plus(power(1e9, n), power(1e9+1, n))) }, "4000000004 -0.5 " + overRootPi, 0},
	"a late regime":      {func(n int64) *big.Rat { return times(central(n), whole(n+1e9)) }, "4 0.5 " + overRootPi, 0},
	"huge":               {func(n int64) *big.Rat { return times(central(n), power(10, 400*n)) }, "4e400 -0.5 " + overRootPi, 15},
	"close poles":        {func(n int64) *big.Rat { return plus(power(1e12, n), power(1e12+1, n)) }, "1000000000001 0 1", 15},
	"a tiny residue":     {func(n int64) *big.Rat { return plus(power(10, 2*n+500), power(101, n)) }, "101 0 1", 15},
	"a pole of order 11": {func(n int64) *big.Rat { return over(power(n, 10), power(3, n)) }, "0.33333333333333333333 10 1", 15},
	"a period of 5":      {func(n int64) *big.Rat { return whole(n%5 - 1) }, "1 0 -1 0 1 2 3", 15},
	"a period of 14":     {func(n int64) *big.Rat { return times(whole(n%14+1), power(2, n)) }, "2", 15},
	"a turning pole":     {func(n int64) *big.Rat { return plus(turning(n), power(2, n+2)) }, "2", 15},
	"a fading turn":      {func(n int64) *big.Rat { return plus(turning(n), times(whole(n), power(2, n))) }, "2 1 1", 15},
	"a logarithm":        {harmonic, "1", 10},
	"a faint logarithm":  {func(n int64) *big.Rat { return plus(harmonic(n), whole(1e6)) }, "1", 10},
	"n!":                 {factorial, "", 0},
	"1/n!":               {func(n int64) *big.Rat { return over(whole(1), factorial(n)) }, "", 0},
	"e^(2√n)": {func(n int64) *big.Rat {
		return sum(func(k int64) *big.Rat { return over(new(big.Rat).SetInt(new(big.Int).Binomial(n, k)), factorial(k)) })(n)
	}, "1", 0},
	"no recurrence": {func(n int64) *big.Rat { return over(power(n, n), factorial(n)) }, euler + " -0.5 0.39894228040143267794", 12},
}

func checkGrowth(t *testing.T, g Growth, truth string, digits int) {
	t.Helper()
	fields := strings.Fields(truth)
	for i, got := range []string{g.Base, g.Exponent} {
		if what := []string{"base", "exponent"}[i]; i < len(fields) {
			check(t, what, got, fields[i], digits)
		} else {
			check(t, what, got, "", 0)
		}
	}
	amplitudes := fields[min(len(fields), 2):]
	if len(g.Amplitudes) != len(amplitudes) && (g.Amplitudes != nil || digits > 0) {
		t.Fatalf("the amplitudes are %v, want %v", g.Amplitudes, amplitudes)
	}
	for j, got := range g.Amplitudes {
		check(t, "amplitude", got, amplitudes[j], digits)
	}
}

func TestEveryDigitIsRight(t *testing.T) {
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && test.digits < 15 {
				t.Skip("an unsettled growth goes on to many terms")
			}
			job, s := work.New(t.Context()), relation.Sequence{First: 3}
			for n := range int64(70) {
				s.Terms = append(s.Terms, test.term(n+3))
			}
			r, _, _ := relation.Recurrence(job, s)
			g, err := Estimate(job, s, r)
			if err != nil || (r == nil) != (name == "no recurrence") {
				t.Fatalf("the recurrence is %v, and the error %v", r, err)
			}
			checkGrowth(t, g, test.truth, test.digits)
		})
	}
}

func TestTheTermsAloneGiveNoWrongDigit(t *testing.T) {
	rng, job, amplitudes := rand.New(rand.NewPCG(1, 2)), work.New(t.Context()), 0
	for range 40 {
		// The coefficients of (1 − 9x)^(−1/2), and of another power of a linear factor with a smaller root.
		root, x, weight := rng.Int64N(15)-7, big.NewRat(rng.Int64N(11)+1, 6), whole(rng.Int64N(7)-3)
		var s relation.Sequence
		for n := range 30 + rng.Int64N(120) {
			s.Terms = append(s.Terms, plus(over(times(central(n), power(9, n)), power(4, n)), times(times(rising(x, n), power(root, n)), weight)))
		}
		g, err := Estimate(job, s, nil)
		if err != nil {
			t.Fatal(err)
		}
		checkGrowth(t, g, "9 -0.5 "+overRootPi, 0)
		amplitudes += len(g.Amplitudes)
	}
	if amplitudes < 20 {
		t.Errorf("only %d of the sequences gave an amplitude", amplitudes)
	}
}

func TestRandomTermsHaveNoExponent(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for count := 1; count < 200; count += 7 {
		var s relation.Sequence
		for n := range int64(count) {
			s.Terms = append(s.Terms, times(power(3, n), whole(rng.Int64N(1000)+1000)))
		}
		g, err := Estimate(work.New(t.Context()), s, nil)
		if checkGrowth(t, g, "3", 0); err != nil {
			t.Fatal(err)
		}
	}
}

// Here the recurrence has a solution that grows as 9^n, so rounding errors gain 3 bits on each term.
func TestRoundingErrorsDoNotTakeOver(t *testing.T) {
	job, both, slow := work.New(t.Context()), relation.Sequence{}, relation.Sequence{}
	for n := range int64(60) {
		slow.Terms = append(slow.Terms, over(central(n), power(4, n)))
		both.Terms = append(both.Terms, plus(slow.Terms[n], over(power(9, n), whole(n+1))))
	}
	r, _, _ := relation.Recurrence(job, both)
	g, err := Estimate(job, slow, r)
	if checkGrowth(t, g, "1 -0.5 "+overRootPi, 15); err != nil || r == nil {
		t.Fatal(r, err)
	}
}

func TestLogUndoesExp(t *testing.T) {
	check(t, "value of e", exp(fromInt(1)).Text('f', 38), euler, 38)
	for _, text := range []string{"0", "1e-40", "-0.3", "17.25", "-123456.789"} {
		if gap := sub(log(exp(parse(text))), parse(text)); gap.Sign() != 0 && gap.MantExp(nil) > 50-precision {
			t.Errorf("the logarithm of e^%s is out by %v", text, gap)
		}
	}
}

func TestDecimalShowsOnlyTrustedDigits(t *testing.T) {
	var got []string
	for _, test := range []struct {
		value, scale string
		err          float64
	}{
		{"0.99999999999999999999", "1", 1e-20}, {"-1234.5678", "1000", 1e-5}, {"1234.5678", "1000", 0.03},
		{"1e-30", "1", 1e-20}, {"-0.0001", "1", 0.002}, {"1.25e-7", "1e-7", 1e-3}, {"0.000125", "1e-4", 1e-3},
	} {
		got = append(got, decimal(parse(test.value), parse(test.scale), test.err))
	}
	want := []string{"1.00000000000000", "-1234.6", "1.2e+03", "0.00000000000000", "0.00", "1.25e-07", "0.000125"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
