package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/lattice"
)

func newTally(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tally",
		Short: "Count the paths for each value of a statistic",
		Long: `Count the paths for each value of a statistic. The statistic is a number that each path has,
which --stat defines. Values that no path has are left out.`,
		Example: `  # By the number of turns
  lattice tally --dims 8,8 --stat 'RD|DR'
  # By the area beside the path, as a histogram
  lattice tally --dims 6,4 --stat 'R: y' --format bars`,
	}
	c := &counter{program: p, formats: []string{"csv", "json", "bars"}}
	p.addProblemFlags(cmd)
	c.addCommonFlags(cmd)
	return p.problemCommand(cmd, c.readFlags, c.printTally)
}

func (c *counter) printTally(ctx context.Context, problem lattice.Problem) error {
	var text []byte // the header waits here, so that a refusal prints nothing
	if c.format == "csv" {
		text = []byte("value,count\n")
	}
	var bars []draw.Bar
	first := true
	for bin, err := range lattice.Tally(ctx, problem, c.options...) {
		if err != nil {
			return err
		}
		if first {
			c.sayVerified(&bin.Result)
			first = false
		}
		switch c.format {
		case "bars":
			bars = append(bars, draw.Bar{Label: bin.Value.RatString(), Size: bin.Rat()})
		case "json":
			text = fmt.Appendf(text, `{"value":"%s","count":"%s"}`+"\n", bin.Value.RatString(), bin.Decimal)
		default:
			text = fmt.Appendf(text, "%s,%s\n", bin.Value.RatString(), bin.Decimal)
		}
		if _, err := c.Write(text); err != nil {
			return err
		}
		text = text[:0]
	}
	_, err := c.Write(append(text, terminal().Histogram(bars)...))
	return err
}
