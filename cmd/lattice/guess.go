package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/guess"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/bfile"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

var guessFormats = []string{"plain", "json"}

func newGuess(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "guess [FILE]",
		Short: "Guess the recurrence, the equation and the growth of a sequence",
		Long: `Guess the recurrence, the algebraic equation and the growth of a sequence, or extend it.
The terms come from FILE or standard input, as lattice seq prints them or as a list such as
1, 1, 2, 5. A recurrence of order r and degree d needs (r+1)*(d+2) + 8 terms.
A guess is no proof.`,
		Example: `  # The law behind the Delannoy numbers
  lattice seq --n 0..40 --dims n,n --steps delannoy | lattice guess
  # More terms, from the guessed recurrence
  lattice seq --n 0..40 --dims n,n --steps delannoy | lattice guess --extend 0..1000
  # A list whose first term is a(1)
  lattice guess --offset 1 --format json terms.txt`,
		Args: atMostArguments(1),
	}
	g := &guesser{program: p}
	g.offset.add(cmd, "offset", "give a list's first term this `index` (default: 0)")
	g.extend.add(cmd, "extend", "print the terms in this `range`, such as 0..1000, or one term, as a b-file")
	g.mod.add(cmd, "mod", "read the terms as residues modulo this `prime` of at least 1,000, such as 1e9+7")
	g.formatFlag.addFormat(cmd, guessFormats)
	return p.command(cmd, func(cmd *cobra.Command, names []string) error {
		if err := g.readFlags(); err != nil {
			return err
		}
		job := (&work.Limits{
			Threads: p.threads, MaxBytes: float64(p.bytes), MaxSeconds: g.settings.MaxTime.Seconds(),
		}).Job(cmd.Context())
		if err := g.readTerms(job, append(names, "-")[0]); err != nil {
			return err
		}
		if g.extend.given() {
			return g.printTerms(job)
		}
		return g.printGuess(cmd.Context())
	})
}

// A guesser holds the flags and the input of the command guess.
type guesser struct {
	*program
	offset, extend, mod, formatFlag flag

	format      string
	first, last int // the range of --extend
	settings    guess.Options
	terms       []*big.Rat
}

func (g *guesser) readFlags() (err error) {
	g.settings = guess.Options{Threads: g.threads, MaxMemory: g.bytes}
	if !g.force.on() {
		g.settings.MaxTime = longestUnforced
	}
	if g.bar != nil {
		g.settings.Progress = g.bar.report
	}
	if g.format, err = g.formatFlag.choice(guessFormats); err != nil {
		return err
	}
	if g.mod.given() {
		if g.settings.Modulus, err = request.Modulus(g.mod.String()); err != nil {
			return err
		}
	}
	if g.offset.given() {
		offset, err := request.Number(g.offset.name, g.offset.String())
		if err != nil {
			return err
		}
		if offset.CmpAbs(big.NewInt(fault.MaxCoordinate)) > 0 {
			return g.offset.invalid("the index must be within ±10^18")
		}
		g.settings.Offset = int(offset.Int64())
	}
	if g.extend.given() {
		return g.readRange()
	}
	return nil
}

func (g *guesser) readRange() error {
	if g.format != "plain" {
		return fault.Invalidf("--extend prints a b-file, so it doesn't go with --format %s; drop one", g.format)
	}
	list, err := expr.ParseList(g.extend.String())
	if err != nil {
		return request.Blame(g.extend.name, g.extend.String(), err)
	}
	if g.first, g.last, err = rangeOf(&g.extend, list, expr.Vars{}); err == nil && g.first > g.last {
		return g.extend.invalid("the range is empty; write the lower index first, as in 0..1000")
	}
	return err
}

func (g *guesser) readTerms(job work.Job, name string) error {
	return request.Read(name, os.Stdin, func(input io.Reader) error {
		s, err := bfile.ReadSequence(job, input)
		if err != nil {
			return err
		}
		if s.HasIndexes && g.offset.given() && g.settings.Offset != s.First {
			return fault.Invalidf("this b-file starts at the index %d, and --offset is only for a list; "+
				"drop --offset, or give the values alone", s.First)
		}
		if g.terms = s.Values; s.HasIndexes {
			g.settings.Offset = s.First
		}
		return nil
	})
}

func (g *guesser) printGuess(ctx context.Context) error {
	result, err := guess.Find(ctx, g.terms, g.settings)
	if _, isResource := errors.AsType[*fault.ResourceError](err); isResource {
		return fmt.Errorf("guessing from %d terms, where fewer may do: %w", len(g.terms), err)
	}
	if err != nil {
		return err
	}
	if g.format == "json" {
		return json.NewEncoder(g).Encode(result)
	}
	_, err = io.WriteString(g, result.String())
	return err
}

// printTerms prints the b-file of --extend. After an error, the terms before it stay printed.
func (g *guesser) printTerms(job work.Job) error {
	text := fmt.Appendf(nil, "# Conjectured, not proved: the terms after %d follow a guessed recurrence",
		g.settings.Offset+len(g.terms)-1)
	if g.mod.given() {
		text = fmt.Appendf(text, " modulo %d", g.settings.Modulus)
	}
	text = append(text, '\n')
	n := g.first
	for term, err := range guess.Extend(job.Ctx, g.terms, g.first, g.last, g.settings) {
		if err == nil {
			text, err = bignum.AppendDecimal(job, append(strconv.AppendInt(text, int64(n), 10), ' '), term.Num())
		}
		if err == nil && !term.IsInt() {
			text, err = bignum.AppendDecimal(job, append(text, '/'), term.Denom())
		}
		if err == nil {
			_, err = g.Write(append(text, '\n'))
		}
		if err != nil {
			return err
		}
		text, n = text[:0], n+1
	}
	return nil
}
