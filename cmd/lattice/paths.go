package main

import (
	"cmp"
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/lattice"
)

var pathFormats = []string{"letters", "chinese", "arrows", "vectors", "points", "json"}

// pathFormat is the --format of paths and sample.
type pathFormat struct{ flag }

// value returns the format. It is empty if the flag wasn't given, which lets the library
// choose.
func (f *pathFormat) value() (lattice.Format, error) {
	_, err := f.choice(pathFormats)
	return lattice.Format(f.String()), err
}

func newPaths(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "paths",
		Short: "List the paths in order, one a line",
		Long: `List the paths in lexicographic order, one a line. On a board, the steps R, L, D and U go
right, left, down and up. A path's rank is its place in this list, from 0.`,
		Example: `  # Every path past the horse
  lattice paths --dims 6,6 --horse 3,3
  # The first five paths, and how many there are
  lattice paths --dims 8,4 --format arrows --limit 5 --total
  # The path with the rank 10^45
  lattice paths --dims 90,80 --horse 40,40 --offset 10^45 --limit 1`,
	}
	var formatFlag pathFormat
	var limitFlag, offsetFlag, total flag
	p.addProblemFlags(cmd)
	hideWeight(cmd)
	formatFlag.addFormat(cmd, pathFormats)
	limitFlag.add(cmd, "limit", "stop after this `number` of paths")
	offsetFlag.add(cmd, "offset", "start at the path with this `rank`, from 0")
	total.addSwitch(cmd, "total", "add a last line with the count of all paths")
	return p.command(cmd, func(cmd *cobra.Command, _ []string) error {
		format, formatErr := formatFlag.value()
		limit, limitErr := limitFlag.count(0, math.MaxInt)
		offset, offsetErr := offsetFlag.natural(0, 0)
		if err := cmp.Or(formatErr, limitErr, offsetErr, p.refuseWeights("paths")); err != nil {
			return err
		}
		problem, err := p.problem(os.Stdin)
		if err != nil {
			return err
		}
		err = lattice.WritePaths(cmd.Context(), p.unbuffered(), problem, format,
			append(p.options, lattice.WithMaxPaths(limit), lattice.WithOffset(offset))...)
		if err != nil || !total.on() {
			return err
		}
		if !request.Spec(problem).HasRange() {
			problem.Stats = nil // which changes no path
		}
		result, err := lattice.Solve(cmd.Context(), problem, append(p.options, lattice.WithDecimal())...)
		if err != nil {
			return err
		}
		if format == lattice.FormatJSON {
			_, err = fmt.Fprintf(p, "{\"total\":\"%s\"}\n", result.Decimal)
		} else {
			_, err = fmt.Fprintf(p, "total: %s\n", result.Decimal)
		}
		return err
	})
}
