package walk

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Pass counts the paths from the start of a space to each state, a level at a time.
type Pass struct {
	space  *graph.Space
	arith  cells.Arith
	growth float64 // the most bits that a level adds to the sum of the cells

	level  int
	width  int            // of the cells of the newest layer
	layers []*cells.Layer // ascending, none empty: all that a later level can depend on
	spare  *cells.Layer   // dropped, and kept for its storage
	bytes  float64        // of layers
	keep   bool           // no layer is dropped
	leapt  int            // the level on which the last leap landed

	seeds  *Seeds
	seeded int         // the next level that may have some
	sown   cells.Layer // those of the level being made

	weights    *graph.Weights // nil if the space has none, or the pass asks only where paths reach
	factors    []factor       // of each effect, on the level being made
	steady     bool           // those of the next level will be the same, unless it has seeds
	endFactors map[int32]*big.Int
	ways       big.Int // scratch space
	factorBits float64 // the most that one of those adds to a cell's length

	builder builder
	watch   watch
}

// NewPass returns a pass that is about to make level 0, and will go no further
// than last. The space KnowsEntry.
func NewPass(space *graph.Space, arith cells.Arith, last int) *Pass {
	return Resume(space, arith, entrySeeds(space), nil, -1, last)
}

// Begin is NewPass for all the levels of any space.
func Begin(job work.Job, space *graph.Space, arith cells.Arith) (*Pass, error) {
	seeds, err := findSeeds(job, space)
	return Resume(space, arith, seeds, nil, -1, space.Last), err
}

// Resume returns a pass that goes on from a snapshot, whose layers it takes over.
// The seeds may be nil if none lies beyond it.
func Resume(space *graph.Space, arith cells.Arith, seeds *Seeds, layers []*cells.Layer, level, last int) *Pass {
	p := &Pass{space: space, arith: arith, seeds: seeds, seeded: math.MaxInt, level: level, width: 1}
	p.watch = watch{last: last, level: max(level, 0)}
	if seeds != nil {
		p.seeded = seeds.after(level)
	}
	p.growth = math.Log2(float64(space.Degree)) + 1e-9 // rounded up
	if arith != cells.Reach() {
		p.weights, p.endFactors = space.Weights, map[int32]*big.Int{}
	}
	p.builder = builder{merge: newMerger(space, p.weights), masked: space.Masked(), totalled: -1}
	p.builder.u = make([]int, space.Coordinates())
	if space.Statistic != nil {
		p.builder.masked, p.builder.gap = false, splitZeros-1
	}
	for _, layer := range layers {
		p.hold(layer)
	}
	return p
}

// Seeds returns the pass's seeds.
func (p *Pass) Seeds() *Seeds { return p.seeds }

func (p *Pass) hold(layer *cells.Layer) {
	if len(layer.Runs) == 0 {
		p.spare = layer
		return
	}
	p.layers = append(p.layers, layer)
	p.bytes += layer.Bytes()
	p.width = max(p.width, layer.Width)
}

func (p *Pass) rises() []int { return p.builder.merge.rises }

// Keep makes the pass keep every layer from now on.
func (p *Pass) Keep() { p.keep = true }

// Layers returns the layers that the pass holds, in ascending order. Unless it
// keeps them, they are valid only until it advances.
func (p *Pass) Layers() []*cells.Layer { return p.layers }

// Layer returns the current level's layer, or nil if it is empty.
func (p *Pass) Layer() *cells.Layer { return cells.Find(p.layers, p.level) }

// Current is Layer, in the form that a sweep has too.
func (p *Pass) Current(work.Job) *cells.Layer { return p.Layer() }

// At returns the cell of a state of the current level; nil stands for 0.
func (p *Pass) At(u []int) []uint64 { return p.Layer().At(u) }

// Snapshot returns copies of the layers that later levels depend on.
func (p *Pass) Snapshot(work.Job) []*cells.Layer {
	var copies []*cells.Layer
	for _, layer := range p.layers {
		copies = append(copies, layer.Copy(p.arith, p.space.Hull, layer.Width))
	}
	return copies
}

// Next returns the next level that a step leads to, or math.MaxInt if there is
// none. Long steps may leave most levels empty, and those cost nothing.
func (p *Pass) Next() int {
	next := p.seeded
	for _, rise := range p.rises() {
		if i := cells.After(p.layers, p.level-rise); i < len(p.layers) {
			next = min(next, p.layers[i].Level+rise)
		}
	}
	return next
}

// Advance moves on to a level that is no lower. The job's meter fills as the
// pass nears its last level.
func (p *Pass) Advance(job work.Job, level int) error {
	if p.space.Strip != nil {
		if err := p.leapTo(job, level, new(big.Int), p.walk); err != nil {
			return err
		}
	}
	return p.walk(job, level)
}

// walk is Advance, a level at a time.
func (p *Pass) walk(job work.Job, level int) error {
	for next := p.Next(); next <= level; next = p.Next() {
		layer, err := p.build(job, next)
		if err != nil {
			return err
		}
		p.hold(layer)
		p.drop()
	}
	p.level = max(p.level, level)
	return nil
}

// drop lets go of the layers that no step leads on from any more: those that even the longest
// step has left behind, and those from which the steps still to come would pass the last level.
func (p *Pass) drop() {
	rises := p.rises()
	if p.keep || len(rises) == 0 {
		return
	}
	p.release(0, cells.After(p.layers, p.level-rises[len(rises)-1]))
	for i, rise := range rises[1:] {
		if useful, served := p.space.Last-rise, p.level-rises[i]; useful < served {
			p.release(cells.After(p.layers, useful), cells.After(p.layers, served))
		}
	}
}

// release lets go of the layers from first up to end.
func (p *Pass) release(first, end int) {
	if first >= end {
		return
	}
	for _, layer := range p.layers[first:end] {
		p.bytes -= layer.Bytes()
		p.spare = layer
	}
	const fewLayers = 16 // moving these is cheaper than letting the slice creep and be reallocated
	if first > 0 || len(p.layers) <= fewLayers {
		p.layers = slices.Delete(p.layers, first, end)
	} else {
		clear(p.layers[:end])
		p.layers = p.layers[end:]
	}
}

// prepare brings the sources of a level to one width that its sums can't
// outgrow, and returns an empty layer for it.
func (p *Pass) prepare(level int) *cells.Layer {
	// Measuring reads a whole layer, so a new width leaves some bits to spare.
	const spareBits = 12
	if p.weights != nil {
		p.setFactors(level)
	}
	bits := p.sourceBits(level, false)
	if bits > p.arith.Capacity(p.width) {
		bits = p.sourceBits(level, true)
		p.width = max(p.width, p.arith.Width(bits+spareBits))
	}
	layer := p.spare
	if layer == nil {
		layer = new(cells.Layer)
	}
	p.spare = nil
	for _, rise := range p.rises() {
		if source := cells.Find(p.layers, level-rise); source != nil && source.Width < p.width {
			p.bytes -= source.Bytes()
			source.CopyTo(layer, p.arith, p.space.Hull, p.width)
			*source, *layer = *layer, *source
			p.bytes += source.Bytes()
		}
	}
	layer.Reset(level, p.width, p.space.Coordinates()-2)
	layer.Bits = bits
	return layer
}

// sourceBits returns b such that a level's cells will add up to less than 2^b.
// No source is added in more than Degree times. That bound drifts upward when
// obstacles remove paths, so on request the sources are measured afresh.
func (p *Pass) sourceBits(level int, measure bool) float64 {
	bits := 0.0
	if level == p.seeded {
		bits = p.seeds.bits + p.growth + p.factorBits
	}
	for _, rise := range p.rises() {
		source := cells.Find(p.layers, level-rise)
		if source == nil || !p.arith.Exact() {
			continue
		}
		if measure {
			largest := 0.0
			for _, run := range source.Runs {
				largest = max(largest, p.arith.Bits(run.Words, source.Width))
			}
			source.Bits = min(source.Bits, largest+math.Log2(float64(source.Points()+1)))
		}
		bits = max(bits, source.Bits+p.growth+p.factorBits)
	}
	return bits
}
