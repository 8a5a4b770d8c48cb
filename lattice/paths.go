package lattice

import (
	"context"
	"io"
	"iter"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/paths/list"
)

// Format is a way to write a path.
type Format string

// The formats. The first three need at most two axes, and steps of ±1 on one of them.
// With Names, letters are those names, and each step needs its own. With several
// starts only points and JSON fit, and points is the default.
const (
	FormatDefault Format = ""               // letters where they fit, else vectors
	FormatLetters Format = pathtext.Letters // RRDD: R and L on x, D and U on y
	FormatChinese Format = pathtext.Chinese // 右右下下
	FormatArrows  Format = pathtext.Arrows  // →→↓↓
	FormatVectors Format = pathtext.Vectors // [1,0][0,-1]
	FormatPoints  Format = pathtext.Points  // (0,0) (1,0) (1,-1)
	FormatJSON    Format = pathtext.JSON    // {"points":[[0,0],[1,0]]}; WritePaths adds "rank", and Names "word"
)

// Path is one path of a problem. The zero Path has no points.
type Path struct {
	path     graph.Path
	notation *pathtext.Notation // in the default format
}

// Len returns the number of steps.
func (p Path) Len() int { return len(p.path.Steps) }

// StepIndex returns the place in the problem's step set of step i, counted from 0.
// Among the default steps, those of axes with no displacement have no place.
// It panics unless 0 <= i < Len.
func (p Path) StepIndex(i int) int { return int(p.path.Steps[i]) }

// Points returns every point that the path lands on, from its start to its end.
func (p Path) Points() [][]int {
	if p.notation == nil {
		return nil
	}
	axes := p.notation.Axes
	flat := append(make([]int, 0, axes*(len(p.path.Steps)+1)), p.path.From...)
	for _, step := range p.path.Steps {
		for _, x := range p.notation.Steps[step] {
			flat = append(flat, flat[len(flat)-axes]+x)
		}
	}
	return slices.Collect(slices.Chunk(flat, axes))
}

// Clone returns a path that stays the same when an iterator moves on.
func (p Path) Clone() Path {
	return Path{graph.Path{From: slices.Clone(p.path.From), Steps: slices.Clone(p.path.Steps)}, p.notation}
}

// Append appends the path's text, or fails if the format doesn't fit its problem.
func (p Path) Append(dst []byte, format Format) ([]byte, error) {
	if p.notation == nil {
		return dst, nil
	}
	notation, err := p.notation.In(string(format))
	if err != nil {
		return dst, err
	}
	return notation.AppendPath(dst, p.path), nil
}

// MarshalJSON implements json.Marshaler, in FormatJSON. Index.Parse reads it back.
func (p Path) MarshalJSON() ([]byte, error) {
	if p.notation == nil {
		return []byte(`{"points":[]}`), nil
	}
	return p.Append(nil, FormatJSON)
}

// String returns the path in the default format.
func (p Path) String() string {
	text, _ := p.Append(nil, FormatDefault) // which fits every problem
	return string(text)
}

func (c *call) notation(format Format) (*pathtext.Notation, error) {
	return pathtext.New(string(format), pathtext.AlphabetOf(&c.Graph))
}

func newListing(ctx context.Context, p *Problem, format Format, options []Option) (*call, *pathtext.Notation, error) {
	c, err := newCall(ctx, p, compile.ForPaths, options)
	if len(p.Weights) > 0 || err == nil && c.HasWeights() {
		return nil, nil, errWeighted
	}
	if err != nil {
		return nil, nil, err
	}
	notation, err := c.notation(format)
	return c, notation, err
}

// Paths yields every path, in order of start and then of steps. Its memory doesn't grow with the paths
// that it yields. Unless they avoid themselves, it never searches a dead end twice.
// The Path is reused; Clone it to keep it. An error ends the sequence.
func Paths(ctx context.Context, p Problem, options ...Option) iter.Seq2[Path, error] {
	return func(yield func(Path, error) bool) {
		if err := listPaths(ctx, &p, options, func(path Path) bool { return yield(path, nil) }); err != nil {
			yield(Path{}, err)
		}
	}
}

func listPaths(ctx context.Context, p *Problem, options []Option, yield func(Path) bool) error {
	c, notation, err := newListing(ctx, p, FormatDefault, options)
	if err != nil {
		return err
	}
	return list.Each(c.Job(ctx), &c.Graph, c.Range, func(path graph.Path) bool { return yield(Path{path, notation}) })
}

// WritePaths writes the paths that Paths yields, one a line, many times faster
// than they could be formatted one by one.
func WritePaths(ctx context.Context, w io.Writer, p Problem, format Format, options ...Option) error {
	if w == nil {
		return fault.Invalidf("the writer is nil")
	}
	c, notation, err := newListing(ctx, &p, format, options)
	if err != nil {
		return err
	}
	return list.Write(ctx, &c.Limits, w, &c.Graph, notation, c.Range)
}
