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
	isRight := got != "" && truth != "" && newFloat().Abs(sub(parse(got), parse(truth))).Cmp(unit) <= 0
	if !isRight || len(whole+decimals) < digits {
		t.Errorf("the %s is %q; want at least %d digits of %q", what, got, digits, truth)
	}
}

// Each case has the true base, exponent and amplitudes, as far as they exist, and the digits wanted of each.
var cases = []struct {
	name   string
	term   term
	truth  string
	digits int
}{
	{"central binomials", central, "4 -0.5 " + overRootPi, 15},
	{"alternating", central.times(periodic(1, -1)), "4 -0.5 " + overRootPi + " -" + overRootPi, 15},
	{"huge", central.times(powers("1e400")), "4e400 -0.5 " + overRootPi, 15},
	{"a limit", one.over(factorial).sums(), "1 0 " + euler, 15},
	{"a swinging limit", periodic(4, -4).over(linear(2, 1)).sums(), "1 0 3.14159265358979323846", 15},
	{"cube roots", rising(2, 3).plus(one), "1 0 1", 15},
	{"fifth roots", rising(4, 5).plus(one), "1 0 1", 0},
	{"a slow correction", rising(49, 50).plus(constant("1000")), "1 0 1000", 0},
	{"a slower class", periodic(1, 0).times(powers("4")).plus(periodic(0, 1).times(central)), "4 0 1 0", 15},
	{"a hidden root", powers("100").times(constant("1e100")).plus(powers("101")).over(linear(1, 1)), "101 -1 1", 0},
	{"roots too close", powers("1000000000").plus(powers("1000000001")).over(linear(1, 1)), "1000000001 -1 1", 0},
	{"a late regime", central.times(linear(1, 1e9)), "4 0.5 " + overRootPi, 0},
	{"close poles", powers("1000000000000").plus(powers("1000000000001")), "1000000000001 0 1", 15},
	{"a tiny residue", powers("100").times(constant("1e500")).plus(powers("101")), "101 0 1", 15},
	{"a pole of order 11", nToThe10.over(powers("3")), "0.33333333333333333333 10 1", 15},
	{"a period of 5", periodic(-1, 0, 1, 2, 3), "1 0 -1 0 1 2 3", 15},
	{"a period of 14", periodic(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14).times(powers("2")), "2", 15},
	{"a spike at every 16th", spike(16).plus(one), "1", 15},
	{"a hole at every 13th", spike(13).times(constant("-1")).plus(constant("2")).times(powers("2")), "2", 15},
	{"a long constant", linear(1, 0).plus(constant("1e45")), "1 1 1", 15},
	{"a turning pole", powers("2").times(constant("4")).plus(turning), "2", 15},
	{"a fading turn", powers("2").times(linear(1, 0)).plus(turning), "2 1 1", 15},
	{"a logarithm", harmonic, "1", 10},
	{"a faint logarithm", harmonic.plus(constant("1e6")), "1", 10},
	{"n!", factorial, "", 0},
	{"1/n!", one.over(factorial), "", 0},
	{"e^(2√n)", laguerre, "1", 0},
	{"no recurrence", nToTheN.over(factorial), euler + " -0.5 0.39894228040143267794", 12},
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
	for _, test := range cases {
		t.Run(test.name, func(t *testing.T) {
			if testing.Short() && test.digits < 15 {
				t.Skip("an unsettled growth goes on to many terms")
			}
			job, s := work.New(t.Context()), test.term.sequence(3, 70)
			r, _, _ := relation.Recurrence(job, s)
			g, err := Estimate(job, s, r)
			if err != nil || (r == nil) != (test.name == "no recurrence") {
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
		other := rising(rng.Int64N(11)+1, 6).times(powers(strconv.Itoa(rng.IntN(15) - 7)))
		other = other.times(periodic(rng.Int64N(7) - 3))
		s := rising(1, 2).times(powers("9")).plus(other).sequence(0, 30+rng.Int64N(120))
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

func TestRareSpikesLeaveNoAmplitude(t *testing.T) {
	for period := int64(13); period < 40; period += 2 {
		for _, f := range []term{spike(period).plus(one), spike(period).plus(one).times(central)} {
			g, err := Estimate(work.New(t.Context()), f.sequence(period%5, 5*period), nil)
			if g.Amplitudes != nil || err != nil {
				t.Errorf("with the period %d, got %v, %v", period, g, err)
			}
		}
	}
}

func TestRandomTermsHaveNoExponent(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	noisy := powers("3").times(func(int64) *big.Rat { return big.NewRat(rng.Int64N(1000)+1000, 1) })
	for count := int64(1); count < 200; count += 7 {
		s := noisy.sequence(0, count)
		g, err := Estimate(work.New(t.Context()), s, nil)
		if checkGrowth(t, g, "3", 0); err != nil {
			t.Fatal(err)
		}
	}
}

// Here the recurrence has a solution that grows as 9^n, so rounding errors gain 3 bits on each term.
func TestRoundingErrorsDoNotTakeOver(t *testing.T) {
	job, slow := work.New(t.Context()), rising(1, 2)
	r, _, _ := relation.Recurrence(job, powers("9").over(linear(1, 1)).plus(slow).sequence(0, 60))
	g, err := Estimate(job, slow.sequence(0, 60), r)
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
