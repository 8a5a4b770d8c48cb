package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
)

func newSeq(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "seq",
		Short: "Count for each n, as an OEIS b-file",
		Long:  "Count for each n, and with --k for each k. Any number in the problem may be an expression in them.",
		Example: `  lattice seq --n 0..20 --dims n,n --where 'y<=x'
  lattice seq --n 0..5 --k 0..n --dims n-k,k --format list
  lattice seq --n 1..9 --dims '{4}^n' --block '{1..3}^n' --format digits`,
	}
	s := &seq{counter: counter{program: p}}
	s.n.add(cmd, "n", "the `range` of n, such as 0..20")
	s.k.add(cmd, "k", "the `range` of an inner variable, such as 0..n")
	p.addProblemFlags(cmd)
	s.addFlags(cmd, "the output's `format`: plain (a b-file), list, json, digits or log10", "plain", "list", "json", "digits", "log10")
	return p.command(cmd, func(cmd *cobra.Command, _ []string) error {
		if err := s.parse(); err != nil {
			return err
		}
		return s.print(cmd.Context())
	})
}

type seq struct {
	counter
	n, k flag

	firstN, lastN int
	kRange        *expr.List
	problems      *request.Template

	pending  []expr.Vars // terms handed to the library and not yet printed
	termErr  error       // of the term after those
	index    int         // the b-file's next
	listRow  int         // the n of the list's current line
	listOpen bool        // that line has a term
}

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
		if s.kRange, err = expr.ParseList(s.k.String()); err != nil {
			return request.Blame(s.k.name, s.k.String(), err)
		}
	}
	if err := s.readFlags(); err != nil {
		return err
	}
	s.index, s.listRow = s.firstN, s.firstN
	s.problems, err = s.template(os.Stdin)
	return err
}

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

func atTerm(vars expr.Vars, err error) error {
	if vars.HasK {
		return fault.Within(fmt.Sprintf("n=%d, k=%d", vars.N, vars.K), err)
	}
	return fault.Within(fmt.Sprintf("n=%d", vars.N), err)
}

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
		for vars.HasK = s.kRange != nil; vars.K <= lastK; vars.K++ {
			problem, err := s.problems.Problem(vars)
			if err != nil {
				s.termErr = atTerm(vars, err)
				return
			}
			if s.pending = append(s.pending, vars); !yield(problem) {
				return
			}
		}
	}
}

func (s *seq) print(ctx context.Context) (err error) {
	var text []byte
	var routes []string
	for result, resultErr := range lattice.Sequence(ctx, s.eachProblem, s.options...) {
		if err = resultErr; err != nil {
			if len(s.pending) > 0 {
				err = atTerm(s.pending[0], err)
			}
			break
		}
		if text, err = s.appendTerm(ctx, text[:0], s.pending[0], &result); err == nil {
			_, err = s.Write(text)
		}
		if s.pending = s.pending[1:]; err != nil {
			return err
		}
		if route := result.VerifiedBy; route != "" && !slices.Contains(routes, route) {
			routes = append(routes, route)
		}
	}
	if err = cmp.Or(err, s.termErr); s.format == "list" && (s.listOpen || err == nil) {
		if text = text[:0]; err == nil {
			text = s.appendRowEnds(text, s.lastN)
		}
		_, writeErr := s.Write(append(text, '\n'))
		err = cmp.Or(err, writeErr)
	}
	if err == nil && routes != nil {
		err = s.flush()
		s.note("verified each term by %s", strings.Join(routes, " or "))
	}
	return err
}

// appendRowEnds moves a list with --k on to the line of n.
func (s *seq) appendRowEnds(dst []byte, n int) []byte {
	for ; s.kRange != nil && s.listRow < n; s.listRow++ {
		dst, s.listOpen = append(dst, '\n'), false
	}
	return dst
}

func (s *seq) appendTerm(ctx context.Context, dst []byte, vars expr.Vars, result *lattice.Result) ([]byte, error) {
	switch s.format {
	case "json":
		if dst = strconv.AppendInt(append(dst, `{"n":`...), int64(vars.N), 10); vars.HasK {
			dst = strconv.AppendInt(append(dst, `,"k":`...), int64(vars.K), 10)
		}
		return appendMembers(append(dst, ','), result, s.modulus), nil
	case "list":
		if dst = s.appendRowEnds(dst, vars.N); s.listOpen {
			dst = append(dst, ", "...)
		}
		s.listOpen = true
		return s.appendCount(ctx, dst, result)
	}
	dst, err := s.appendCount(ctx, append(strconv.AppendInt(dst, int64(s.index), 10), ' '), result)
	s.index++
	return append(dst, '\n'), err
}
