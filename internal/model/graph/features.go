package graph

import "strings"

// Features is a set of the things that a graph may have besides its steps, its obstacles, one start and
// one end. Each method states the features that it knows, and is asked only about graphs that have no others.
type Features uint

// The features.
const (
	HasModes       Features = 1 << iota // what a path may do depends on its past, or on a zone
	HasVia                              // some of the modes and zones are those of via points
	HasSpread                           // paths have several starts, ends or lengths
	HasShortest                         // a path must reach each state as early as any can
	HasObstruction                      // a step can be stopped by a point that it doesn't land on
	HasWeights                          // a path may count for other than 1
	HasStatistic                        // a statistic's value is part of a state
	HasAvoidance                        // a path keeps off its own points or edges
	HasStates                           // the states are listed
	HasBest                             // the best paths are yet to be found, or only their statistic is wanted
	HasLoops                            // paths may be of any length, and their weights are chances
)

// Walkable is the features that a Space can stand for.
const Walkable = HasModes | HasVia | HasSpread | HasShortest | HasObstruction | HasWeights | HasStatistic | HasStates

// featureNames is in the order of the features' bits.
var featureNames = []string{
	"patterns or closed edges", "via points beside other rules", "several starts, ends or lengths", "shortest paths",
	"sliding steps or a map's corners", "weights or sums", "statistic", "self-avoiding paths or trails",
	"listed states", "best paths", "chances over every length",
}

// String names the features for people.
func (f Features) String() string {
	var names []string
	for bit, name := range featureNames {
		if f>>bit&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", or ")
}

// Features reads the graph's features off its modes, arcs and effects, whatever rule made those.
func (g *Graph) Features() (f Features) {
	if g.Via != nil {
		f |= HasVia
	}
	if g.Remembers() || g.Pieces == nil && !g.takesEveryStep() {
		f |= HasModes
	}
	if g.Spread != nil {
		f |= HasSpread
	}
	if g.distances() != nil {
		f |= HasShortest
	}
	if g.Obstruction != nil {
		f |= HasObstruction
	}
	if g.IsWeighted() {
		f |= HasWeights
	}
	if g.Statistic != nil {
		f |= HasStatistic
	}
	if g.Avoids != nil {
		f |= HasAvoidance
	}
	if g.States != nil {
		f |= HasStates
	}
	if g.Best != nil && (!g.Best.IsSettled || g.Best.OnlyValue) {
		f |= HasBest
	}
	if g.IsChain {
		f |= HasLoops
	}
	return f
}

// IsPlain reports whether the graph has no features: its only rule is to keep off the blocked points.
func (g *Graph) IsPlain() bool { return g.Features() == 0 }

// Remembers reports whether the graph has modes besides those of its via points. A point alone then
// doesn't tell which mode a path is in.
func (g *Graph) Remembers() bool { return len(g.Modes) != 2*len(g.Via)+1 }

// takesEveryStep reports whether a path may start and end in the first mode, and take every step from
// there into the same mode, wherever it is.
func (g *Graph) takesEveryStep() bool {
	mode := &g.Modes[0]
	for step, arc := range mode.Arcs {
		if int(arc.Step) != step || arc.To != 0 {
			return false
		}
	}
	return len(mode.Arcs) == g.Steps.Len() && mode.Zone == Anywhere && mode.Starts && mode.Ends
}
