package main

import (
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/bigcount"
	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/lattice"
)

func newMerge(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge [FILE…]",
		Short: "Rebuild an exact count from the parts of count --shard",
		Long: `Rebuild an exact count from its parts, which count --shard prints. The parts come from the
files or from standard input, in any order.`,
		Example: `  # Count in three parts, and join them
  for i in 1 2 3; do lattice count --dims 30,30,30 --shard $i/3 > part$i; done
  lattice merge part1 part2 part3`,
		Args: cobra.ArbitraryArgs,
	}
	return p.command(cmd, func(cmd *cobra.Command, names []string) error {
		if len(names) == 0 {
			names = []string{"-"}
		}
		var shards []lattice.Shard
		for _, name := range names {
			err := request.Read(name, os.Stdin, func(input io.Reader) (err error) {
				shards, err = appendShards(shards, textio.NewLines(input))
				return err
			})
			if err != nil {
				return err
			}
		}
		count, err := lattice.Merge(cmd.Context(), shards, p.options...)
		if err != nil {
			return err
		}
		text, err := bigcount.AppendDecimal(cmd.Context(), nil, count)
		if err == nil {
			_, err = p.Write(append(text, '\n'))
		}
		return err
	})
}

// appendShards appends the shard of each line that isn't blank.
func appendShards(shards []lattice.Shard, lines *textio.Lines) ([]lattice.Shard, error) {
	for {
		text, err := lines.Next()
		switch {
		case errors.Is(err, io.EOF):
			return shards, nil
		case err != nil:
			return nil, err
		case len(bytes.TrimSpace(text)) == 0:
			continue
		}
		var shard lattice.Shard
		if err := shard.UnmarshalJSON(text); err != nil {
			return nil, fault.AtLine(lines.Number, err)
		}
		shards = append(shards, shard)
	}
}
