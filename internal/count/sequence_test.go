package count

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// drawTerms draws specs that differ from a case in their ends, and in the range of their statistic.
func drawTerms(t *rapid.T, c oracle.Case) (terms []problem.Spec) {
	for range rapid.IntRange(3, 6).Draw(t, "terms") {
		term, more := c.Spec, rapid.IntRange(-3, 2).Draw(t, "more steps")
		if c.MaxLength != nil {
			term.MaxLength = new(max(*c.MaxLength+more, *c.Length))
		} else if c.Length != nil {
			term.Length = new(max(*c.Length+more, 0))
		}
		if c.MaxStat != nil {
			term.MaxStat = new(*c.MaxStat + rapid.IntRange(0, 2).Draw(t, "more statistic"))
		}
		for i := 0; i < max(more, -more) && c.Dims != nil && c.MaxLength == nil && !c.Shortest && len(c.Vectors()) > 0; i++ {
			if step := rapid.SampledFrom(c.Vectors()).Draw(t, "step"); more > 0 {
				term.Dims = oracle.Add(term.Dims, step)
			} else {
				term.Dims = vec.Difference(term.Dims, step)
			}
		}
		terms = append(terms, term)
	}
	return terms
}

// spareEnds adds random obstacles that spare each term's own start and target.
func spareEnds(terms []problem.Spec, probability float64, seed int64) {
	for i, term := range terms {
		if term.From != nil && term.Dims != nil {
			terms[i].Blocked = obstacles.Union(term.Blocked, obstacles.Random(probability, seed, term.From, oracle.Add(term.From, term.Dims)))
		}
	}
}

// compareWithSeparateCounts requires a sequence to give each term what Count does, errors included.
// It returns the number of terms before any error.
func compareWithSeparateCounts(t rapid.TB, terms []problem.Spec, o Options) int {
	o.Decimal = true
	var got []string
	err := Sequence(context.Background(), slices.Values(terms), &o, func(r *Result) bool {
		if o.Verify && (r.VerifiedBy == "" || strings.Contains(r.VerifiedBy, r.Method) && o.Measure == "") {
			t.Fatalf("term %d is by %s, and checked by %q", len(got), r.Method, r.VerifiedBy)
		}
		got = append(got, string(r.Decimal))
		return true
	})
	o.Method, o.Verify = Auto, false
	for i := range terms {
		var want Result
		wantErr := new(Counter).Count(context.Background(), &terms[i], &o, &want)
		if i == len(got) && err != nil && wantErr != nil && !errors.Is(err, ErrMismatch) {
			break
		}
		if i == len(got) || wantErr != nil || got[i] != string(want.Decimal) {
			t.Fatalf("got %v, %v; term %d, to %v, should be %s, %v", got, err, i, terms[i].Dims, want.Decimal, wantErr)
		}
	}
	return len(got)
}

var (
	plainCases = rapid.OneOf(oracle.Boxes(12, oracle.Any), oracle.Boxes(400, oracle.Any|oracle.Via), oracle.Walks(12, oracle.Any))
	ruledCases = rapid.Map(oracle.WithRules, func(r oracle.Ruled) oracle.Case { return r.Case })
)

func alwaysShareChecks(t interface{ Cleanup(func()) }) {
	oracle.Set(t, &worthSharing, func(float64, float64) bool { return true })
}

func TestTermsThatSpareTheirOwnTargetsAgreeWithSeparateCounts(t *testing.T) {
	alwaysShareChecks(t)
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(plainCases, plainCases, ruledCases).Filter(func(c oracle.Case) bool { return !c.Shortest }).Draw(t, "case")
		methods := []string{Auto, Walk}
		if c.Steps == nil && len(c.Vectors()) > 0 && rapid.Bool().Draw(t, "listed steps") {
			c.Steps = c.Vectors()
		} else if c.Steps == nil {
			methods = append(methods, Sweep)
		}
		terms := drawTerms(t, c)
		spareEnds(terms, rapid.SampledFrom([]float64{0.3, 0.15, 1}).Draw(t, "probability"), rapid.Int64().Draw(t, "seed"))
		method := rapid.SampledFrom(methods).Draw(t, "method")
		compareWithSeparateCounts(t, terms, Options{Method: method, Modulus: oracle.Moduli.Draw(t, "modulus"), Verify: rapid.Bool().Draw(t, "verify")})
	})
}

func squares(last int, blocked obstacles.Set) (terms []problem.Spec) {
	for n := 1; n <= last; n++ {
		terms = append(terms, problem.Spec{From: []int{0, 0}, Dims: []int{n, n}, Blocked: blocked})
	}
	return terms
}

// A spared target's count is the sum of those before it, unless a rule looks at the last step.
func TestSparedTargetsOfLargerBoards(t *testing.T) {
	for _, forbid := range [][]string{nil, {"RR$"}} {
		for _, modulus := range []uint64{0, 7} {
			terms := squares(25, nil)
			for i := range terms {
				terms[i].Forbid = forbid
			}
			spareEnds(terms, 0.15, 1)
			if !slices.ContainsFunc(terms, func(term problem.Spec) bool { return obstacles.Random(0.15, 1).Contains(term.Dims) }) {
				t.Fatal("no target needs sparing")
			}
			compareWithSeparateCounts(t, terms, Options{Method: Walk, Modulus: modulus})
		}
	}
}

func TestTermsThatSpareTheirOwnTargetsShareAPass(t *testing.T) {
	const side = 100
	var asked atomic.Int64
	terms := squares(side, obstacles.Func(func([]int) bool { return asked.Add(1) < 0 }))
	spareEnds(terms, 0.2, 5)
	if err := Sequence(t.Context(), slices.Values(terms), &Options{Method: Sweep}, func(*Result) bool { return true }); err != nil {
		t.Fatal(err)
	}
	if box := int64((side + 1) * (side + 1)); asked.Load() < box/2 || asked.Load() > 2*box {
		t.Errorf("the set was asked about %d points, and the box has %d", asked.Load(), box)
	}
}

func TestSharedChecksPassRightTerms(t *testing.T) {
	alwaysShareChecks(t)
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(plainCases, oracle.Boxes(400, 0), ruledCases).Draw(t, "case")
		methods := []string{Auto, Walk}
		if c.Steps == nil && c.Blocked == nil {
			methods = append(methods, Formula)
		}
		method := rapid.SampledFrom(methods).Draw(t, "method")
		compareWithSeparateCounts(t, drawTerms(t, c), Options{Method: method, Modulus: oracle.Moduli.Draw(t, "modulus"), Verify: true})
	})
}

func TestSharedChecksPassRightTermsOfEveryMeasure(t *testing.T) {
	alwaysShareChecks(t)
	for _, modulus := range []uint64{0, 1e9 + 7} {
		for _, measure := range []string{"", Sum, Mean, Share} {
			for _, change := range []func(s *problem.Spec, n int){
				func(s *problem.Spec, n int) { s.Dims, s.Weights = []int{n, -n}, []string{"R: 1/2+x"} },
				func(s *problem.Spec, n int) { s.Dims, s.MinStat, s.MaxStat = []int{4, 3}, new(n+4), new(n+4) },
				func(s *problem.Spec, n int) { s.Dims, s.MinStat = []int{n, 4}, new(n-2) },
				func(s *problem.Spec, n int) {
					s.FreeEnd, s.Length, s.MaxLength, s.MaxStat = true, new(1), new(6-n), new(2)
				},
			} {
				terms := squares(5, obstacles.Points([]int{2, 1}))
				for i := range terms {
					terms[i].Dims, terms[i].Stats = nil, []string{"R: y", "^: 1/2", "$: -3/2"}
					if change(&terms[i], i+1); !terms[i].HasRange() && (measure == "" || measure == Share) {
						terms[i].Stats = nil
					}
				}
				options := Options{Method: Walk, Measure: measure, Modulus: modulus, Verify: true}
				if measure == Share {
					options.Among = map[uint64]string{0: AmongAll, 1e9 + 7: AmongUnblocked}[modulus]
				}
				if counted := compareWithSeparateCounts(t, terms, options); counted < 2 {
					t.Errorf("%q of %+v: only %d terms", measure, terms[0], counted)
				}
			}
		}
	}
}

// Every term is wrong, but only a check that shares no kernel with it can tell.
func TestASharedCheckCatchesAFaultInTheMultinomials(t *testing.T) {
	alwaysShareChecks(t)
	for _, test := range []struct{ method, sharer string }{{Formula, Sparse}, {Sparse, Formula}} {
		t.Run(test.method, func(t *testing.T) {
			terms, options := squares(40, nil), Options{Method: test.method, Verify: true}
			err := Sequence(t.Context(), slices.Values(terms), &options, func(r *Result) bool {
				if r.VerifiedBy != Sweep {
					t.Errorf("without the fault, a term is checked by %q", r.VerifiedBy)
				}
				return true
			})
			if err != nil {
				t.Fatal(err)
			}
			spoil(t, test.method, test.sharer)
			for _, options.Modulus = range []uint64{0, 1e9 + 7} {
				if err := Sequence(t.Context(), slices.Values(terms), &options, func(*Result) bool { return false }); !errors.Is(err, ErrMismatch) {
					t.Errorf("got %v", err)
				}
			}
		})
	}
}

// The set blocks a point only the first time that it is asked about it, which is by the pass that counts.
func TestASharedCheckCatchesTheFirstWrongTermOfAPass(t *testing.T) {
	alwaysShareChecks(t)
	const liar = 30
	for _, method := range []string{Sweep, Walk} {
		var asked atomic.Int64
		blocked := obstacles.Func(func(p []int) bool { return p[0] == liar && p[1] == liar-1 && asked.Add(1) == 1 })
		verified := 0
		err := Sequence(t.Context(), slices.Values(squares(40, blocked)), &Options{Method: method, Verify: true}, func(*Result) bool {
			verified++
			return true
		})
		if verified != liar-1 || !errors.Is(err, ErrMismatch) || asked.Load() != 2 {
			t.Errorf("%s: %d terms after %d questions, and %v", method, verified, asked.Load(), err)
		}
	}
}

func TestALongSequenceSharesItsCheck(t *testing.T) {
	e, err := ExplainSequence(t.Context(), slices.Values(squares(1000, obstacles.Random(0.01, 1))), &Options{Method: Auto, Verify: true})
	if err != nil || !strings.Contains(e.Text, "1000, by a plain DP, in shared passes") {
		t.Errorf("got %v\n%s", err, e.Text)
	}
}

// sharedTerms counts the terms of a sequence that a shared pass gives, and holds some to their own counts.
func sharedTerms(t *testing.T, terms []problem.Spec, o Options) (shared int) {
	next := 0
	err := Sequence(t.Context(), slices.Values(terms), &o, func(r *Result) bool {
		if next%7 == 0 && r.Count.Cmp(must(solve(t, &terms[next], &o)).Count) != 0 {
			t.Errorf("term %d is %v", next, r.Count)
		}
		if next++; r.seconds == 0 { // only a term that is counted alone has an estimate of its own
			shared++
		}
		return true
	})
	if err != nil || next != len(terms) {
		t.Fatalf("%d terms, %v", next, err)
	}
	return shared
}

func TestTermsWithOneGraphShareAPassHoweverTheyAreSpelled(t *testing.T) {
	oracle.SkipIfShort(t)
	terms := squares(90, nil)
	for i := range terms {
		terms[i].Forbid = []string{[]string{"RRR", "R{3}", "(R)RR"}[i%3]}
		terms[i].Blocked = obstacles.Union(obstacles.Points([]int{1, 1}), obstacles.Outside([]int{0, 0}, []int{100 + i, 100 + i}))
	}
	if got := sharedTerms(t, terms, Options{Method: Auto}); got != len(terms) {
		t.Errorf("got %v", got)
	}
	terms[63].Forbid = []string{"RRRR"}
	if got := sharedTerms(t, terms, Options{Method: Auto, Verify: true}); got == len(terms) {
		t.Errorf("with one other graph, got %v", got)
	}
}

// All the terms that the sample looks at are 0, and cost nothing.
func TestTermsThatAreZeroCannotHideTheCostOfTheOthers(t *testing.T) {
	const last, live = 400, 3
	var terms []problem.Spec
	blocked := oracle.Where(fmt.Sprintf("x!=y or x%%20=%d or x=0", live))
	for n := 1; n <= last; n++ {
		terms = append(terms, problem.Spec{Dims: []int{n, n}, Blocked: blocked, Forbid: []string{"RDRDRD"}})
	}
	next, stop := iter.Pull(slices.Values(terms))
	defer stop()
	q, alone := newSequence(t.Context(), next, &Options{Method: Auto}), 0.0
	for range terms {
		result, _, err := q.next(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		alone += result.seconds
	}
	if alone == 0 || alone > 3*q.countingSeconds {
		t.Errorf("terms were counted alone for %v s, by estimate, and in passes for %v s", alone, q.countingSeconds)
	}
}

// If a term's shared check turns out to share a kernel with its pass, the term is read from the pass again.
func TestATermMayBeReadTwice(t *testing.T) {
	for _, name := range []string{Sweep, Walk} {
		next, stop := iter.Pull(slices.Values(squares(9, nil)))
		q := newSequence(t.Context(), next, &Options{Method: name})
		g := q.terms.pop()
		q.decide(oracle.Job(1), g)
		g.drop()
		first, second := must(g.counting.pass.take(g)), must(g.counting.pass.take(g))
		if stop(); first.Sum().Int64() != 6 || second.Sum().Int64() != 6 {
			t.Errorf("%s gives %v and then %v", name, first.Sum(), second.Sum())
		}
	}
}

func TestATriangleWithNInARuleIsCompiledOnlyOnceInEachRow(t *testing.T) {
	const rows = 30
	var terms []problem.Spec
	for n := range rows {
		terms = append(terms, squares(n+1, obstacles.Outside([]int{0, 0}, []int{100 + n, 100 + n}))...)
	}
	next, stop := iter.Pull(slices.Values(terms))
	defer stop()
	q, respelled := newSequence(t.Context(), next, &Options{Method: Auto}), 0
	for g := q.terms.read(); g != nil; g = q.terms.read() {
		if g.last.isRespelled() {
			respelled++
		}
	}
	if respelled > rows {
		t.Errorf("%d terms must be compiled", respelled)
	}
}
