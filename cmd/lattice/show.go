package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/latticepath/latticepath/cmd/lattice/internal/chart"
	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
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
		Long: `Draw the board, its obstacles and the ways from the start to every point.
When the numbers don't fit, draw a heat map of where the paths go.
A map of values shows its values, and with --stat-is min or max the first best path.`,
		Example: `  lattice show --dims 6,6 --horse 3,3
  lattice show --dims 4,3 --path RRDDRDR
  lattice show --dims 200,200 --block-random 0.1,7 --sample 3 --out paths.png
  lattice show --dims 20,20,20 --axes x,z --out paths.svg`,
	}
	f := &showFlags{path: flag{repeatable: true}}
	p.addProblemFlags(cmd)
	f.path.add(cmd, "path", "draw this `path`, in any format of the paths command; repeatable")
	f.sample.add(cmd, "sample", "draw this `number` of random paths")
	f.seed.addTo(cmd)
	f.axes.add(cmd, "axes", "the `axes` that run right and down, such as x,z or step,x; the others are summed (default: x,y)")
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
	c := &chart.Chart{Problem: problem, Spec: spec, Options: p.options, Limits: work.Limits{MaxBytes: float64(p.bytes)}, Axes: chart.DefaultAxes(spec), Map: template.Board, Horses: template.Horses()}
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
		return 0, 0, f.sample.invalid("a picture holds at most %d paths; its heat map already shows where all of them go", mostSamples)
	case f.seed.given() && !f.sample.given():
		return 0, 0, f.seed.invalid("it picks the paths of --sample; give that too")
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

// pictureFile is the --out of show.
type pictureFile struct{ flag }

func (f *pictureFile) addTo(cmd *cobra.Command) {
	f.add(cmd, "out", "write a picture to this `file`, whose name ends in .svg or .png")
	_ = cmd.MarkFlagFilename(f.name, "svg", "png") // the flag exists
}

func (f *pictureFile) extension() string { return strings.ToLower(filepath.Ext(f.String())) }

// destination returns the file to replace. If the name is a symbolic link, that is the
// link's target, which need not exist yet, so that the link survives.
func (f *pictureFile) destination() string {
	const mostLinks = 255 // a longer chain is a loop, which check reports
	path := f.String()
	for range mostLinks {
		folder, name := filepath.Split(path)
		if actual, err := filepath.EvalSymlinks(folder); err == nil {
			folder, path = actual+string(filepath.Separator), filepath.Join(actual, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = folder + target // filepath.Join would cancel "link/.." without following the link
		}
	}
	return path
}

// check finds what would stop the file from being written, before the work of drawing it.
func (f *pictureFile) check() error {
	if f.extension() != ".svg" && f.extension() != ".png" {
		return f.invalid("the name must end in .svg or .png, which picks the format")
	}
	path := f.destination()
	switch info, err := os.Stat(path); {
	case err == nil && !info.Mode().IsRegular():
		return f.invalid("that is a folder or a device; name a file")
	case err == nil && info.Mode().Perm()&0o222 == 0:
		return f.invalid("the file is read-only; name another")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return f.invalid("%v", withoutPath(err))
	}
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return f.invalid("there is no folder %s; create it first", fault.Quote(filepath.Dir(path)))
	}
	probe, err := createBeside(path)
	if err != nil {
		return f.invalid("can't write in its folder: %v", withoutPath(err))
	}
	return cmp.Or(probe.Close(), os.Remove(probe.Name()))
}

func (f *pictureFile) save(ctx context.Context, board *draw.Board) (err error) {
	var content []byte
	if f.extension() == ".svg" {
		content = draw.SVG(board)
	} else if content, err = draw.PNG(board); err != nil {
		return err
	}
	return request.Blame(f.name, f.String(), withoutPath(replaceFile(ctx, f.destination(), content)))
}

// replaceFile writes a file whole or not at all: it writes a draft in the same folder, and
// renames that over the file. It removes the draft if it fails.
func replaceFile(ctx context.Context, path string, content []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	draft, err := createBeside(path)
	if err != nil {
		return err
	}
	discard := func() { _ = os.Remove(draft.Name()) } // it is gone already if all went well
	defer discard()
	defer context.AfterFunc(ctx, discard)() // an interrupt doesn't wait for a slow disk
	if old, err := os.Stat(path); err == nil {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	_, err = draft.Write(content)
	if err := cmp.Or(err, draft.Sync(), draft.Close(), ctx.Err()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// createBeside creates a file with a random name in path's folder. os.CreateTemp would make
// it private, whereas here the umask decides who may read it.
func createBeside(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".lattice-%016x", rand.Uint64()))
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// withoutPath drops a draft's name, which means nothing to the user, from an error.
func withoutPath(err error) error {
	return cmp.Or(errors.Unwrap(err), err)
}
