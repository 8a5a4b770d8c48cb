package lattice

import (
	"context"
	"io"
	"iter"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/paths/index"
	"github.com/latticepath/latticepath/internal/paths/search"
)

// Format is a way to write a path.
type Format string

// The formats. The first three need at most two axes, and steps of ±1 on one of them.
const (
	FormatDefault Format = ""               // letters where they fit, else vectors
	FormatLetters Format = pathtext.Letters // RRDD: R and L on x, D and U on y
	FormatChinese Format = pathtext.Chinese // 右右下下
	FormatArrows  Format = pathtext.Arrows  // →→↓↓
	FormatVectors Format = pathtext.Vectors // [1,0][0,-1]
	FormatPoints  Format = pathtext.Points  // (0,0) (1,0) (1,-1)
	FormatJSON    Format = pathtext.JSON    // {"points":[[0,0],[1,0]]}; WritePaths adds "rank"
)

// Path is one path of a problem. The zero Path has no points.
type Path struct {
	steps    []model.StepIndex
	notation *pathtext.Notation // in the default format
}

// Len returns the number of steps.
func (p Path) Len() int { return len(p.steps) }

// StepIndex returns the place in the problem's step set of step i, counted from 0.
// Among the default steps, those of axes with no displacement have no place.
func (p Path) StepIndex(i int) int { return int(p.steps[i]) }

// Points returns every point that the path lands on, from its start to its end.
func (p Path) Points() [][]int {
	if p.notation == nil {
		return nil
	}
	axes := len(p.notation.From)
	flat := append(make([]int, 0, axes*(len(p.steps)+1)), p.notation.From...)
	for _, step := range p.steps {
		for _, x := range p.notation.Steps[step] {
			flat = append(flat, flat[len(flat)-axes]+x)
		}
	}
	return slices.Collect(slices.Chunk(flat, axes))
}

// Clone returns a path that stays the same when an iterator moves on.
func (p Path) Clone() Path { return Path{slices.Clone(p.steps), p.notation} }

// Append appends the path's text, or fails if the format doesn't fit its problem.
func (p Path) Append(dst []byte, format Format) ([]byte, error) {
	if p.notation == nil {
		return dst, nil
	}
	notation, err := p.notation.In(string(format))
	if err != nil {
		return dst, err
	}
	return notation.AppendPath(dst, p.steps), nil
}

// String returns the path in the default format.
func (p Path) String() string {
	text, _ := p.Append(nil, FormatDefault) // which fits every problem
	return string(text)
}

func (c *call) notation(format Format) (*pathtext.Notation, error) {
	return pathtext.New(string(format), c.route.From, c.route.Steps.Vectors())
}

// first returns the path at the offset, or nil for the first of all. It returns
// false if the offset is past the end.
func (c *call) first(job work.Job) (index.Path, bool, error) {
	if c.offset == nil || c.offset.Sign() == 0 {
		return nil, true, nil
	}
	x, err := index.New(job.Part(0.8), &c.route)
	if err != nil || c.offset.Cmp(x.Total) >= 0 {
		return nil, false, err
	}
	paths, err := x.Unrank(job.Part(0.2), []*big.Int{c.offset})
	if err != nil {
		return nil, false, err
	}
	return paths[0], true, nil
}

// Paths yields every path, in lexicographic order of steps. It never searches a
// dead end twice, and its memory doesn't grow with the paths that it yields.
// The Path is reused; Clone it to keep it. An error ends the sequence.
func Paths(ctx context.Context, p Problem, options ...Option) iter.Seq2[Path, error] {
	return func(yield func(Path, error) bool) {
		if err := listPaths(ctx, &p, options, func(path Path) bool { return yield(path, nil) }); err != nil {
			yield(Path{}, err)
		}
	}
}

func listPaths(ctx context.Context, p *Problem, options []Option, yield func(Path) bool) error {
	var c call
	if err := c.set(ctx, p, options); err != nil {
		return err
	}
	notation, err := c.notation(FormatDefault)
	if err != nil {
		return err
	}
	job := c.job(ctx)
	start, found, err := c.first(job)
	if !found {
		return err
	}
	paths, err := search.New(job, &c.route, start, c.isEmpty(job))
	if err != nil {
		return err
	}
	for range c.limit {
		if err := ctx.Err(); err != nil {
			return err
		}
		if found, err := paths.Next(); !found || !yield(Path{paths.Steps, notation}) {
			return err
		}
	}
	return nil
}

// WritePaths writes the paths that Paths yields, one a line, many times faster
// than they could be formatted one by one.
func WritePaths(ctx context.Context, w io.Writer, p Problem, format Format, options ...Option) error {
	var c call
	if err := c.set(ctx, &p, options); err != nil {
		return err
	}
	notation, err := c.notation(format)
	if err != nil || c.limit == 0 {
		return err
	}
	listing := search.Listing{Notation: notation, Rank: new(big.Int), Limit: c.limit}
	var found bool
	if listing.Start, found, err = c.first(c.job(ctx)); !found {
		return err
	}
	if c.offset != nil {
		listing.Rank = c.offset
	}
	job := c.job(ctx)
	if listing.IsEmpty = c.isEmpty(job); c.progress != nil {
		listing.Expected = c.expectedLines(job, listing.Rank)
	}
	return search.Write(job, w, &c.route, listing)
}

// quickCount returns the count if that takes no longer than so many seconds, or else nil.
func (c *call) quickCount(job work.Job, seconds float64) *big.Int {
	job = job.Part(0)
	job.MaxSeconds = seconds
	result, _ := new(plan).solve(job, &c.route, &settings{method: Auto}) // the caller can do without
	return result.Count
}

func (c *call) isEmpty(job work.Job) func() bool {
	return func() bool {
		const seconds = 1
		count := c.quickCount(job, seconds)
		return count != nil && count.Sign() == 0
	}
}

// expectedLines returns how many paths will be written, for the progress meter,
// if that can be counted in a moment. Otherwise it returns the limit.
func (c *call) expectedLines(job work.Job, offset *big.Int) int {
	const moment = 0.02
	if total := c.quickCount(job, moment); total != nil && total.Sub(total, offset).IsInt64() {
		return min(int(total.Int64()), c.limit)
	}
	return c.limit
}
