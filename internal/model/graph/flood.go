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

// Flooded is a search for the shortest paths by package flood. That is over twenty times as fast as a searcher, but
// must first look at every point of the region.
type Flooded struct {
	*flood.Flood
	// Ends is the states in which the shortest paths end.
	Ends []flood.Part

	grid    *flood.Grid
	box     polytope.Box
	classes []int // of each mode; twins have the same
	firsts  []int // the first mode of each class
}

// A flood may take over after FloodVisits of a searcher, each of which is taken to have cost VisitSeconds. Tests force
// them to extremes.
var FloodVisits, VisitSeconds = 1 << 12, 150e-9

// planFlood returns a flood that could do the searcher's work, or nil. It also estimates what that costs to begin with.
func (s *searcher) planFlood() (*Flooded, work.Cost) {
	const tileSeconds, tileBytes, mostArcs = 15e-9, 160, 1 << 12
	g, f, found := s.graph, new(Flooded), false
	f.box, found = g.Region.Bounds().Intersect(s.lasting.Box)
	if !found || s.withTime || s.values != nil || g.Via != nil || len(g.Modes)*g.Steps.Len() > mostArcs {
		return nil, work.Cost{}
	}
	for mode, twin := range s.twins {
		if twin == mode {
			f.firsts = append(f.firsts, mode)
		}
		f.classes = append(f.classes, slices.Index(f.firsts, twin))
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

// run searches up to the first level on which a path can end, and returns what it found on each level. It leaves
// Ends nil if there is none.
func (f *Flooded) run(s *searcher) (levels []reached, _ error) {
	const statesBetweenChecks, levelWork, levelBytes = 1 << 20, 16, 48
	g, mostArcs := s.graph, 1
	ends, err := f.begin(s)
	if err != nil {
		return nil, err
	}
	for _, mode := range g.Modes {
		mostArcs = max(mostArcs, len(mode.Arcs))
	}
	tiles, growth := ends.Tiles(), math.Log2(float64(mostArcs))*(1+1e-9)
	for unwatched := 0; ; {
		states := f.Advance()
		levels = append(levels, reached{states, growth * float64(len(levels))})
		for class, mode := range f.firsts {
			if g.Modes[mode].Ends {
				f.Ends = f.Meeting(f.Ends, class, ends, tiles)
			}
		}
		if f.Ends != nil || states == 0 {
			return levels, nil
		}
		if unwatched += states + levelWork; unwatched > statesBetweenChecks {
			bytes := f.Bytes() + float64(8*f.grid.Tiles*len(g.Zones)+levelBytes*len(levels))
			err := s.job.Afford(work.Cost{Bytes: bytes, Seconds: time.Since(s.began).Seconds()})
			if unwatched, err = 0, cmp.Or(s.job.Err(), err); err != nil {
				return levels, err
			}
		}
	}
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
