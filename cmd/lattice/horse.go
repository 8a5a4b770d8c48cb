package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/pipeline"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/lattice"
)

func newHorse(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "horse [N M X Y]",
		Short: "Count a pawn's paths to (N,M) past a horse at (X,Y)",
		Long: `Count a pawn's paths from (0,0) to (N,M) that avoid a horse at (X,Y) and the eight points
that the horse attacks. This is count --dims N,M --horse X,Y, so an attacked start or target
gives 0. With no numbers, read groups of four from standard input, and answer each group.`,
		Example: `  # The classic puzzle
  lattice horse 6 6 3 3
  # Its mirror image, modulo a prime
  lattice horse -6 6 -3 3 --mod 1e9+7
  # Two puzzles
  printf '6 6 3 3\n8 6 0 4\n' | lattice horse
  # The board, with the number of paths to each point
  lattice show --dims 6,6 --horse 3,3`,
		Args:               cobra.ArbitraryArgs,
		DisableFlagParsing: true,
	}
	c := newCountFlags(p, cmd)
	cmd.Flags().Lookup("measure").Usage = "print this `measure`: count, or share, the count divided by that with no horse"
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
		return numbers, fault.Invalidf("horse takes four numbers, N M X Y, or none to read standard input; it got %d",
			len(all))
	}
	return [4]int(all), nil
}

// A horseQuestion is a group N M X Y, and the line on which it ends.
type horseQuestion struct {
	numbers [4]int
	line    int
	horse   shape.Horse
}

// answerHorses answers each group of the input, in order. A chunk of 2048 questions
// spreads the cost of handing work to a core, since one question may take under a microsecond.
func answerHorses(ctx context.Context, c *countFlags, input io.Reader) error {
	reader, shared := horseReader{lines: textio.NewLines(input)}, c.sharedOptions()
	stream := pipeline.Stream[horseQuestion]{Threads: c.threads, ChunkSize: 2048, Read: reader.read}
	stream.Answer = func(ctx context.Context, dst []byte, q *horseQuestion, alone func(func())) ([]byte, error) {
		text, err := c.appendAnswer(ctx, dst, q.problem(), shared)
		if err == nil {
			return text, nil
		}
		return c.retryHorse(ctx, dst, q, err, alone)
	}
	if c.format == "plain" && !c.explain && c.parts == 0 && !c.verify.on() && !c.method.given() && !c.measureFlag.given() {
		stream.NewShortcut = c.newHorseShortcut
	}
	return stream.Run(ctx, c.unbuffered())
}

// newHorseShortcut prints bare counts of tiny boards. It leaves out the library's options and
// results, which would take as long as such a count.
func (c *countFlags) newHorseShortcut() pipeline.Shortcut[horseQuestion] {
	counter := new(count.Counter)
	return func(ctx context.Context, dst []byte, questions []horseQuestion) ([]byte, int) {
		for i := range questions {
			dims, horse := questions[i].parts()
			paths, answered := counter.Word(ctx, dims[0], dims[1], horse, c.modulus)
			if !answered || paths == 0 && c.bar != nil { // on a terminal, a 0 may need a note
				return dst, i
			}
			dst = append(strconv.AppendUint(dst, paths, 10), '\n')
		}
		return dst, len(questions)
	}
}

// retryHorse tries a failed question again by itself, if all it lacked was memory.
func (c *countFlags) retryHorse(
	ctx context.Context, dst []byte, q *horseQuestion, err error, alone func(func()),
) ([]byte, error) {
	if needsAllMemory(err) {
		alone(func() { dst, err = c.appendAnswer(ctx, dst, q.problem(), c.options) })
	}
	return dst, atInputLine(q.line, err)
}

func atInputLine(line int, err error) error {
	return fault.Within(fmt.Sprintf("standard input: line %d", line), err)
}
