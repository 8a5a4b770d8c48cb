package relation

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

func tabulate(count int, term func(n int64) *big.Int) (s Sequence) {
	for n := range int64(count) {
		s.Terms = append(s.Terms, new(big.Rat).SetInt(term(n)))
	}
	return s
}

func binomial(n, k int64) *big.Int { return new(big.Int).Binomial(n, k) }

func central(n int64) *big.Int { return binomial(2*n, n) }

func product(x *big.Int, y int64) *big.Int { return new(big.Int).Mul(x, big.NewInt(y)) }

// hasRecurrence reports, by Gaussian elimination, whether the equations for one order and degree have a solution.
func hasRecurrence(terms []uint64, order, degree int, p uint64) bool {
	var columns [][]uint64
	for i := range order + 1 {
		for j := range degree + 1 {
			column := make([]uint64, len(terms)-order)
			for k := range column {
				column[k] = modular.Mul(terms[order+k-i], modular.Pow(uint64(order+k), uint64(j), p), p)
			}
			for _, earlier := range columns {
				lead := len(trimZeros(earlier)) - 1
				factor := modular.Mul(column[lead], modular.Inverse(earlier[lead], p), p)
				modular.AddTimes(column, earlier, modular.Sub(0, factor, p), p)
			}
			if len(trimZeros(column)) == 0 {
				return true
			}
			columns = append(columns, column)
		}
	}
	return false
}

// A sum of two solutions has a recurrence of low order and high degree, and others of higher order and lower
// degree. So which is the least depends on how many terms there are.
func TestTheLeastRecurrenceIsThatOfElimination(t *testing.T) {
	const p = 1e9 + 7
	rng, job, orders := rand.New(rand.NewPCG(7, 7)), work.New(t.Context()), map[int]int{}
	for trial := range trials(100) {
		count, sum := 40+rng.IntN(50), 0
		s := tabulate(count, func(int64) *big.Int { return new(big.Int) })
		for range 2 {
			order := rng.IntN(3) + 1
			part := reduced(continued(randomRelation(rng, order, 1), 0, randomTerms(rng, order), count), p)
			for n, term := range part.Terms {
				s.Terms[n].Add(s.Terms[n], term)
			}
			sum += order
		}
		s = reduced(s, p)
		terms, _ := s.residues(job, p)
		var want, got [2]int
		for order := count / 2; order > 0; order-- {
			for degree := (count-8)/(order+1) - 2; degree >= 0 && hasRecurrence(terms, order, degree, p); degree-- {
				want = [2]int{order, degree}
			}
		}
		r, _, err := Recurrence(job, s)
		if r != nil {
			got = [2]int{r.Order(), r.Degree()}
		}
		if orders[min(max(got[0]-sum, -1), 1)]++; got != want || err != nil {
			t.Errorf("trial %d: got the order and degree %v, %v; want %v", trial, got, err, want)
		}
	}
	if len(orders) < 3 && !testing.Short() {
		t.Errorf("not every one of no recurrence, the least order and a higher one came up: %v", orders)
	}
}

func TestRecurrencesOfAwkwardSequences(t *testing.T) {
	root := func(n int64) int64 { return int64(math.Sqrt(float64(n))) }
	for name, test := range map[string]struct {
		term  func(n int64) *big.Int
		order int // or 0 for none
		from  int
	}{
		"a zero in the middle":    {func(n int64) *big.Int { return product(central(n), n-50) }, 1, 1},
		"zeros at the end":        {func(n int64) *big.Int { return binomial(30, n) }, 1, 1},
		"too few that aren't 0":   {func(n int64) *big.Int { return binomial(8, n) }, 0, 0},
		"many zeros at the start": {func(n int64) *big.Int { return product(central(max(n-70, 0)), n/70) }, 1, 1},
		"a long period":           {func(n int64) *big.Int { return big.NewInt(n % 30 / 29) }, 0, 0},
		"runs of equal terms":     {func(n int64) *big.Int { return big.NewInt(n%30/29 + 1) }, 30, 30},
		"a rule with a period":    {func(n int64) *big.Int { return new(big.Int).MulRange(1, n/5) }, 5, 5},
		"steps at the squares":    {func(n int64) *big.Int { return big.NewInt(root(n)) }, 0, 0},
		"a jump in the middle":    {func(n int64) *big.Int { return product(central(n), n/60+1) }, 0, 0},
		"paths round a point": {func(n int64) *big.Int {
			return new(big.Int).Sub(central(n), product(central(max(n-30, 0)), min(n/30, 1)*central(30).Int64()))
		}, 1, 1},
	} {
		got, _, err := Recurrence(work.New(t.Context()), tabulate(100, test.term))
		order, from := 0, 0
		if got != nil {
			order, from = got.Order(), got.From
		}
		if err != nil || order != test.order || from != test.from {
			t.Errorf("%s: got %v, %v; want the order %d from %d", name, got, err, test.order, test.from)
		}
	}
}

// Each residue class of n gives its own kind of equation, so one kind may have too few while others have many to spare.
func TestARecurrenceForTermsWithALongPeriodHoldsOnLaterTerms(t *testing.T) {
	job, found := work.New(t.Context()), 0
	for _, period := range []int64{13, 17, 23} {
		for name, term := range map[string]func(n int64) *big.Int{
			"squares": func(n int64) *big.Int { return big.NewInt(n*n*min((n+period-1)%period, 1) + n) },
			"lcm":     func(n int64) *big.Int { return big.NewInt(n * period / int64(modular.GCD(int(n), int(period)))) },
			"cubes":   func(n int64) *big.Int { return big.NewInt(n * n * n / int64(modular.GCD(int(n), int(period)))) },
		} {
			for count := 50; count <= 130; count += 10 {
				r, _, err := Recurrence(job, tabulate(count, term))
				holds := r == nil || r.Degree() == 0
				if !holds {
					found++
					holds, err = recurrenceHolds(job, tabulate(count+100, term), r, nil)
				}
				if !holds || err != nil {
					t.Errorf("%d %s with the period %d: a recurrence fails later, or %v", count, name, period, err)
				}
			}
		}
	}
	if found < 10 {
		t.Errorf("only %d recurrences were found", found)
	}
}

// Modulo p, the ratios of neighbouring Delannoy numbers repeat, so a recurrence of order 1 nearly fits.
func TestMoreTermsThanTheModulus(t *testing.T) {
	const p = 1009
	var s Sequence
	for before, term, n := big.NewInt(0), big.NewInt(1), int64(1); n < 2500; n++ {
		s.Terms = append(s.Terms, new(big.Rat).SetInt(term))
		next := product(term, 6*n-3)
		before, term = term, next.Sub(next, product(before, n-1)).Quo(next, big.NewInt(n))
	}
	job := work.New(t.Context())
	if got, _, err := Recurrence(job, reduced(s, p)); got == nil || got.Order() != 2 || got.Degree() != 1 {
		t.Errorf("got %.60v, %v", got, err)
	}
	// Constant coefficients nearly fit the Catalan numbers, whose own p₀ is 0 at each multiple of p, less 1.
	catalan := big.NewInt(1)
	s = tabulate(2100, func(n int64) *big.Int {
		term := catalan
		catalan = new(big.Int).Quo(product(term, 4*n+2), big.NewInt(n+2))
		return term
	})
	if got, _, err := Recurrence(job, reduced(s, p)); got == nil || got.Order() != 1 || got.Degree() != 1 {
		t.Errorf("got %.60v, %v", got, err)
	}
}

func TestTermsMadeFromThePrimesDoNotMislead(t *testing.T) {
	job := work.New(t.Context())
	primes, _ := modular.Primes(job, 6)
	multiple := big.NewInt(1)
	for _, p := range primes {
		multiple.Mul(multiple, new(big.Int).SetUint64(p))
		for _, n := range []int{15, 30, 39} {
			s := tabulate(40, central)
			s.Terms[n].Add(s.Terms[n], new(big.Rat).SetInt(multiple))
			recurrence, _, err := Recurrence(job, s)
			equation, equationErr := Equation(job, s)
			if recurrence != nil || equation != nil || err != nil || equationErr != nil {
				t.Errorf("term %d, primes to %d: got %v, %v, %v, %v", n, p, recurrence, equation, err, equationErr)
			}
		}
		for _, scale := range []*big.Rat{new(big.Rat).SetInt(multiple), new(big.Rat).SetFrac(big.NewInt(1), multiple)} {
			s := tabulate(40, central)
			for _, term := range s.Terms {
				term.Mul(term, scale)
			}
			if got, _, err := Recurrence(job, s); got == nil || got.Order() != 1 || got.Degree() != 1 {
				t.Errorf("times %v: got %v, %v", scale, got, err)
			}
		}
	}
}

func TestManyTermsAreRefusedUnlessTheSearchEndsEarly(t *testing.T) {
	job := work.New(t.Context())
	job.MaxSeconds = 0.5
	harmonic := Sequence{First: 1}
	for n := range int64(4000) {
		harmonic.Terms = append(harmonic.Terms, big.NewRat(1, n+1))
	}
	if got, _, err := Recurrence(job, harmonic); got == nil || got.Spare != 4000-4 {
		t.Errorf("got %v, %v", got, err)
	}
	for _, kept := range []int{0, 1000} {
		random := randomTerms(rand.New(rand.NewPCG(8, 8)), 3000)
		s := Sequence{First: 1, Terms: append(harmonic.Terms[:kept:kept], random...)}
		_, _, err := Recurrence(job, s)
		if over, ok := errors.AsType[*fault.ResourceError](err); !ok || over.Resource != fault.Time {
			t.Errorf("with %d good terms, got %v; want the time limit", kept, err)
		}
	}
}
