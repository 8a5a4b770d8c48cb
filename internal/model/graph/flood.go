package graph

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/flood"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// Flooded is a search for the shortest paths by package flood. A flood is over twenty times as fast as a searcher,
// but must first look at every point of the region.
type Flooded struct {
	*flood.Flood
	// Ends is the states in which the shortest paths end.
	Ends []flood.Part

	grid    *flood.Grid
	box     polytope.Box
	classes []int // of each mode; modes with the same representative share a class
	firsts  []int // the first mode of each class
}

// These say when a flood takes over from a searcher. Tests force them to extremes.
var (
	FloodVisits  = 1 << 12 // the fewest visits that a searcher makes first
	VisitSeconds = 150e-9  // the assumed cost of one visit
)

// planFlood returns a flood that could do the searcher's work, and the estimated cost of setting it up. It returns
// nil if no flood could.
func (s *searcher) planFlood() (*Flooded, work.Cost) {
	const tileSeconds, tileBytes, mostArcs = 15e-9, 160, 1 << 12
	g, f, found := s.graph, new(Flooded), false
	f.box, found = g.Region.Bounds().Intersect(s.lasting.Box)
	if !found || s.withTime || s.values != nil || g.Via != nil || len(g.Modes)*g.Steps.Len() > mostArcs {
		return nil, work.Cost{}
	}
	for mode, first := range s.representatives {
		if first == mode {
			f.firsts = append(f.firsts, mode)
		}
		f.classes = append(f.classes, slices.Index(f.firsts, first))
	}
	if f.grid = flood.NewGrid(f.box, g.Steps.Vectors(), math.MaxInt32/len(f.firsts)); f.grid == nil {
		return nil, work.Cost{}
	}
	testSeconds := g.Region.TestSeconds() + g.Spread.Ends.TestSeconds()
	for _, zone := range g.Zones {
		if zone.Guard != nil {
			testSeconds += zone.Guard.TestSeconds()
		}
	}
	return f, work.Cost{
		Seconds: float64(f.grid.Tiles)*float64(len(f.firsts)+len(g.Zones))*tileSeconds + f.box.Volume()*testSeconds,
		Bytes:   float64(f.grid.Tiles) * (tileBytes*float64(len(f.firsts)) + 8*float64(len(g.Zones))),
	}
}

// run searches up to the first level on which a path can end, and returns what it found on each level. It leaves Ends
// nil if no path can end.
func (f *Flooded) run(s *searcher) (levels []reached, _ error) {
	g, mostArcs := s.graph, 1
	ends, err := f.begin(s)
	if err != nil {
		return nil, err
	}
	var isEnding []bool
	for _, mode := range f.firsts {
		isEnding, mostArcs = append(isEnding, g.Modes[mode].Ends), max(mostArcs, len(g.Modes[mode].Arcs))
	}
	f.Ends, err = f.Search(s.job, ends, isEnding, func() error {
		bytes := f.Bytes() + float64(8*f.grid.Tiles*len(g.Zones))
		return cmp.Or(s.job.Err(), s.job.Afford(work.Cost{Bytes: bytes, Seconds: time.Since(s.began).Seconds()}))
	})
	growth := math.Log2(float64(mostArcs)) * (1 + 1e-9)
	for distance, states := range f.Reached {
		levels = append(levels, reached{states, growth * float64(distance)})
	}
	return levels, err
}

// begin makes the flood, with its starts. It returns the points at which paths may end.
func (f *Flooded) begin(s *searcher) (ends flood.Set, err error) {
	g, box := s.graph, f.box.Clone()
	box.Include(g.Starts().Lo)
	box.Include(g.Starts().Hi)
	if err := g.shrinkRegion(box); err != nil { // in which its conditions are likely to fit words
		return nil, err
	}
	zones := map[int]flood.Set{}
	for i, zone := range g.Zones {
		if zones[i], err = f.grid.Open(s.job, zone.Guard, zone.Closed); err != nil {
			return nil, err
		}
	}
	var arcs []flood.Arc
	scratches := sync.Pool{New: func() any { return new(Scratch) }}
	for class, mode := range f.firsts {
		for _, arc := range g.Modes[mode].Arcs {
			own := flood.Arc{From: class, To: f.classes[arc.To], Step: g.Steps.Vectors()[arc.Step]}
			if own.Zone = zones[g.Modes[arc.To].Zone]; g.mayObstruct(arc.Step) {
				own.IsObstructed = func(point []int) bool {
					scratch := scratches.Get().(*Scratch)
					defer scratches.Put(scratch)
					return g.ObstructsFrom(scratch, point, arc.Step)
				}
			}
			arcs = append(arcs, own)
		}
	}
	open, err := f.grid.Open(s.job, g.Region.WithFences(slices.Concat(g.Region.Fences, s.lasting.Fences)))
	if err != nil {
		return nil, err
	}
	f.Flood = flood.New(f.grid, open, len(f.firsts), arcs)
	for m, mode := range g.Modes {
		if mode.Starts {
			f.Start(f.classes[m], g.Starts(), zones[mode.Zone])
		}
	}
	return f.grid.Open(s.job, &g.Spread.Ends)
}
