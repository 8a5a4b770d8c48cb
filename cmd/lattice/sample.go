package main

import (
	"cmp"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/lattice"
)

// seedFlag is the --seed of sample and show.
type seedFlag struct{ flag }

func (f *seedFlag) addTo(cmd *cobra.Command) {
	f.add(cmd, "seed", "pick the same paths whenever this `number` is the same (default: new paths each time)")
}

func (f *seedFlag) value() (uint64, error) {
	if !f.given() {
		return rand.Uint64(), nil
	}
	seed, err := f.natural(0, 0)
	if err != nil {
		return 0, err
	}
	if !seed.IsUint64() {
		return 0, f.invalid("the seed must be below 2^64")
	}
	return seed.Uint64(), nil
}

func newSample(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sample",
		Short: "Pick paths at random, uniformly or by weight",
		Long: `Pick paths at random, independently, and print one a line. Every path is exactly as likely
as any other, or with --weight, likely in proportion to its weight.`,
		Example: `  # Three Dyck paths, the same on every run
  lattice sample --dims 20,20 --where 'y<=x' --count 3 --seed 1
  # One path across a map, as points
  lattice sample --map board.txt --format points`,
	}
	var formatFlag pathFormat
	var countFlag flag
	var seedFlag seedFlag
	p.addProblemFlags(cmd)
	formatFlag.addFormat(cmd, pathFormats)
	countFlag.add(cmd, "count", "pick this `number` of paths (default: 1)")
	seedFlag.addTo(cmd)
	return p.command(cmd, func(cmd *cobra.Command, _ []string) error {
		format, formatErr := formatFlag.value()
		count, countErr := countFlag.count(0, 1)
		seed, seedErr := seedFlag.value()
		if err := cmp.Or(formatErr, countErr, seedErr); err != nil {
			return err
		}
		problem, err := p.problem(os.Stdin)
		if err != nil {
			return err
		}
		// Writing no paths checks the format before the index is built.
		unweighted := problem
		unweighted.Weights = nil
		if err := lattice.WritePaths(cmd.Context(), p, unweighted, format, lattice.WithMaxPaths(0)); err != nil {
			return err
		}
		index, err := lattice.NewIndex(cmd.Context(), problem, p.options...)
		if err != nil {
			return err
		}
		var line []byte
		for path, err := range index.Sample(cmd.Context(), seed, count) {
			if err == nil {
				line, err = path.Append(line[:0], format)
			}
			if err == nil {
				line = append(line, '\n')
				_, err = p.Write(line)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
