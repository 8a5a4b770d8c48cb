package index

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/sweep"
	"github.com/latticepath/latticepath/internal/dp/walk"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
)

// wholeBytes is the largest table that is kept whole. Tests force it to 0.
var wholeBytes float64 = 48 << 20

// checkpoints is a leg that knows the ways on from every state, by a pass from
// its end. It keeps about the square root of the levels, and recomputes a block
// between two of them only where the paths in hand can go.
type checkpoints struct {
	forward, space *model.Space // space is mirrored: its level is how many are left
	arith          cells.Arith
	view           *region.View
	spacing        int
	saved          [][]*cells.Layer // at each multiple of spacing
	whole          bool             // saved[0] has every layer
	bytes          float64
	count          *big.Int
}

func newCheckpoints(job work.Job, forward *model.Space) (*checkpoints, error) {
	space := forward.Mirror()
	c := &checkpoints{forward: forward, space: space, arith: cells.For(0, max(len(space.Steps), 2))}
	c.view = space.Region.View(space.Frame, region.Omit{})
	sweeps, err := c.plan(job)
	if err != nil {
		return nil, err
	}
	var pass model.Pass
	if sweeps {
		pass = sweep.NewPass(space, c.arith, space.Last)
	} else {
		walker, err := startBackward(job, forward, space, c.arith)
		if err != nil {
			return nil, err
		}
		if pass = walker; c.whole {
			walker.Keep()
			err = walker.Advance(job, space.Last)
			c.saved, c.count = [][]*cells.Layer{walker.Layers()}, c.arith.Big(new(big.Int), pass.At(space.Target))
			c.bytes = layerBytes(walker.Layers())
			return c, err
		}
	}
	for level := 0; level < max(space.Last, 1); level += c.spacing {
		c.saved = append(c.saved, pass.Snapshot(job))
		c.bytes += layerBytes(c.saved[len(c.saved)-1])
		if err := job.Afford(work.Cost{Bytes: c.bytes}); err != nil {
			return nil, err
		}
		if err := pass.Advance(job, min(level+c.spacing, space.Last)); err != nil {
			return nil, err
		}
	}
	c.count = c.arith.Big(new(big.Int), pass.At(space.Target))
	return c, job.Err()
}

func layerBytes(layers []*cells.Layer) (bytes float64) {
	for _, layer := range layers {
		bytes += layer.Bytes()
	}
	return bytes
}

// plan spaces the checkpoints so that they take about as much memory as a block,
// and says whether a sweep should make them.
func (c *checkpoints) plan(job work.Job) (sweeps bool, err error) {
	survey, pass := walk.EstimatePass(job, c.space, c.arith, c.space.Last)
	all, rise := walk.KeptBytes(c.space, &survey), float64(c.space.LongestRise())
	c.spacing = max(c.space.Last, 1)
	if c.whole = all <= wholeBytes && job.Afford(work.Cost{Bytes: 4 * all}) == nil; c.whole {
		return false, nil
	}
	const blockCopies = 2 // one is garbage while the next is made
	level := max(all/float64(c.spacing), all*survey.PeakWords/max(survey.Words, 1)*survey.Layers/float64(c.spacing+1))
	bytesAt := func(spacing float64) float64 {
		return pass.Bytes + all*min(rise/spacing, 1) + blockCopies*spacing*level
	}
	spacing := min(max(math.Sqrt(all*rise/level/blockCopies), 1), float64(c.spacing))
	if job.Afford(work.Cost{Bytes: bytesAt(2 * spacing)}) == nil { // most blocks are only recomputed in part
		spacing *= 2
	}
	if spacing < float64(c.spacing) {
		c.spacing = int(spacing)
	}
	if c.space.Sides != nil {
		cost := sweep.PassCost(c.space, c.arith, c.space.Last)
		sweeps = cost.Seconds/work.Speedup(job.Threads) < pass.Seconds && job.Afford(work.Cost{Bytes: cost.Bytes + bytesAt(spacing)}) == nil
	}
	pass.Cost = work.Cost{Seconds: 2 * pass.Seconds, Bytes: bytesAt(spacing)}
	return sweeps, job.Afford(pass.Required())
}

// startBackward returns a pass over the mirrored space. A free end is every
// state that a path of the whole length reaches.
func startBackward(job work.Job, forward, mirrored *model.Space, arith cells.Arith) (*walk.Pass, error) {
	if forward.Target != nil {
		return walk.NewPass(mirrored, arith, mirrored.Last), nil
	}
	reach := walk.NewPass(forward, cells.Reach(), forward.Last)
	if err := reach.Advance(job.Part(0), forward.Last); err != nil {
		return nil, err
	}
	ends := new(cells.Layer)
	ends.Reset(0, 1, len(mirrored.Target)-2)
	if reached := reach.Layer(); reached != nil {
		ends.Bits = math.Log2(float64(reached.Points() + 1))
		for _, run := range slices.Backward(reached.Runs) {
			words := ends.Append(model.Difference(make([]int, ends.KeyLen), reached.Key(&run)), -reached.Hi(&run), -run.Lo)
			for i, word := range run.Words {
				words[len(words)-1-i] = word * arith.One()
			}
		}
	}
	view := mirrored.Region.View(mirrored.Frame, region.Omit{})
	return walk.Resume(mirrored, arith, view, []*cells.Layer{ends}, 0, mirrored.Last), nil
}

// replay returns a checkpoint's layers and those after it up to a level, within some fences.
func (c *checkpoints) replay(job work.Job, block, level int, fences []polytope.Fence) ([]*cells.Layer, error) {
	if c.whole {
		return c.saved[0], nil
	}
	space := c.space.Within(fences...)
	var layers []*cells.Layer
	for _, layer := range c.saved[block] {
		layers = append(layers, layer.Copy(c.arith, space.Open, layer.Width))
	}
	pass := walk.Resume(space, c.arith, c.view, layers, block*c.spacing, level)
	pass.Keep()
	err := pass.Advance(job.Part(0), level)
	return pass.Layers(), err
}

// walker follows one path, whose rank or whose steps are known.
type walker struct {
	u     []int // in the mirrored space
	rank  *big.Int
	path  Path
	taken int
}

func (c *checkpoints) total() *big.Int { return c.count }

func (c *checkpoints) sample(job work.Job, sources []*rand.Rand) ([]Path, error) {
	ranks := make([]*big.Int, len(sources))
	for i, source := range sources {
		ranks[i] = uniformBelow(source, c.count)
	}
	return c.unrank(job, ranks)
}

func (c *checkpoints) rank(job work.Job, paths []Path) ([]*big.Int, error) {
	walkers, ranks := make([]*walker, len(paths)), make([]*big.Int, len(paths))
	for i, path := range paths {
		ranks[i] = new(big.Int)
		walkers[i] = &walker{rank: ranks[i], path: path}
	}
	return ranks, c.follow(job, walkers, func(w *walker, waysBy func(step int) *big.Int) int {
		for step := range int(w.path[w.taken]) {
			w.rank.Add(w.rank, waysBy(step))
		}
		return int(w.path[w.taken])
	})
}

func (c *checkpoints) unrank(job work.Job, ranks []*big.Int) ([]Path, error) {
	walkers, paths := make([]*walker, len(ranks)), make([]Path, len(ranks))
	for i, rank := range ranks {
		walkers[i] = &walker{rank: rank}
	}
	err := c.follow(job, walkers, func(w *walker, waysBy func(step int) *big.Int) int {
		step := 0
		for ; step < len(c.space.Steps)-1; step++ {
			ways := waysBy(step)
			if w.rank.Cmp(ways) < 0 {
				break
			}
			w.rank.Sub(w.rank, ways)
		}
		w.path = append(w.path, model.StepIndex(step))
		return step
	})
	for i, w := range walkers {
		paths[i] = w.path
	}
	return paths, err
}

// follow takes the walkers to the end, a block at a time, by the steps that choose returns.
func (c *checkpoints) follow(job work.Job, walkers []*walker, choose func(w *walker, waysBy func(step int) *big.Int) int) error {
	for _, w := range walkers {
		w.u = slices.Clone(c.space.Target)
	}
	for block := len(c.saved) - 1; block >= 0 && len(walkers) > 0; block-- {
		floor, top := block*c.spacing, min((block+1)*c.spacing, c.space.Last)
		var states [][]int
		for i := 0; i < len(walkers) && !c.whole; i++ {
			states = append(states, walkers[i].u)
		}
		layers, err := c.replay(job, block, max(top-1, floor), c.space.FencesBefore(states))
		if err != nil {
			return err
		}
		_, err = mapEach(job.Part(1/float64(len(c.saved))), walkers, func(job work.Job, w *walker) (struct{}, error) {
			next, ways := make([]int, len(w.u)), new(big.Int)
			move := func(to []int, step int) {
				for i, x := range c.space.Steps[step] {
					to[i] = w.u[i] - x
				}
			}
			waysBy := func(step int) *big.Int {
				move(next, step)
				return c.arith.Big(ways, cells.Find(layers, next[0]).At(next))
			}
			for ; w.u[0] > floor; w.taken++ {
				move(w.u, choose(w, waysBy))
			}
			return struct{}{}, job.Advance(1)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
