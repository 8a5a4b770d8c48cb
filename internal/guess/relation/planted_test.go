package relation

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/poly"
)

func trials(n int) int {
	if testing.Short() {
		return n / 5
	}
	return n
}

// randomRelation draws coefficients too large for a common factor or a smaller relation to be likely.
func randomRelation(rng *rand.Rand, order, degree int) *Relation {
	r := new(Relation)
	for range order + 1 {
		p := poly.Zeros(degree + 1)
		for _, c := range p {
			c.SetInt64((rng.Int64N(1<<20) + 1) * (2*rng.Int64N(2) - 1))
		}
		r.Polynomials = append(r.Polynomials, p)
	}
	return r
}

func randomTerms(rng *rand.Rand, count int) (terms []*big.Rat) {
	for range count {
		terms = append(terms, big.NewRat(rng.Int64N(1<<30)+1, 1))
	}
	return terms
}

// continued follows a recurrence from some terms, in plain fractions, until there are count.
func continued(r *Relation, first int, terms []*big.Rat, count int) Sequence {
	for len(terms) < count {
		values, sum := r.At(first+len(terms)), new(big.Rat)
		for i, value := range values[1:] {
			sum.Sub(sum, new(big.Rat).Mul(new(big.Rat).SetInt(value), terms[len(terms)-1-i]))
		}
		terms = append(terms, sum.Quo(sum, new(big.Rat).SetInt(values[0])))
	}
	return Sequence{First: first, Terms: terms}
}

// plantSeries changes an equation so that it has a whole series that starts with a given term, and returns
// that series. With A = start + y, the equation becomes y = x·(…) + y²·(…), which gives one term after another.
func plantSeries(r *Relation, start int64, count int) Sequence {
	value, derivative := new(big.Int), new(big.Int)
	r.Polynomials[0][0].SetInt64(0)
	r.Polynomials[1][0].SetInt64(0)
	for _, q := range slices.Backward(r.Polynomials) {
		derivative.Mul(derivative, big.NewInt(start)).Add(derivative, value)
		value.Mul(value, big.NewInt(start)).Add(value, q[0])
	}
	r.Polynomials[1][0].Sub(big.NewInt(-1), derivative)
	r.Polynomials[0][0].Mul(r.Polynomials[1][0], big.NewInt(-start)).Sub(r.Polynomials[0][0], value)

	series, powers := poly.Zeros(count), make([]poly.Poly, len(r.Polynomials))
	for i := range powers {
		powers[i] = poly.Zeros(count)
	}
	series[0].SetInt64(start)
	powers[0][0].SetInt64(1)
	product := new(big.Int)
	fillPowers := func(n int) {
		for i, power := range powers[1:] {
			power[n].SetInt64(0)
			for k := range n + 1 {
				power[n].Add(power[n], product.Mul(powers[i][k], series[n-k]))
			}
		}
	}
	var s Sequence
	for n, term := range series {
		if fillPowers(n); n > 0 { // the derivative is −1, so the term is what is left without it
			for i, q := range r.Polynomials {
				for j, c := range q[:min(len(q), n+1)] {
					term.Add(term, product.Mul(c, powers[i][n-j]))
				}
			}
			fillPowers(n)
		}
		s.Terms = append(s.Terms, new(big.Rat).SetInt(term))
	}
	return s
}

// isMultiple reports whether two relations differ by a constant factor, modulo m unless that is 0.
func isMultiple(a, b *Relation, m uint64) bool {
	sameLength := func(p, q poly.Poly) bool { return len(p) == len(q) }
	if a == nil || !slices.EqualFunc(a.Polynomials, b.Polynomials, sameLength) {
		return false
	}
	x, y := slices.Concat(a.Polynomials...), slices.Concat(b.Polynomials...)
	for i := range x {
		cross := new(big.Int).Mul(x[i], y[len(y)-1])
		if cross.Sub(cross, new(big.Int).Mul(y[i], x[len(x)-1])); m != 0 {
			cross.Mod(cross, new(big.Int).SetUint64(m))
		}
		if cross.Sign() != 0 {
			return false
		}
	}
	return true
}

// reduced returns a sequence modulo a prime, or as it is for 0.
func reduced(s Sequence, p uint64) Sequence {
	if p == 0 {
		return s
	}
	other, m := Sequence{First: s.First, Modulus: p}, new(big.Int).SetUint64(p)
	for _, term := range s.Terms {
		residue := new(big.Int).ModInverse(term.Denom(), m)
		other.Terms = append(other.Terms, new(big.Rat).SetInt(residue.Mul(residue, term.Num()).Mod(residue, m)))
	}
	return other
}

// shape draws an order and a degree of which either may be the far larger.
func shape(rng *rand.Rand, largest int) (order, degree int) {
	order, degree = rng.IntN(largest)+1, rng.IntN(3)+1
	if rng.IntN(2) == 0 {
		return degree, order
	}
	return order, degree
}

var moduli = []uint64{0, 0, 1e9 + 7, 1<<63 - 25}

func TestPlantedRecurrencesNeedExactlyTheStatedTerms(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range trials(100) {
		job, modulus := work.New(t.Context()).WithThreads(trial%3+1), moduli[trial%len(moduli)]
		order, degree := shape(rng, 12)
		if trial%5 == 0 {
			degree = 0
		}
		planted, first, late := randomRelation(rng, order, degree), rng.IntN(60)-30, max(rng.IntN(21)-10, 0)
		s := continued(planted, first, randomTerms(rng, order+late), (order+1)*(degree+2)+8+late)
		s = reduced(s, modulus)
		got, _, err := Recurrence(job, s)
		if !isMultiple(got, planted, modulus) || got.From != first+order+late || got.Spare != LeastSpare {
			t.Fatalf("trial %d: got %v, %v; want %v from %d", trial, got, err, planted, first+order+late)
		}
		s.Terms = s.Terms[:len(s.Terms)-1]
		if got, _, err := Recurrence(job, s); got != nil || err != nil {
			t.Fatalf("trial %d: with a term too few, got %v, %v", trial, got, err)
		}
	}
}

func TestPlantedEquationsNeedExactlyTheStatedTerms(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for trial := range trials(80) {
		job, modulus := work.New(t.Context()).WithThreads(trial%3+1), moduli[trial%len(moduli)]
		order, degree := shape(rng, 12)
		planted := randomRelation(rng, order, degree)
		s := reduced(plantSeries(planted, rng.Int64N(3)-1, (order+1)*(degree+1)+9), modulus)
		got, err := Equation(job, s)
		if !isMultiple(got, planted, modulus) || got.Spare != LeastSpare {
			t.Fatalf("trial %d: got %v, %v; want %v", trial, got, err, planted)
		}
		s.Terms = s.Terms[:len(s.Terms)-1]
		if got, err := Equation(job, s); got != nil || err != nil {
			t.Fatalf("trial %d: with a term too few, got %v, %v", trial, got, err)
		}
	}
}

// If A − A(0) starts at x², then x is no power series in A, and powersOfX needs its stride.
func TestAnEquationOfHighDegreeForASeriesWithGaps(t *testing.T) {
	planted := randomRelation(rand.New(rand.NewPCG(3, 3)), 20, 1)
	dense, gapped := plantSeries(planted, 1, 56), Sequence{}
	for _, term := range dense.Terms {
		gapped.Terms = append(gapped.Terms, term, new(big.Rat))
	}
	for i, q := range planted.Polynomials {
		planted.Polynomials[i] = poly.Poly{q[0], new(big.Int), q[1]}
	}
	if got, err := Equation(work.New(t.Context()), gapped); !isMultiple(got, planted, 0) {
		t.Errorf("got %v, %v; want %v", got, err, planted)
	}
}

func TestNothingIsFoundInRandomSequences(t *testing.T) {
	rng, job := rand.New(rand.NewPCG(4, 4)), work.New(t.Context())
	for trial := range trials(400) {
		s := Sequence{First: rng.IntN(5), Modulus: []uint64{0, 1009}[trial%2]}
		largest, spacing, zeros := []int64{2, 10, 1008}[trial%3], max(rng.IntN(8)-3, 1), max(rng.IntN(60)-30, 0)
		for n := range rng.IntN(120) + 1 {
			s.Terms = append(s.Terms, new(big.Rat))
			if n >= zeros && n%spacing == 0 {
				s.Terms[n].SetInt64(rng.Int64N(largest + 1))
			}
		}
		recurrence, _, err := Recurrence(job, s)
		equation, equationErr := Equation(job, s)
		if recurrence != nil || equation != nil || err != nil || equationErr != nil {
			t.Fatalf("%v: got %v, %v, %v, %v", s, recurrence, equation, err, equationErr)
		}
	}
}

func TestACorruptTermIsNeverAbsorbed(t *testing.T) {
	rng, job := rand.New(rand.NewPCG(5, 5)), work.New(t.Context())
	const count = 80
	for _, order := range []int{1, 2, 5} {
		planted := randomRelation(rng, order, 2)
		s := continued(planted, 0, randomTerms(rng, order), count)
		for n, term := range s.Terms {
			s.Terms[n] = new(big.Rat).Add(term, big.NewRat(1, 1))
			got, suspect, err := Recurrence(job, s)
			switch {
			case err != nil:
				t.Fatal(err)
			case n < count/4: // this can't be told from a late start
				if !isMultiple(got, planted, 0) || got.From != n+order+1 {
					t.Errorf("order %d, term %d: got %v, want the recurrence after that term", order, n, got)
				}
			case got != nil || suspect == nil || *suspect != n:
				t.Errorf("order %d, term %d: got %v and the suspect %v", order, n, got, suspect)
			}
			s.Terms[n] = term
		}
	}
}

// A + x^n is algebraic too, but its equation has too high a degree for these terms unless n is small.
func TestACorruptTermLeavesNoEquation(t *testing.T) {
	s := plantSeries(randomRelation(rand.New(rand.NewPCG(6, 6)), 2, 2), 1, 60)
	for n := 8; n < len(s.Terms); n++ {
		corrupt := Sequence{Terms: slices.Clone(s.Terms)}
		corrupt.Terms[n] = new(big.Rat).Add(s.Terms[n], big.NewRat(1, 1))
		if got, err := Equation(work.New(t.Context()), corrupt); got != nil || err != nil {
			t.Errorf("term %d: got %v, %v", n, got, err)
		}
	}
}
