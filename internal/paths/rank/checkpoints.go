package rank

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/survey"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// wholeBytes is the largest table that is kept whole. Tests force it to 0.
var wholeBytes float64 = 48 << 20

// checkpoints numbers a leg's paths by the ways on from every state, which a pass
// from the end gives. It keeps a snapshot of that pass every so many levels. The
// levels from one snapshot to the next are a block. A block is made again when it
// is needed, and only where the paths in hand can go.
type checkpoints struct {
	forward, backward *graph.Space // a level of backward is how many are left
	arith             cells.Arith
	spacing           int
	saved             [][]*cells.Layer // at each multiple of spacing
	whole             bool             // saved[0] has every layer
	bytes             float64
	seeds             *walk.Seeds // of the pass, if it is a walk
	starts            *starts
}

func newCheckpoints(job work.Job, forward *graph.Space) (*checkpoints, error) {
	c := &checkpoints{forward: forward, backward: forward.Reverse(), arith: cells.For(0, forward.Degree)}
	c.spacing = max(forward.Last, 1)
	size, replay := walk.EstimatePass(job, c.backward, c.arith, forward.Last)
	err := job.Afford(replay.Required())
	if err == nil {
		err = walk.Inspect(job.Part(0), forward, true)
	}
	if err == nil {
		c.starts, err = findStarts(job, forward, c.arith)
	}
	if err != nil {
		return nil, err
	}
	all := walk.KeptBytes(c.backward, &size)
	const headroom = 4 // for an estimate that is low
	if all <= wholeBytes && job.Afford(work.Cost{Bytes: headroom * all}) == nil {
		return c, c.keepWhole(job)
	}
	// The first pass and one replay of it must both be within the limits.
	replay.Cost = work.Cost{Seconds: 2 * replay.Seconds, Bytes: c.chooseSpacing(job, &size, all, replay.Bytes)}
	if err := job.Afford(replay.Required()); err != nil {
		return nil, err
	}
	left := job.MaxBytes
	if left > 0 {
		left = max(left-replay.Bytes, 1)
	}
	pass, err := count.BeginPass(job, c.backward, c.arith, float64(forward.Last/c.spacing), left)
	if err != nil {
		return nil, err
	}
	return c, c.keepSnapshots(job, pass)
}

func (c *checkpoints) keepWhole(job work.Job) error {
	pass, err := walk.Begin(job, c.backward, c.arith)
	if err != nil {
		return err
	}
	pass.Keep()
	err = c.starts.advance(job, pass, c.backward.Last)
	c.whole, c.saved, c.bytes = true, [][]*cells.Layer{pass.Layers()}, c.starts.bytes+layerBytes(pass.Layers())
	c.starts.addUp()
	return err
}

func (c *checkpoints) keepSnapshots(job work.Job, pass method.Pass) error {
	if walking, ok := pass.(*walk.Pass); ok {
		c.seeds = walking.Seeds()
	}
	for level := 0; level < max(c.backward.Last, 1); level += c.spacing {
		if err := c.starts.advance(job, pass, level); err != nil {
			return err
		}
		c.saved = append(c.saved, pass.Snapshot(job))
		c.bytes += layerBytes(c.saved[len(c.saved)-1])
		if err := job.Afford(work.Cost{Bytes: c.bytes + c.starts.bytes}); err != nil {
			return err
		}
	}
	err := c.starts.advance(job, pass, c.backward.Last)
	c.starts.addUp()
	return cmp.Or(err, job.Err())
}

func layerBytes(layers []*cells.Layer) (bytes float64) {
	for _, layer := range layers {
		bytes += layer.Bytes()
	}
	return bytes
}

// chooseSpacing spaces the snapshots so that they take about as much memory as a
// block, which makes the sum least. It returns that sum, with a pass's own bytes.
func (c *checkpoints) chooseSpacing(job work.Job, size *survey.Survey, allBytes, passBytes float64) float64 {
	const blockCopies = 2 // one is garbage while the next is made
	levels, rise := float64(c.spacing), float64(c.backward.LongestRise())
	levelBytes := max(allBytes/levels, allBytes*size.PeakWords/max(size.Words, 1)*size.Layers/(levels+1))
	bytesAt := func(spacing float64) float64 {
		return passBytes + allBytes*min(rise/spacing, 1) + blockCopies*spacing*levelBytes
	}
	spacing := min(max(math.Sqrt(allBytes*rise/levelBytes/blockCopies), 1), levels)
	if job.Afford(work.Cost{Bytes: bytesAt(2 * spacing)}) == nil { // most blocks are made again only in part
		spacing *= 2
	}
	if spacing < levels {
		c.spacing = int(spacing)
	}
	return bytesAt(spacing)
}

// replay makes a block again. It returns the layers of the block's snapshot and those after it up to a
// level, but only their states that lie within all the half-spaces.
func (c *checkpoints) replay(job work.Job, block, level int, halfSpaces []polytope.Fence) ([]*cells.Layer, error) {
	if c.whole {
		return c.saved[0], nil
	}
	space := c.backward.Within(halfSpaces...)
	var layers []*cells.Layer
	for _, layer := range c.saved[block] {
		layers = append(layers, layer.Copy(c.arith, space.Hull, layer.Width))
	}
	pass := walk.Resume(space, c.arith, c.seeds, layers, block*c.spacing, level)
	pass.Keep()
	err := pass.Advance(job.Part(0), level)
	return pass.Layers(), err
}

// follower is one path on its way through the checkpoints. Either its steps are
// known, and its rank is being added up, or its rank is being spent on steps.
type follower struct {
	u     []int // its state
	rank  *big.Int
	path  Path
	taken int
	ended bool
}

// passOver divides the rank by the weight of a start or a step that the follower has just taken. That
// weight gave each way on so many times as many ranks. A nil weight stands for 1.
func (f *follower) passOver(weight *big.Int) {
	if weight != nil {
		f.rank.Quo(f.rank, weight)
	}
}

func (c *checkpoints) total() *big.Int { return c.starts.total }

func (c *checkpoints) sample(job work.Job, sources []*rand.Rand) ([]Path, error) {
	return c.unrank(job, uniformRanks(sources, c.total()))
}

func (c *checkpoints) rank(job work.Job, paths []Path) ([]*big.Int, error) {
	followers, ranks := make([]*follower, len(paths)), make([]*big.Int, len(paths))
	for i, path := range paths {
		start := c.starts.at(path.From)
		ranks[i] = new(big.Int).Set(start.ways)
		followers[i] = &follower{u: slices.Clone(start.u), rank: ranks[i], path: path}
	}
	return ranks, c.follow(job, followers, func(f *follower, step int, ways *big.Int) bool {
		own := stop
		if f.taken < len(f.path.Steps) {
			own = int(f.path.Steps[f.taken])
		}
		if step != own {
			f.rank.Add(f.rank, ways)
		}
		return step == own
	})
}

func (c *checkpoints) unrank(job work.Job, ranks []*big.Int) ([]Path, error) {
	followers, paths := make([]*follower, len(ranks)), make([]Path, len(ranks))
	for i, rank := range ranks {
		start := c.starts.of(rank)
		followers[i] = &follower{u: slices.Clone(start.u), rank: rank.Sub(rank, start.ways), path: Path{From: start.point}}
		followers[i].passOver(start.weight)
	}
	err := c.follow(job, followers, func(f *follower, step int, ways *big.Int) bool {
		if f.rank.Cmp(ways) >= 0 {
			f.rank.Sub(f.rank, ways)
			return false
		}
		if step != stop {
			f.path.Steps = append(f.path.Steps, stepset.Index(step))
		}
		return true
	})
	for i, f := range followers {
		paths[i] = f.path
	}
	return paths, err
}

// stop stands for a step where a path may end. That comes before all the ways to go on.
const stop = -1

// A takes is called for each step by which some paths go on, in order, with the number of those paths.
// It returns true for the step that the follower takes, and is then called no more for that state.
type takes func(f *follower, step int, ways *big.Int) bool

// follow takes the followers to the end, all through one block and then the next.
func (c *checkpoints) follow(job work.Job, followers []*follower, takes takes) error {
	for block := len(c.saved) - 1; block >= 0 && len(followers) > 0; block-- {
		floor, top := block*c.spacing, min((block+1)*c.spacing, c.backward.Last)
		var states [][]int
		for i := 0; i < len(followers) && !c.whole; i++ {
			states = append(states, vec.Difference(c.forward.Centre, followers[i].u))
		}
		layers, err := c.replay(job, block, max(top-1, floor), c.backward.FencesBefore(states))
		if err != nil {
			return err
		}
		_, err = mapEach(job.Part(1/float64(len(c.saved))), followers, func(job work.Job, f *follower) (struct{}, error) {
			c.cross(f, layers, floor, takes)
			return struct{}{}, job.Advance(1)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// cross moves a follower on until at most left levels are left. A state that isn't allowed has no ways
// on in the layers, so cross needn't test for such states.
func (c *checkpoints) cross(f *follower, layers []*cells.Layer, left int, takes takes) {
	next, reversed, ways := make([]int, len(f.u)), make([]int, len(f.u)), new(big.Int)
	var scratch graph.Scratch
	space := c.forward
	for ; !f.ended && space.Last-f.u[0] > left; f.taken++ {
		if space.IsEnd(&scratch, f.u) {
			weight := space.WeightOf(&scratch, space.Modes[space.Mode(f.u)].AtEnd, f.u, f.u[0], space.Last+1)
			f.ended = takes(f, stop, cmp.Or(weight, ways.SetInt64(1)))
			if f.ended {
				return
			}
		}
		for arc := range space.Arcs(&scratch, next, f.u, 0) {
			for i, x := range next {
				reversed[i] = space.Centre[i] - x
			}
			if c.arith.Big(ways, cells.Find(layers, reversed[0]).At(reversed)).Sign() == 0 {
				continue
			}
			weight := space.WeightOf(&scratch, arc.Effect, next, f.u[0], next[0])
			if weight != nil {
				ways.Mul(ways, weight)
			}
			if takes(f, int(arc.Step), ways) {
				f.passOver(weight)
				break
			}
		}
		f.u, next = next, f.u
	}
}
