package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"regexp"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
)

func newSeq(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "seq",
		Short: "Count for each n, to make a sequence",
		Long: `Count for each n, and with --k for each k. Any whole number in the problem may use n and k.
The output is a b-file, as the OEIS keeps sequences: an index and a term on each line.
The default steps go toward each term's own target, so --dims n-k,k goes left where k > n;
for 0 there, add --steps +unit.`,
		Example: `  # The Catalan numbers
  lattice seq --n 0..20 --dims n,n --where 'y<=x'
  # The same, compared with a b-file
  lattice seq --n 0..200 --dims n,n --where 'y<=x' --against b000108.txt
  # Pascal's triangle
  lattice seq --n 0..5 --k 0..n --dims n-k,k --format list
  # The Narayana numbers: Dyck paths with k peaks
  lattice seq --n 1..6 --k 1..n --dims n,n --where 'y<=x' --stat RD --stat-is k
  # The size of a count in n axes
  lattice seq --n 1..9 --dims '{4}^n' --block '{1..3}^n' --format digits`,
	}
	s := &seq{counter: counter{program: p, precision: termPrecision}}
	s.n.add(cmd, "n", "count for each n in a `range` such as 0..20")
	s.k.add(cmd, "k", "for each n, count for each k in a `range` such as 0..n")
	p.addProblemFlags(cmd)
	s.addFlags(cmd, "plain", "list", "json", "float", "digits", "log10")
	s.againstFlag.add(cmd, "against", "compare the terms with those in this `b-file`, and stop at a difference")
	s.explainFlag.addSwitch(cmd, "explain", "print how the terms would be counted and at what cost, and count nothing")
	return p.command(cmd, func(cmd *cobra.Command, _ []string) error {
		if err := s.parse(); err != nil {
			return err
		}
		if s.explainFlag.on() && s.againstFlag.given() {
			return s.againstFlag.invalid("--explain counts nothing, so it has no terms to compare; give one of the two")
		}
		if s.explainFlag.on() {
			return s.explain(cmd.Context())
		}
		return s.print(cmd.Context())
	})
}

// A seq prints the terms of a sequence. The library pulls problems from eachProblem, and may
// take many before it gives a result, since one pass can serve them all. So the values of n
// and k wait in a queue until their results come.
//
// The default format is the b-file of the OEIS, the On-Line Encyclopedia of Integer
// Sequences: a line "index count" for each term.
type seq struct {
	counter
	n, k, againstFlag, explainFlag flag

	firstN, lastN int
	kRange        *expr.List // nil without --k
	problems      *request.Template
	against       *reference // nil without --against

	pending []expr.Vars // the terms that were handed to the library and are not yet printed
	termErr error       // why the term after those has no problem; reported once they are printed
	index   int         // of the b-file's next line
	lineN   int         // the n of the current line, in the list format
	midLine bool        // that line has a term
}

// dashedK matches --k 1-n. Elsewhere that is a fair subtraction.
var dashedK = regexp.MustCompile(`^\s*1\s*-\s*\d*n`)

func (s *seq) parse() error {
	if !s.n.given() {
		return fault.Invalidf("seq needs a range for n, as in --n 0..20")
	}
	nRange, err := expr.ParseList(s.n.String())
	if err != nil {
		return request.Blame(s.n.name, s.n.String(), err)
	}
	if s.firstN, s.lastN, err = rangeOf(&s.n, nRange, expr.Vars{}); err != nil {
		return err
	}
	if s.k.given() {
		if dashedK.MatchString(textio.Fold(s.k.String())) {
			return s.k.invalid("this could be read two ways; write 1..n for a range, or (1-n) for one value")
		}
		if s.kRange, err = expr.ParseList(s.k.String()); err != nil {
			return request.Blame(s.k.name, s.k.String(), err)
		}
	}
	if err := s.readFlags(); err != nil {
		return err
	}
	if s.measure == lattice.MeasureShare && !s.request().Restricts() { // which the library can't tell from one term
		return fault.Invalidf("%w", count.ErrWholeShare)
	}
	s.index, s.lineN = s.firstN, s.firstN
	stdin := io.Reader(os.Stdin)
	if s.againstFlag.given() {
		if s.against, err = s.readReference(); err != nil {
			return err
		}
		s.options = append(s.options, lattice.WithPrecision(0)) // the file's terms are exact
		if s.againstFlag.String() == "-" {
			stdin = nil
		}
	}
	s.problems, err = s.template(stdin)
	return err
}

// rangeOf evaluates the range of --n or --k. If it is empty, first > last.
func rangeOf(f *flag, list *expr.List, vars expr.Vars) (first, last int, err error) {
	lo, hi, empty, err := list.Box(vars)
	switch {
	case err != nil:
		return 0, 0, request.Blame(f.name, f.String(), err)
	case len(lo) != 1:
		return 0, 0, f.invalid("expected one range, such as 0..20")
	case empty:
		return 1, 0, nil
	}
	return lo[0], hi[0], nil
}

// termName returns a text such as "n=3, k=1".
func termName(vars expr.Vars) string {
	if vars.HasK {
		return fmt.Sprintf("n=%d, k=%d", vars.N, vars.K)
	}
	return fmt.Sprintf("n=%d", vars.N)
}

// atTerm puts the values of n and k in front of an error.
func atTerm(vars expr.Vars, err error) error { return fault.Within(termName(vars), err) }

// eachProblem yields the problem of each term in order. It stops at an error, which it
// leaves in termErr.
func (s *seq) eachProblem(yield func(lattice.Problem) bool) {
	for n := s.firstN; n <= s.lastN; n++ {
		vars, lastK := expr.Vars{N: n, HasN: true}, 0
		if s.kRange != nil {
			var err error
			if vars.K, lastK, err = rangeOf(&s.k, s.kRange, vars); err != nil {
				s.termErr = atTerm(vars, err)
				return
			}
		}
		vars.HasK = s.kRange != nil
		for ; vars.K <= lastK; vars.K++ { // once, without --k
			problem, err := s.problems.Problem(vars)
			if err != nil {
				s.termErr = atTerm(vars, err)
				return
			}
			s.pending = append(s.pending, vars)
			if !yield(problem) {
				return
			}
		}
	}
}

// print counts and prints the terms. After an error, those before it stay printed.
func (s *seq) print(ctx context.Context) error {
	var text []byte
	var verifiers verifiers
	const mostZeros = 4 // each costs a look at its problem
	var zeros []expr.Vars
	for result, err := range lattice.Sequence(ctx, s.eachProblem, s.options...) {
		if err != nil {
			if len(s.pending) > 0 {
				err = atTerm(s.pending[0], err)
			}
			return s.finish(err)
		}
		err = s.against.compare(s.index, &result)
		if err == nil {
			text, err = s.appendTerm(ctx, text[:0], s.pending[0], &result)
		}
		if err != nil {
			return s.finish(atTerm(s.pending[0], err))
		}
		if _, err := s.Write(text); err != nil {
			return err
		}
		if len(zeros) < mostZeros && s.wantsZeroNote(&result) {
			zeros = append(zeros, s.pending[0])
		}
		s.pending, s.index = s.pending[1:], s.index+1
		verifiers.add(&result)
	}
	if err := cmp.Or(s.finish(s.termErr), s.flush()); err != nil {
		return err
	}
	for _, vars := range zeros {
		if problem, err := s.problems.Problem(vars); err == nil {
			s.noteZero(ctx, "the term for "+termName(vars), &problem)
		}
	}
	verifiers.say(s.console, "term")
	return s.against.conclude(s.program)
}

// explain prints how the terms would be counted.
func (s *seq) explain(ctx context.Context) error {
	plan, err := lattice.ExplainSequence(ctx, func(yield func(lattice.Problem) bool) {
		for problem := range s.eachProblem {
			if s.pending = s.pending[:0]; !yield(problem) {
				return
			}
		}
	}, s.options...)
	if err = cmp.Or(err, s.termErr); err == nil {
		_, err = s.Write([]byte(plan.String()))
	}
	return err
}

// finish ends the last line of a list. It returns err, the error that stopped the sequence,
// if there is one.
func (s *seq) finish(err error) error {
	if s.format == "list" && err == nil {
		_, err = s.Write(append(s.appendLineEnds(nil, s.lastN), '\n'))
	} else if s.midLine {
		_, _ = s.Write([]byte("\n")) // err matters more than a failure here
	}
	return err
}

// appendLineEnds moves a list on to the line of n. With --k each n has a line, even if it has
// no terms. Without --k there is only one.
func (s *seq) appendLineEnds(dst []byte, n int) []byte {
	for ; s.kRange != nil && s.lineN < n; s.lineN++ {
		dst = append(dst, '\n')
		s.midLine = false
	}
	return dst
}

func (s *seq) appendTerm(ctx context.Context, dst []byte, vars expr.Vars, result *lattice.Result) ([]byte, error) {
	again := func(more ...lattice.Option) (lattice.Result, error) {
		problem, err := s.problems.Problem(vars)
		if err != nil {
			return lattice.Result{}, err
		}
		// As a term, the problem is spared some refusals that Solve would give it.
		next, stop := iter.Pull2(lattice.Sequence(ctx, slices.Values([]lattice.Problem{problem}),
			slices.Concat(s.options, more)...))
		defer stop()
		term, err, _ := next()
		return term, err
	}
	switch s.format {
	case "json":
		dst = strconv.AppendInt(append(dst, `{"n":`...), int64(vars.N), 10)
		if vars.HasK {
			dst = strconv.AppendInt(append(dst, `,"k":`...), int64(vars.K), 10)
		}
		return appendMembers(append(dst, ','), result, s.modulus), nil
	case "list":
		dst = s.appendLineEnds(dst, vars.N)
		if s.midLine {
			dst = append(dst, ", "...)
		}
		s.midLine = true
		return s.appendCount(ctx, dst, result, again)
	}
	dst, err := s.appendCount(ctx, append(strconv.AppendInt(dst, int64(s.index), 10), ' '), result, again)
	return append(dst, '\n'), err
}
