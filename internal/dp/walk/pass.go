// Package walk is the DP for any steps in any dimension:
//
//	ways(u) = Σ ways(u − step), or 0 if u is blocked.
//
// A level is the union of the earlier levels' rows, shifted by the steps and cut
// back to the fences. So time and memory follow the states that are reached and
// can still lead to the target, not their bounding box.
package walk

import (
	"math"
	"slices"
	"time"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/model/region"
)

// Pass is a model.Pass over any space.
type Pass struct {
	space    *model.Space
	arith    cells.Arith
	view     *region.View
	families []family
	rises    []int // of the steps, ascending and distinct
	growth   float64

	last   int
	survey *model.Survey // made when the pass turns out to be long

	level  int
	width  int
	layers []*cells.Layer // ascending, none empty: all that a later level can depend on
	spare  *cells.Layer
	bytes  float64 // of layers
	keep   bool    // no layer is dropped

	builder  builder
	unpaid   int // work since the last look at the meter and the limits
	reported int // the level at that look
	lookedAt time.Time
	tooSlow  int // consecutive looks that foretold too long a run
}

// family is the steps that lead from one row to the same other row.
type family struct {
	rise   int
	key    []int
	shifts []int // along the row
}

// NewPass returns a pass at level 0 that will go no further than last.
func NewPass(space *model.Space, arith cells.Arith, last int) *Pass {
	start := make([]int, len(space.Frame.Basis))
	var layers []*cells.Layer
	if space.Open.Contains(start) && !space.Region.Blocks(space.Frame.Origin) {
		first := &cells.Layer{Bits: 1}
		first.Reset(0, 1, len(start)-2)
		first.Append(start[2:], 0, 0)[0] = arith.One()
		layers = append(layers, first)
	}
	return Resume(space, arith, space.Region.View(space.Frame, region.Omit{}), layers, 0, last)
}

// Resume returns a pass that goes on from a snapshot, whose layers it takes over.
// The view is that of the space's frame.
func Resume(space *model.Space, arith cells.Arith, view *region.View, layers []*cells.Layer, level, last int) *Pass {
	p := &Pass{space: space, arith: arith, view: view, last: last, level: level, reported: level, width: 1}
	p.builder.merge.box = space.Open.Box
	p.growth = math.Log2(float64(max(len(space.Steps), 1))) + 1e-9
	for _, layer := range layers {
		if len(layer.Runs) > 0 {
			p.layers, p.bytes, p.width = append(p.layers, layer), p.bytes+layer.Bytes(), max(p.width, layer.Width)
		}
	}
	for _, step := range slices.SortedFunc(slices.Values(space.Steps), slices.Compare) {
		rise, key, shift := step[0], step[1:len(step)-1], step[len(step)-1]
		if n := len(p.families); n == 0 || p.families[n-1].rise != rise || !slices.Equal(p.families[n-1].key, key) {
			p.families, p.rises = append(p.families, family{rise: rise, key: key}), append(p.rises, rise)
		}
		latest := &p.families[len(p.families)-1]
		latest.shifts = append(latest.shifts, shift)
	}
	p.rises = slices.Compact(p.rises)
	return p
}

// Keep makes the pass keep every layer from now on.
func (p *Pass) Keep() { p.keep = true }

// Layers returns the layers that the pass holds, in ascending order. Unless it
// keeps them, they are valid only until it advances.
func (p *Pass) Layers() []*cells.Layer { return p.layers }

// Layer returns the current level's layer, or nil if it is empty.
func (p *Pass) Layer() *cells.Layer { return cells.Find(p.layers, p.level) }

// At implements model.Pass.
func (p *Pass) At(u []int) []uint64 { return p.Layer().At(u) }

// Snapshot implements model.Pass.
func (p *Pass) Snapshot(work.Job) []*cells.Layer {
	var copies []*cells.Layer
	for _, layer := range p.layers {
		copies = append(copies, layer.Copy(p.arith, p.space.Open, layer.Width))
	}
	return copies
}

// Next returns the next level that a step leads to, or math.MaxInt if there is none.
func (p *Pass) Next() int {
	next := math.MaxInt
	for _, rise := range p.rises {
		if i := cells.After(p.layers, p.level-rise); i < len(p.layers) {
			next = min(next, p.layers[i].Level+rise)
		}
	}
	return next
}

// Advance implements model.Pass.
func (p *Pass) Advance(job work.Job, level int) error {
	for next := p.Next(); next <= level; next = p.Next() {
		layer, err := p.build(job, next)
		if err != nil {
			return err
		}
		if len(layer.Runs) > 0 {
			p.layers, p.bytes = append(p.layers, layer), p.bytes+layer.Bytes()
		} else {
			p.spare = layer
		}
		p.drop()
	}
	p.level = level
	return nil
}

// drop lets go of the layers that no step leads on from any more.
func (p *Pass) drop() {
	spent := cells.After(p.layers, p.level-p.rises[len(p.rises)-1])
	if p.keep || spent == 0 {
		return
	}
	for _, layer := range p.layers[:spent] {
		p.bytes, p.spare = p.bytes-layer.Bytes(), layer
	}
	const fewLayers = 16 // moving these is cheaper than letting the slice creep and be reallocated
	if len(p.layers) <= fewLayers {
		p.layers = slices.Delete(p.layers, 0, spent)
	} else {
		clear(p.layers[:spent])
		p.layers = p.layers[spent:]
	}
}

// prepare brings the sources of a level to one width that its sums can't
// outgrow, and returns an empty layer for it.
func (p *Pass) prepare(level int) *cells.Layer {
	// Measuring reads a whole layer, so a new width leaves some bits to spare.
	const spareBits = 12
	bits := p.sourceBits(level, false)
	if bits > p.arith.Capacity(p.width) {
		bits = p.sourceBits(level, true)
		p.width = max(p.width, p.arith.Width(bits+spareBits))
	}
	for _, rise := range p.rises {
		if source := cells.Find(p.layers, level-rise); source != nil && source.Width < p.width {
			p.bytes -= source.Bytes()
			*source = *source.Copy(p.arith, p.space.Open, p.width)
			p.bytes += source.Bytes()
		}
	}
	layer := p.spare
	if p.spare = nil; layer == nil {
		layer = new(cells.Layer)
	}
	layer.Reset(level, p.width, len(p.space.Frame.Basis)-2)
	layer.Bits = bits
	return layer
}

// sourceBits bounds the sum of a level's cells by those of its sources.
func (p *Pass) sourceBits(level int, measure bool) float64 {
	bits := 0.0
	for _, rise := range p.rises {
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
		bits = max(bits, source.Bits+p.growth)
	}
	return bits
}

// pay accounts for some work. Now and then it moves the meter, and stops a run
// that has outgrown the memory limit or, at its present pace, the time limit.
func (p *Pass) pay(job work.Job, words int) error {
	const wordsBetweenLooks, patience = 1 << 20, 50
	if p.unpaid += words; p.unpaid < wordsBetweenLooks {
		return nil
	}
	if p.unpaid = 0; p.level == p.reported {
		return job.Err()
	}
	if p.survey == nil {
		p.survey = new(p.space.Survey(p.arith, p.last))
	}
	// The clock is read only for the limit. Sparse levels may hold no work, so they foretell nothing.
	now, levels := time.Now(), float64(p.level-p.reported)
	foretold := work.Cost{Seconds: now.Sub(p.lookedAt).Seconds() / levels * float64(p.last-p.level) / 2}
	if err := job.Afford(foretold); err == nil || len(p.rises) > 1 {
		p.tooSlow = 0
	} else if p.tooSlow++; p.tooSlow > patience {
		return err
	}
	done := p.survey.Done(p.level) - p.survey.Done(p.reported)
	p.reported, p.lookedAt = p.level, now
	return job.Advance(done)
}
