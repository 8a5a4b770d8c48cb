package rank

import (
	"cmp"
	"math"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/survey"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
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
	c := &checkpoints{forward: forward, backward: forward.Reverse(), arith: cells.For(0, forward.Degree), spacing: max(forward.Last, 1)}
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

// replay returns a checkpoint's layers and those after it up to a level, within some fences.
func (c *checkpoints) replay(job work.Job, block, level int, fences []polytope.Fence) ([]*cells.Layer, error) {
	if c.whole {
		return c.saved[0], nil
	}
	space := c.backward.Within(fences...)
	var layers []*cells.Layer
	for _, layer := range c.saved[block] {
		layers = append(layers, layer.Copy(c.arith, space.Hull, layer.Width))
	}
	pass := walk.Resume(space, c.arith, c.seeds, layers, block*c.spacing, level)
	pass.Keep()
	err := pass.Advance(job.Part(0), level)
	return pass.Layers(), err
}
