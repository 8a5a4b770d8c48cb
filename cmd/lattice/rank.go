package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/bigcount"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/lattice"
)

func newRank(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rank [PATH]",
		Short: "Print a path's place in the list, from 0",
		Long: `Print a path's rank: its place, from 0, in the list that lattice paths prints. The path may
be in any format of that list. With no PATH, read one path from each line of standard input.`,
		Example: `  # One path
  lattice rank --dims 3,2 RRDDR
  # Three random paths
  lattice sample --dims 50,50 --count 3 | lattice rank --dims 50,50`,
		Args: atMostArguments(1),
	}
	p.addProblemFlags(cmd)
	hideWeight(cmd)
	return p.command(cmd, func(cmd *cobra.Command, args []string) error {
		if err := p.refuseWeights("rank"); err != nil {
			return err
		}
		var freeInput io.Reader
		if len(args) > 0 {
			freeInput = os.Stdin
		}
		problem, err := p.problem(freeInput)
		if err != nil {
			return err
		}
		index, err := lattice.NewIndex(cmd.Context(), problem, p.options...)
		if err != nil {
			return err
		}
		if len(args) == 0 {
			return rankLines(cmd.Context(), p, index, textio.NewLines(os.Stdin))
		}
		path, err := index.Parse(args[0])
		if err != nil {
			return fault.Within("the path "+fault.Quote(args[0]), err)
		}
		return printRanks(cmd.Context(), p, index, []lattice.Path{path})
	})
}

// rankLines prints the rank of each line. It ranks together all the lines that have
// arrived, since one pass over the index serves any number of paths.
func rankLines(ctx context.Context, out *program, index *lattice.Index, lines *textio.Lines) error {
	var paths []lattice.Path
	for {
		if len(paths) > 0 && !lines.Ready() {
			if err := cmp.Or(printRanks(ctx, out, index, paths), out.flush()); err != nil {
				return err
			}
			paths = paths[:0]
		}
		text, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return printRanks(ctx, out, index, paths)
		} else if err != nil {
			return cmp.Or(printRanks(ctx, out, index, paths), fault.Within("standard input", err))
		}
		if path, err := index.Parse(string(text)); err == nil {
			paths = append(paths, path)
		} else if len(bytes.TrimSpace(text)) > 0 { // a blank line is a path only where the empty path is one
			return cmp.Or(printRanks(ctx, out, index, paths), atInputLine(lines.Number, err))
		}
	}
}

func printRanks(ctx context.Context, out io.Writer, index *lattice.Index, paths []lattice.Path) error {
	ranks, err := index.Rank(ctx, paths...)
	var line []byte
	for i := 0; i < len(ranks) && err == nil; i++ {
		line, err = bigcount.AppendDecimal(ctx, line[:0], ranks[i])
		if err == nil {
			_, err = out.Write(append(line, '\n'))
		}
	}
	return err
}
