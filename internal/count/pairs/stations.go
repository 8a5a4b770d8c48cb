package pairs

import (
	"context"
	"math/big"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A station is a point at which paths start, end or are cut off. With a length, it is a point at one time.
type station struct {
	stepset.End
	height *big.Int // which rises along any path
	place  int      // among the stations, once they are in order

	isStart, isEnd, isBlocked bool
	isTail                    bool       // of a closed edge
	closedFrom                []*station // the tails of those that lead here
}

// A network is the stations of a graph, and what is left of the graph between them.
type network struct {
	stations []*station
	sources  []*station // those that may have a surplus
	index    vec.Index  // of each station's point and length, until the stations are sorted

	steps   *stepset.Set
	blocked shape.Set
}

// mostStations bounds each kind of station. So many make millions of pairs.
const mostStations = 1 << 11

// newNetwork returns a graph's network, or nil if the graph has too many stations, or only a start and an end.
func newNetwork(ctx context.Context, whole *graph.Graph) *network {
	g, edges, onlyEdges := whole.ClosedEdges()
	if !onlyEdges || len(edges) > mostStations || edges != nil && g.Steps.Timed || g.HidesTime() ||
		g.Steps.Unlisted != nil || g.Steps.Len() == 0 {
		return nil
	}
	if g.Spread == nil && edges == nil && len(g.Region.Points) > mostStations*g.Axes() { // which are slow even to index
		return nil
	}
	steps, err := g.Steps.ForOneStart(ctx)
	n := &network{steps: steps, blocked: g.Region.Set}
	if err != nil || !n.addStartsAndEnds(g) {
		return nil
	}
	// Between the points of a box, other methods are quicker round obstacles than this one is.
	isBox := steps.Unit || steps.Solver() != nil
	if r := &g.Region; !isBox && !steps.Timed && r.Listable() && r.ListLength(nil) <= mostStations {
		n.blocked = &shape.Beyond{Fences: slices.Concat(r.Fences, r.Box.Fences())}
		for point := range slices.Chunk(r.List(nil), g.Axes()) {
			n.at(point, stepset.AnyLength).isBlocked = true
		}
	}
	for _, edge := range edges {
		if g.Region.Box.Contains(edge.From) {
			tail, head := n.at(edge.From, stepset.AnyLength), n.at(edge.To, stepset.AnyLength)
			tail.isTail, head.closedFrom = true, append(head.closedFrom, tail)
		}
	}
	if whole.IsPlain() && len(n.stations) <= 2 {
		return nil
	}
	slices.SortStableFunc(n.stations, func(a, b *station) int { return a.height.Cmp(b.height) })
	for place, s := range n.stations {
		if s.place = place; s.isStart || s.isBlocked || s.closedFrom != nil {
			n.sources = append(n.sources, s)
		}
	}
	return n
}

// addStartsAndEnds adds a station for each open start and end, or returns false if there may be too many.
func (n *network) addStartsAndEnds(g *graph.Graph) bool {
	starts, ends := g.Starts(), polytope.Box{Lo: g.To, Hi: g.To}
	least, most := g.Lengths()
	if g.To == nil && g.Spread == nil {
		return false
	} else if g.To == nil {
		ends = g.Spread.Ends.Bounds()
	}
	if starts.Volume() > mostStations || ends.Volume()*float64(most-least+1) > mostStations {
		return false
	}
	blocks := g.Region.Tester()
	isOpen := func(point []int) bool { return g.Region.Box.Contains(point) && !blocks(point) }
	for point, more := slices.Clone(starts.Lo), true; more; more = starts.Next(point) {
		if isOpen(point) {
			n.at(point, min(least, 0)).isStart = true
		}
	}
	for point, more := slices.Clone(ends.Lo), true; more; more = ends.Next(point) {
		for length := least; length <= most && isOpen(point) && g.EndsAt(point); length++ {
			n.at(point, length).isEnd = true
		}
	}
	return true
}

// at returns the station at a point and a length, which it adds if it must.
func (n *network) at(point []int, length int) *station {
	number, isNew := n.index.Add(append(slices.Clone(point), length))
	if isNew {
		s := &station{End: stepset.End{To: slices.Clone(point), Length: length}, height: big.NewInt(int64(length))}
		if length == stepset.AnyLength {
			s.height = n.steps.Height(point)
		}
		n.stations = append(n.stations, s)
	}
	return n.stations[number]
}

// sourcesOf returns the stations from which the paths to one must be counted.
func (n *network) sourcesOf(s *station) []*station {
	if !s.isEnd && !s.isBlocked && !s.isTail {
		return nil
	}
	return n.sources[:sort.Search(len(n.sources), func(i int) bool { return n.sources[i].height.Cmp(s.height) >= 0 })]
}

// pairs returns how many counts there are between stations.
func (n *network) pairs() (pairs int) {
	for _, s := range n.stations {
		pairs += len(n.sourcesOf(s))
	}
	return pairs
}
