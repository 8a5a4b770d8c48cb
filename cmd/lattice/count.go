package main

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/lattice"
)

func newCount(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "count",
		Short: "Count the paths exactly",
		Long: `Count the paths from a start to a target, exactly. A path lands on no blocked point.
By default it starts at the origin, and each step moves one axis by 1 toward the target.
The axes are x, y, z and w, or x1, x2 and so on. On a board, x runs right and y runs down.`,
		Example: `  # 8 steps right and 4 down, in any order
  lattice count --dims 8,4
  # Round the points in a file, modulo a prime
  lattice count --dims 1e6,1e6 --block-file traps.csv --mod 1e9+7
  # Over the surface of a cube in six axes
  lattice count --dims '{4}^6' --block '{1..3}^6'
  # Walks of 20 steps in a quadrant
  lattice count --from 0,0 --steps simple --length 20 --where 'min(*)>=0'
  # No four equal steps running
  lattice count --dims 8,8 --forbid 'RRRR|DDDD'
  # A random walker's chance of reaching the target
  lattice count --dims 3,2 --block 1,1 --weight 'R: 1/3' --weight 'D: 2/3'
  # The share of the paths that stay near the diagonal
  lattice count --dims 21,26 --where 'abs(26x-21y)<190' --measure share --format float
  # The shortest paths through a maze
  lattice count --map board.txt --steps simple --length shortest
  # The least sum of a map's numbers along a path
  lattice count --map costs.csv --stat '^|.: cell' --measure min`,
	}
	p.addProblemFlags(cmd)
	c := newCountFlags(p, cmd)
	return p.problemCommand(cmd, c.readFlags, c.print)
}

// countFlags is the flags of count and horse.
type countFlags struct {
	counter
	explainFlag, shard flag

	explain     bool
	part, parts int
}

func newCountFlags(p *program, cmd *cobra.Command) *countFlags {
	c := &countFlags{counter: counter{program: p, precision: countPrecision}}
	c.addFlags(cmd, "plain", "json", "float", "digits", "log10")
	c.explainFlag.addSwitch(cmd, "explain", "print each method's fit and estimated cost, and count nothing")
	c.shard.add(cmd, "shard", "count part I of K, written `I/K`, for lattice merge")
	return c
}

func (c *countFlags) readFlags() error {
	if c.explain = c.explainFlag.on(); c.shard.given() {
		if err := c.readShard(); err != nil {
			return err
		}
	}
	return c.counter.readFlags()
}

func (c *countFlags) readShard() error {
	switch {
	case c.mod.given():
		return fault.Invalidf("--shard is part of an exact count, so it doesn't go with --mod; drop one")
	case c.measureFlag.given() && c.measureFlag.String() != "count":
		return fault.Invalidf("--shard is part of a plain count, so it doesn't go with --measure; drop one")
	case c.problemFlags[request.Weight].given():
		return fault.Invalidf("--shard is part of a plain count, so it doesn't go with --weight; drop one")
	case c.formatFlag.given() && c.formatFlag.String() != "json":
		return fault.Invalidf("--shard prints a line of JSON, so it doesn't go with --format; drop one")
	}
	texts := strings.Split(textio.Fold(c.shard.String()), "/")
	numbers := make([]int, len(texts))
	for i, text := range texts {
		if n, err := request.Number(c.shard.name, text); err == nil && n.IsInt64() {
			numbers[i] = int(n.Int64())
		}
	}
	if len(numbers) != 2 || numbers[0] < 1 || numbers[0] > numbers[1] {
		return c.shard.invalid("expected I/K with I from 1 to K, as in 2/8")
	}
	c.part, c.parts = numbers[0], numbers[1]
	return nil
}

func (c *countFlags) print(ctx context.Context, problem lattice.Problem) error {
	text, err := c.appendAnswer(ctx, nil, &problem, c.options)
	if err == nil {
		_, err = c.Write(text)
	}
	return err
}

func (c *countFlags) appendAnswer(
	ctx context.Context, dst []byte, problem *lattice.Problem, options []lattice.Option,
) ([]byte, error) {
	switch {
	case c.explain && c.parts > 0:
		plan, err := lattice.Explain(ctx, *problem, append(slices.Clip(options), lattice.WithModulus(shard.TypicalPrime))...)
		return append(dst, "for each prime of the shard:\n"+plan.String()...), err
	case c.explain:
		plan, err := lattice.Explain(ctx, *problem, options...)
		return append(dst, plan.String()...), err
	case c.parts > 0:
		part, err := lattice.CountShard(ctx, *problem, c.part, c.parts, options...)
		if err != nil {
			return dst, err
		}
		if part.VerifiedBy() != "" {
			c.say("verified each residue by %s", part.VerifiedBy())
		}
		line, err := json.Marshal(part)
		return append(append(dst, line...), '\n'), err
	}
	result, err := lattice.Solve(ctx, *problem, options...)
	if err != nil {
		return dst, err
	}
	c.sayVerified(&result)
	if c.wantsZeroNote(&result) {
		c.noteZero(ctx, "the count", problem)
	}
	if c.format == "json" {
		return appendMembers(append(dst, '{'), &result, c.modulus), nil
	}
	dst, err = c.appendCount(ctx, dst, &result, solverOf(ctx, problem, options))
	return append(dst, '\n'), err
}
