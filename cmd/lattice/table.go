package main

import (
	"context"
	"math/big"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/latticepath/latticepath/bigcount"
	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/lattice"
)

func newTable(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table",
		Short: "Print the number of paths at each point, as CSV",
		Long: `Print a row of CSV for each point: the paths from the start to the point, those from the
point to the target, and those through the point. With a pattern, a weight, a statistic, a
closed edge, self-avoidance, or several starts, ends or lengths, print only the last.`,
		Example: `  # Each point of the horse puzzle
  lattice table --dims 6,6 --horse 3,3
  # Each point of a walk, after each number of steps
  lattice table --steps '1;-1' --length 4 --where 'x>=0'`,
	}
	c := &counter{program: p}
	p.addProblemFlags(cmd)
	c.mod.add(cmd, "mod", modUsage)
	return p.problemCommand(cmd, c.readModulus, p.printTable)
}

func (p *program) printTable(ctx context.Context, asked lattice.Problem) error {
	var text []byte // the header waits here, so that a refusal prints nothing
	spec := request.Spec(asked)
	if spec.IsTimed() {
		text = []byte("step,")
	}
	for axis := range spec.Axes() {
		text = append(text, vec.AxisName(axis, spec.Axes())+","...)
	}
	if !spec.HasMemory() {
		text = append(text, "from_start,to_target,"...)
	}
	text = append(text, "through\n"...)
	for cell, err := range lattice.Table(ctx, asked, p.options...) {
		if err != nil {
			return err
		}
		if spec.IsTimed() {
			text = append(strconv.AppendInt(text, int64(cell.Step), 10), ',')
		}
		for _, x := range cell.Point {
			text = append(strconv.AppendInt(text, int64(x), 10), ',')
		}
		for _, n := range [...]*big.Int{cell.FromStart, cell.ToTarget, cell.Through} {
			if n == nil {
				continue
			}
			if text, err = bigcount.AppendDecimal(ctx, text, n); err != nil {
				return err
			}
			text = append(text, ',')
		}
		if cell.Fraction != nil {
			text = append(append(text, cell.Fraction.String()...), ',')
		}
		text[len(text)-1] = '\n'
		if _, err := p.Write(text); err != nil {
			return err
		}
		text = text[:0]
	}
	_, err := p.Write(text)
	return err
}
