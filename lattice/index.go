package lattice

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/pathtext"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/paths/rank"
)

// Index numbers a problem's paths from 0, in the order of Paths. Only NewIndex makes one:
// the zero Index has a Count of 0, and its other methods return errors.
//
// An open board needs no table. Otherwise the index keeps checkpoints of the DP,
// and each call recomputes between them once, however many paths it is given.
// So pass many paths or ranks to one call. If the paths avoid themselves, Rank and Unrank
// go through all those before the last one that is wanted.
//
// With Weights, none of which may be negative, Sample and Shares take each path in
// proportion to its weight. Rank and Unrank are then errors, and Count is nil.
type Index struct {
	call     *call
	index    *rank.Index
	notation *pathtext.Notation
	parser   *pathtext.Parser
	weighted bool
}

// NewIndex builds a problem's index. The options hold for its methods too.
func NewIndex(ctx context.Context, p Problem, options ...Option) (*Index, error) {
	c, err := newCall(ctx, &p, compile.ForSampling, options)
	if err != nil {
		return nil, err
	}
	if c.Modulus != 0 {
		return nil, fault.Invalidf("an index needs exact counts, so it takes no modulus")
	}
	notation, err := c.notation(FormatDefault)
	if err != nil {
		return nil, err
	}
	index, err := rank.New(c.Job(ctx), &c.Graph)
	if err != nil {
		return nil, err
	}
	return &Index{c, index, notation, pathtext.NewParser(&c.Graph), c.HasWeights()}, nil
}

var errNoIndex = fault.Invalidf("the index is of no problem; make it with NewIndex")

func (x *Index) isZero() bool { return x == nil || x.index == nil }

// check returns an error unless the index and the context can be used.
func (x *Index) check(ctx context.Context) error {
	if x.isZero() {
		return errNoIndex
	}
	return work.CheckContext(ctx)
}

// Count returns the number of paths.
func (x *Index) Count() *big.Int {
	if x.isZero() {
		return new(big.Int)
	}
	if x.weighted {
		return nil
	}
	return new(big.Int).Set(x.index.Total)
}

// Parse reads a path in any format. If it is not one of the problem's, the
// error says at which step it goes wrong, counted from 1. A text that fits
// several paths, since steps share a vector, is an error too.
func (x *Index) Parse(text string) (Path, error) {
	if x.isZero() {
		return Path{}, errNoIndex
	}
	path, err := x.parser.Parse(text)
	if err != nil {
		return Path{}, err
	}
	return Path{path, x.notation}, nil
}

// Rank returns the rank of each path. It is the inverse of Unrank.
func (x *Index) Rank(ctx context.Context, paths ...Path) ([]*big.Int, error) {
	if err := x.check(ctx); err != nil {
		return nil, err
	}
	if x.weighted {
		return nil, errWeighted
	}
	own := make([]rank.Path, len(paths))
	for i, path := range paths {
		if !x.describes(path.notation) {
			return nil, fault.Invalidf("path %d is of a problem with other steps", i+1)
		}
		own[i] = path.path
		if err := x.call.Graph.Follow(path.path); err != nil {
			return nil, fmt.Errorf("path %d: %w", i+1, err)
		}
	}
	return x.index.Rank(x.call.Job(ctx), own)
}

func (x *Index) describes(n *pathtext.Notation) bool {
	return n == x.notation ||
		n != nil && n.Axes == x.notation.Axes && n.Names == x.notation.Names &&
			slices.EqualFunc(n.Steps, x.notation.Steps, slices.Equal)
}

// Unrank returns the path with each rank, from 0 to Count−1. It is the inverse of Rank.
func (x *Index) Unrank(ctx context.Context, ranks ...*big.Int) ([]Path, error) {
	if err := x.check(ctx); err != nil {
		return nil, err
	}
	if x.weighted {
		return nil, errWeighted
	}
	for i, rank := range ranks {
		if rank == nil || rank.Sign() < 0 || rank.Cmp(x.index.Total) >= 0 {
			return nil, fault.Invalidf("rank %d of those given is not from 0 to one less than the number of paths", i+1)
		}
	}
	if len(ranks) == 0 {
		return nil, nil
	}
	found, err := x.index.Unrank(x.call.Job(ctx), ranks)
	if err != nil {
		return nil, err
	}
	paths := make([]Path, len(found))
	for i, path := range found {
		paths[i] = Path{path, x.notation}
	}
	return paths, nil
}

// Sample yields n paths, independent and exactly uniform. Within a release, a
// seed gives the same paths on any machine and with any options, and a larger n
// only adds to them. A problem with no paths is an error, which ends the sequence.
func (x *Index) Sample(ctx context.Context, seed uint64, n int) iter.Seq2[Path, error] {
	return func(yield func(Path, error) bool) {
		switch err := x.check(ctx); {
		case err != nil:
			yield(Path{}, err)
			return
		case n < 0:
			yield(Path{}, fault.Invalidf("the number of samples, %d, is negative", n))
			return
		case x.index.Total.Sign() == 0 && x.weighted:
			yield(Path{}, fault.Invalidf("the problem has no paths to sample, or only ones of weight 0"))
			return
		case x.index.Total.Sign() == 0:
			yield(Path{}, fault.Invalidf("the problem has no paths to sample"))
			return
		}
		job := x.call.Job(ctx)
		for done := 0; done < n; {
			batch := min(x.index.Batch(job), n-done)
			paths, err := x.index.Sample(job.Part(float64(batch)/float64(n)), seed, done, batch)
			if err != nil {
				yield(Path{}, err)
				return
			}
			for _, path := range paths {
				if !yield(Path{path, x.notation}, nil) {
					return
				}
			}
			done += batch
		}
	}
}

// Shares calls visit for each point that is on some path, with the fraction of
// all paths that land on it, which is above 0. With a Length, it does so for each
// number of steps after which paths land there; without, step is 0. It is the
// quick way to a heat map; Table gives the exact numbers. The point is reused.
func (x *Index) Shares(ctx context.Context, visit func(step int, point []int, share float64)) error {
	if err := x.check(ctx); err != nil {
		return err
	}
	if visit == nil {
		return fault.Invalidf("the function to visit the points is nil")
	}
	return x.index.Shares(x.call.Job(ctx), func(level int, point []int, share float64) {
		if !x.call.Graph.HasLength() {
			level = 0
		}
		visit(level, point, share)
	})
}
