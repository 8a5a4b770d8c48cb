package guess_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/latticepath/latticepath/guess"
	"github.com/latticepath/latticepath/lattice"
)

func fractions(text string) (terms []*big.Rat) {
	for field := range strings.FieldsSeq(text) {
		term, _ := new(big.Rat).SetString(field)
		terms = append(terms, term)
	}
	return terms
}

func equal(x, y []*big.Rat) bool {
	return slices.EqualFunc(x, y, func(a, b *big.Rat) bool { return a.Cmp(b) == 0 })
}

func catalans(count int64) (terms []*big.Rat) {
	for n := range count {
		terms = append(terms, new(big.Rat).SetFrac(new(big.Int).Binomial(2*n, n), big.NewInt(n+1)))
	}
	return terms
}

// quadrantWalks counts the walks of each length that stay in the quadrant.
func quadrantWalks(t *testing.T, count int, steps [][]int) (terms []*big.Rat) {
	problems := func(yield func(lattice.Problem) bool) {
		for n := range count {
			if !yield(lattice.Problem{FreeEnd: true, Length: new(n), Steps: steps, Forbid: []string{"[min(*)<0]"}}) {
				return
			}
		}
	}
	for result, err := range lattice.Sequence(t.Context(), problems) {
		if err != nil {
			t.Fatal(err)
		}
		terms = append(terms, result.Rat())
	}
	return terms
}

// Which of these walks have a recurrence, and which an equation too, is proved (Bousquet-Mélou and Mishna,
// "Walks with small steps in the quarter plane", 2010; Mishna and Rechnitzer, "Two non-holonomic lattice walks
// in the quarter plane", 2009).
func TestQuadrantWalksAreClassified(t *testing.T) {
	for name, test := range map[string]struct {
		steps                      [][]int
		hasRecurrence, hasEquation bool
	}{
		"Kreweras":            {[][]int{{-1, 0}, {0, -1}, {1, 1}}, true, true},
		"simple":              {[][]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}, true, false},
		"singular, symmetric": {[][]int{{-1, 1}, {1, -1}, {1, 1}}, false, false},
		"singular":            {[][]int{{-1, 1}, {1, -1}, {0, 1}}, false, false},
	} {
		terms := quadrantWalks(t, 140, test.steps)
		got, err := guess.Find(t.Context(), terms[:120], guess.Options{})
		if err != nil || (got.Recurrence != nil) != test.hasRecurrence || (got.Equation != nil) != test.hasEquation {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
		var more []*big.Rat
		for term, err := range guess.Extend(t.Context(), terms[:120], 118, 139, guess.Options{}) {
			if more = append(more, term); errors.Is(err, guess.ErrNoRecurrence) == test.hasRecurrence {
				t.Errorf("%s: extending gives %v", name, err)
			}
		}
		if test.hasRecurrence && !equal(more, terms[118:]) {
			t.Errorf("%s: the next terms are not %v", name, more)
		}
	}
}

func TestTheOffsetMovesTheRecurrenceAndTheEquation(t *testing.T) {
	for offset, want := range map[int][2]string{
		1:    {"n*a(n) - 2*(2*n-3)*a(n-1) = 0", "A^2 - A + x = 0"},
		-2:   {"(n+3)*a(n) - 2*(2*n+3)*a(n-1) = 0", "x^5*A^2 - x^2*A + 1 = 0"},
		500:  {"(n-499)*a(n) - 2*(2*n-1001)*a(n-1) = 0", "A^2 - x^499*A + x^999 = 0"},
		1e18: {"(n-999999999999999999)*a(n) - 2*(2*n-2000000000000000001)*a(n-1) = 0", "not sought"},
	} {
		got, err := guess.Find(t.Context(), catalans(30), guess.Options{Offset: offset})
		if err != nil {
			t.Fatal(err)
		}
		if text := got.String(); !strings.Contains(text, "  "+want[0]) || !strings.Contains(text, "  "+want[1]) {
			t.Errorf("offset %d: got %v, want %v", offset, got, want)
		}
	}
}

func TestGrowthIsWrittenWithNoMoreThanItsDigits(t *testing.T) {
	for want, g := range map[string]guess.Growth{
		"a(n) ~ 2.5 * (4/3)^n * n^(-1/2)": {
			Base: "1.33333333333333", Exponent: "-0.500000000000000", Amplitudes: []string{"2.5"},
		},
		"a(n) ~ C * 3.000^n * n^(-0.50), where no digit of C can be trusted": {Base: "3.000", Exponent: "-0.50"},
		"a(n) ~ C * (1.5e+20)^n * n^0.0, where C is 1.0, -1.0 for n = 0..1 mod 2": {
			Base: "1.5e+20", Exponent: "0.0", Amplitudes: []string{"1.0", "-1.0"},
		},
		"|a(n)| is about 2.6^n; no exponent or amplitude can be trusted": {Base: "2.6"},
	} {
		if got := g.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestWhatIsMissingIsNullInJSON(t *testing.T) {
	got, err := json.Marshal(guess.Result{Terms: 3, Growth: &guess.Growth{Base: "2.6"}})
	const want = `{"conjectured":true,"terms":3,"recurrence":null,"equation":null,` +
		`"growth":{"base":"2.6","exponent":null,"amplitudes":null}}`
	if string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestMisuseIsAnError(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, test := range map[string]struct {
		ctx     context.Context
		terms   []*big.Rat
		options guess.Options
		want    error
	}{
		"no context":          {nil, catalans(30), guess.Options{}, lattice.ErrInvalid},
		"cancelled":           {cancelled, catalans(30), guess.Options{}, context.Canceled},
		"no terms":            {t.Context(), nil, guess.Options{}, lattice.ErrInvalid},
		"a nil term":          {t.Context(), append(catalans(30), nil), guess.Options{}, lattice.ErrInvalid},
		"a small modulus":     {t.Context(), catalans(30), guess.Options{Modulus: 997}, lattice.ErrInvalid},
		"a composite modulus": {t.Context(), catalans(30), guess.Options{Modulus: 1001}, lattice.ErrInvalid},
		"a huge modulus":      {t.Context(), catalans(30), guess.Options{Modulus: 1<<64 - 59}, lattice.ErrInvalid},
		"no residue":          {t.Context(), fractions("1 1/2018"), guess.Options{Modulus: 1009}, lattice.ErrInvalid},
		"negative threads":    {t.Context(), catalans(30), guess.Options{Threads: -1}, lattice.ErrInvalid},
		"a huge offset":       {t.Context(), catalans(30), guess.Options{Offset: -2e18}, lattice.ErrLimit},
		"too little memory":   {t.Context(), catalans(30), guess.Options{MaxMemory: 100}, lattice.ErrLimit},
		"too little time":     {t.Context(), catalans(30), guess.Options{MaxTime: time.Nanosecond}, lattice.ErrLimit},
	} {
		_, err := guess.Find(test.ctx, test.terms, test.options)
		var extendErr error
		for _, extendErr = range guess.Extend(test.ctx, test.terms, 40, 41, test.options) {
			break
		}
		if !errors.Is(err, test.want) || !errors.Is(extendErr, test.want) {
			t.Errorf("%s: got %v and %v, want %v", name, err, extendErr, test.want)
		}
	}
}

func TestProgressRisesAndCanCancel(t *testing.T) {
	terms, last := fractions(strings.Repeat("3 1 4 1 5 9 2 6 ", 10)+"7 7 8"), 0.0
	_, err := guess.Find(t.Context(), terms, guess.Options{Progress: func(done float64) {
		if done <= last || done > 1 {
			t.Errorf("the progress went from %v to %v", last, done)
		}
		last = done
	}})
	if err != nil || last != 1 {
		t.Errorf("the progress ended at %v, with %v", last, err)
	}
	for _, stop := range []float64{0, 0.2, 0.55} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := guess.Find(ctx, terms, guess.Options{Progress: func(done float64) {
			if done > stop {
				cancel()
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at %v, got %v", stop, err)
		}
	}
}

func TestTheTermsAreNeitherChangedNorShared(t *testing.T) {
	terms := catalans(20)
	for term, err := range guess.Extend(t.Context(), terms, 15, 25, guess.Options{}) {
		if err != nil {
			t.Fatal(err)
		}
		term.Num().SetInt64(0)
	}
	if !equal(terms, catalans(20)) {
		t.Errorf("the terms are now %v", terms)
	}
}

func TestZerosAtTheEndAreExplained(t *testing.T) {
	terms := append([]*big.Rat{big.NewRat(1, 1), big.NewRat(2, 1)}, slices.Repeat([]*big.Rat{new(big.Rat)}, 30)...)
	result, err := guess.Find(t.Context(), terms, guess.Options{Offset: 1})
	if err != nil || !strings.Contains(result.String(), "the terms are 0 from n = 3 on") {
		t.Errorf("got %v, %v", result, err)
	}
}
