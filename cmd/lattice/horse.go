package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/lattice"
)

func newHorse(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "horse [N M X Y]",
		Short: "Count a pawn's paths to (N,M) past a horse at (X,Y)",
		Long: `Count a pawn's paths from (0,0) to (N,M) that avoid a horse at (X,Y) and the eight
points a knight's move from it. This is count --dims N,M --horse X,Y, so a horse
that controls the start or the target gives 0.

With no numbers, read groups of four from standard input, and answer each.

The last two examples draw the puzzle 6 6 3 3, and list the ways to each of its points.`,
		Example: `  lattice horse 6 6 3 3
  lattice horse -6 6 -3 3 --mod 1e9+7
  printf '6 6 3 3\n8 6 0 4\n' | lattice horse
  lattice show --dims 6,6 --horse 3,3
  lattice table --dims 6,6 --horse 3,3`,
		Args:               cobra.ArbitraryArgs,
		DisableFlagParsing: true,
	}
	c := newCountFlags(p, cmd)
	cmd.Flags().Lookup("measure").Usage = "the `measure`: count, or share: the count over that with no horse"
	cmd.Flags().Lookup("among").Hidden = true // the puzzle has no rules, so its share is among all paths
	return p.command(cmd, func(cmd *cobra.Command, args []string) error {
		if err := c.readFlags(); err != nil {
			return err
		}
		if len(args) == 0 {
			return answerHorses(cmd.Context(), c, os.Stdin)
		}
		numbers, err := horseOperands(args)
		if err != nil {
			return err
		}
		return c.print(cmd.Context(), *(&horseQuestion{numbers: numbers}).problem())
	})
}

// parts returns the question's displacement and its horse, whose storage is the question's own.
func (q *horseQuestion) parts() ([]int, *shape.Horse) {
	q.horse.X, q.horse.Y = q.numbers[2], q.numbers[3]
	return q.numbers[:2], &q.horse
}

func (q *horseQuestion) problem() *lattice.Problem {
	dims, horse := q.parts()
	return &lattice.Problem{Dims: dims, Blocked: horse}
}

// horseOperands reads N M X Y from the arguments, which may be expressions or points.
func horseOperands(args []string) (numbers [4]int, err error) {
	var all []int
	for _, arg := range args {
		var more []int
		list, err := expr.ParseList(arg)
		if err == nil {
			more, err = list.Vector(expr.Vars{})
		} else if strings.ContainsAny(textio.Fold(arg), "()[]; \t") { // a piece of (6, 6) (3, 3), or several numbers quoted
			more, err = textio.AppendInts(nil, []byte(strings.Trim(textio.Fold(arg), "()[]")))
		}
		if err != nil {
			return numbers, fault.Within("horse "+fault.Quote(arg), err)
		}
		all = append(all, more...)
	}
	if len(all) != len(numbers) {
		return numbers, fault.Invalidf("horse takes four numbers, N M X Y, or none to read standard input; it got %d", len(all))
	}
	return [4]int(all), nil
}

// A horseQuestion is a group N M X Y, and the line on which it ends.
type horseQuestion struct {
	numbers [4]int
	line    int
	horse   shape.Horse
}
