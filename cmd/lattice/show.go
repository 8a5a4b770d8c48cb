package main

import (
	"context"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/latticepath/latticepath/cmd/lattice/internal/chart"
	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
)

type showFlags struct {
	path, sample, axes flag
	seed               seedFlag
	out                pictureFile
}

func newShow(p *program) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show",
		Short: "Draw the problem, in the terminal or as an SVG or PNG",
		Long: `Draw the board, its obstacles, and the number of paths from the start to each point.
When the numbers don't fit, draw a heat map of where the paths go. A map that a rule reads
as cell shows its values, and with --stat-is min or max, the first best path.`,
		Example: `  # The horse puzzle
  lattice show --dims 6,6 --horse 3,3
  # A path of your own
  lattice show --dims 4,3 --path RRDDRDR
  # A heat map with three random paths, as a file
  lattice show --dims 200,200 --block-random 0.1,7 --sample 3 --out paths.png
  # Two of three axes
  lattice show --dims 20,20,20 --axes x,z --out paths.svg`,
	}
	f := &showFlags{path: flag{repeatable: true}}
	p.addProblemFlags(cmd)
	f.path.add(cmd, "path", "draw this `path`, in any format of lattice paths")
	f.sample.add(cmd, "sample", "draw this `number` of random paths")
	f.seed.addTo(cmd)
	f.axes.add(cmd, "axes", "draw these `axes` right and down, such as x,z or step,x, and sum the others (default: x,y)")
	f.out.addTo(cmd)
	return p.command(cmd, func(cmd *cobra.Command, _ []string) error { return show(cmd.Context(), p, f) })
}

func show(ctx context.Context, p *program, f *showFlags) error {
	if f.out.given() {
		if err := f.out.check(); err != nil {
			return err
		}
	}
	c, err := f.chart(ctx, p)
	if err != nil {
		return err
	}
	if f.out.given() {
		board, err := c.Board(ctx, draw.Figure{})
		if err != nil {
			return err
		}
		return f.out.save(ctx, board)
	}
	screen := terminal()
	board, err := c.Board(ctx, screen)
	if err == nil {
		_, err = p.Write(screen.Text(board))
	}
	return err
}

// chart reads the flags into a chart. Building the index is the slow part, so whatever can
// be checked without it is checked first.
func (f *showFlags) chart(ctx context.Context, p *program) (*chart.Chart, error) {
	samples, seed, err := f.sampling()
	if err != nil {
		return nil, err
	}
	template, err := p.template(os.Stdin)
	if err != nil {
		return nil, err
	}
	problem, err := template.Problem(expr.Vars{})
	if err != nil {
		return nil, err
	}
	spec := request.Spec(problem)
	c := &chart.Chart{Problem: problem, Spec: spec, Options: p.options, Limits: work.Limits{MaxBytes: float64(p.bytes)},
		Axes: chart.DefaultAxes(spec), Map: template.Board, Horses: template.Horses()}
	if f.axes.given() {
		if c.Axes, err = chart.ParseAxes(f.axes.String(), spec); err != nil {
			return nil, request.Blame(f.axes.name, f.axes.String(), err)
		}
	}
	if c.Index, err = lattice.NewIndex(ctx, problem, p.options...); err != nil {
		return nil, err
	}
	if err := c.AddTotal(ctx); err != nil {
		return nil, err
	}
	for _, text := range f.path.texts {
		path, err := c.Index.Parse(text)
		if err != nil {
			return nil, request.Blame(f.path.name, text, err)
		}
		c.Paths = append(c.Paths, path)
	}
	if samples == 0 {
		return c, c.AddBestPath(ctx)
	}
	if c.Total.Sign() == 0 {
		return nil, f.sample.invalid("the problem has no paths to sample; drop --sample to see the board")
	}
	for path, err := range c.Index.Sample(ctx, seed, samples) {
		if err != nil {
			return nil, err
		}
		c.Paths = append(c.Paths, path.Clone())
	}
	return c, nil
}

// sampling reads --sample and --seed.
func (f *showFlags) sampling() (samples int, seed uint64, err error) {
	const mostSamples = 1000 // more would only make a larger file in which no path can be followed
	samples, err = f.sample.count(0, 0)
	switch {
	case err != nil:
		return 0, 0, err
	case samples > mostSamples:
		return 0, 0, f.sample.invalid("a picture holds at most %d paths; its heat map already shows where all of them go",
			mostSamples)
	case f.seed.given() && !f.sample.given():
		return 0, 0, f.seed.invalid("the seed picks the paths of --sample; give that flag too")
	}
	seed, err = f.seed.value()
	return samples, seed, err
}

// terminal describes standard output. The variables COLUMNS and LINES override its size.
// Without them, a pipe or a file counts as 80 columns by 30 rows.
func terminal() draw.Terminal {
	const largest = 2000 // caps the variables, since the picture's memory grows with their product
	t := draw.Terminal{Columns: 80, Rows: 30}
	out := int(os.Stdout.Fd())
	t.Colour = os.Getenv("NO_COLOR") == "" && takesEscapes(os.Stdout)
	if columns, rows, err := term.GetSize(out); err == nil && columns > 0 && rows > 0 {
		t.Columns, t.Rows = columns, rows
	}
	for name, size := range map[string]*int{"COLUMNS": &t.Columns, "LINES": &t.Rows} {
		if n, err := strconv.Atoi(os.Getenv(name)); err == nil && n > 0 {
			*size = min(n, largest)
		}
	}
	return t
}
