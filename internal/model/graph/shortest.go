package graph

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"time"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// distances holds how many steps the shortest path to each state has. The shortest
// paths are then those that are at every state as early as any path can be, so a DP
// needs to visit each state only once: on the level of its distance.
//
// The states are kept in small pages of neighbours, since the search may have no bounds.
type distances struct {
	pages    map[string]*[pageStates]int32 // 1 more than a distance; 0 if not reached, and −1 if not allowed
	shifts   []uint                        // for each axis: a page is 2^shift points wide
	withTime bool                          // a pattern reads t, so a state at another time is another state
	levels   []reached
}

// reached is what the search found on one level.
type reached struct {
	states int
	bits   float64 // from any one start, fewer than 2^bits shortest paths lead there
}

// A page of 64 states wastes little where paths keep to a line, and takes about
// pageBytes with its entry in the map.
const pageBits, pageStates, pageBytes = 6, 1 << pageBits, 4*pageStates + 80

func newDistances(axes int, withTime bool) *distances {
	d := &distances{pages: map[string]*[pageStates]int32{}, shifts: make([]uint, axes), withTime: withTime}
	for bit := range pageBits {
		d.shifts[bit%axes]++
	}
	return d
}

// locate returns the key of a state's page, in the given storage, and its place there.
func (d *distances) locate(key []byte, pointAndTime []int, mode int) ([]byte, int) {
	key, place := binary.AppendUvarint(key[:0], uint64(mode)), 0
	for axis, shift := range d.shifts {
		x := pointAndTime[axis]
		key, place = binary.AppendVarint(key, int64(x>>shift)), place<<shift|x&(1<<shift-1)
	}
	if d.withTime {
		key = binary.AppendVarint(key, int64(pointAndTime[len(d.shifts)]))
	}
	return key, place
}

// isEarliest reports whether no path is in a state sooner than at its t.
func (d *distances) isEarliest(scratch *Scratch, pointAndTime []int, mode int) bool {
	var place int
	scratch.key, place = d.locate(scratch.key, pointAndTime, mode)
	page := d.pages[string(scratch.key)]
	return page != nil && int(page[place]) == pointAndTime[len(d.shifts)]+1
}

// searcher is a breadth-first search of a graph's states.
type searcher struct {
	*distances
	graph   *Graph
	job     work.Job
	blocks  func(point []int) bool
	lasting *polytope.Polytope // the limits on the last point that no step can get back within
	values  *valueModes        // nil unless only some values of the statistic count
	key     []byte
	scratch Scratch
	next    []int        // the states of the level being found: each a point, t and a mode
	box     polytope.Box // round all so far
	visits  int
	began   time.Time
}

// KeepShortest restricts a graph that has a Spread to its shortest paths. It finds the first level on
// which a path can end, and the distances up to there.
func (g *Graph) KeepShortest(job work.Job) error {
	spread, axes := g.Spread, g.Axes()
	s := &searcher{graph: g, job: job, blocks: g.Region.Tester(), began: time.Now()}
	s.distances = newDistances(axes, g.ZonesReadTime())
	if g.Statistic != nil && g.Statistic.IsBounded() {
		var err error
		s.values, err = newValueModes(g)
		if err != nil {
			return err
		}
		readsTime := func(e Effect) bool { return slices.Contains(e.Adds.Reads(), axes) }
		s.withTime = s.withTime || slices.ContainsFunc(g.Effects, readsTime)
	}
	s.lasting = polytope.New(g.Region.Box, slices.DeleteFunc(slices.Clone(spread.Limits), func(limit polytope.Fence) bool {
		return slices.ContainsFunc(g.Steps.Vectors(), func(step []int) bool { return limit.Dot(step).Sign() < 0 })
	}))
	s.box = spread.Starts.Clone()
	g.Unreachable = g.Hopeless()
	var level []int
	err := s.start()
	for bits := 0.0; err == nil && !g.Unreachable; {
		level, s.next = s.next, level[:0]
		s.levels = append(s.levels, reached{len(level) / (axes + 2), bits})
		for state := range slices.Chunk(level, axes+2) {
			if s.isEnd(state[:axes+1], state[axes+1]) {
				spread.First, spread.Last = state[axes], state[axes]
				if s.values == nil { // otherwise its modes aren't the graph's, and the length must do
					spread.shortest = s.distances
				}
				return g.shrinkRegion(s.box)
			}
		}
		var ways int
		ways, err = s.expand(level)
		bits += math.Log2(float64(max(ways, 1))) * (1 + 1e-9)
		g.Unreachable = len(s.next) == 0
	}
	spread.Last = len(s.levels)
	return err
}

// shrinkRegion compiles the obstacles anew, for a box that holds every path.
func (g *Graph) shrinkRegion(box polytope.Box) error {
	if err := g.Region.Compile(g.Region.Set, box); err != nil || g.Obstruction == nil {
		return err
	}
	return g.Obstruct(*g.Obstruction)
}

// ErrTooFar is the error for a path that could pass the limit on coordinates.
var ErrTooFar = fault.Limitf("paths of this problem can pass the limit of ±10^18 on a coordinate: " +
	"shorten them, or bound the region")

func (s *searcher) isEnd(pointAndTime []int, mode int) bool {
	return s.graph.Modes[s.values.own(mode)].Ends && !s.graph.Spread.Ends.Blocks(pointAndTime[:len(s.shifts)]) &&
		s.values.mayEnd(mode, pointAndTime)
}

func (s *searcher) start() error {
	starts, found := s.graph.Starts().Intersect(s.graph.Region.Bounds())
	for point := append(slices.Clone(starts.Lo), 0); found; found = starts.Next(point[:len(starts.Lo)]) {
		for m, mode := range s.graph.Modes {
			if mode.Starts {
				s.visit(point, s.values.after(none, m, mode.AtStart, point))
			}
		}
		if err := s.watch(); err != nil {
			return err
		}
	}
	return nil
}

// expand visits all that one step leads to from a level. It returns the most ways in
// which a shortest path can go on from any one state.
func (s *searcher) expand(level []int) (most int, err error) {
	axes, steps := len(s.shifts), s.graph.Steps.Vectors()
	next := make([]int, axes+1)
	for state := range slices.Chunk(level, axes+2) {
		if slices.Min(state[:axes]) < -fault.MaxCoordinate || slices.Max(state[:axes]) > fault.MaxCoordinate {
			return 0, ErrTooFar
		}
		ways := 0
		next[axes] = state[axes] + 1
		for _, arc := range s.graph.Modes[s.values.own(state[axes+1])].Arcs {
			if s.graph.ObstructsFrom(&s.scratch, state[:axes], arc.Step) {
				continue
			}
			for axis, x := range steps[arc.Step] {
				next[axis] = state[axis] + x
			}
			if s.visit(next, s.values.after(state[axes+1], int(arc.To), arc.Effect, next)) {
				ways++
			}
		}
		most = max(most, ways)
		if err := s.watch(); err != nil {
			return 0, err
		}
	}
	return most, nil
}

// visit notes a state, and reports whether it is allowed and no path was there sooner.
func (s *searcher) visit(pointAndTime []int, mode int) bool {
	s.visits++
	if mode == none {
		return false
	}
	var place int
	s.key, place = s.locate(s.key, pointAndTime, mode)
	page := s.pages[string(s.key)]
	if page == nil {
		page = new([pageStates]int32)
		s.pages[string(s.key)] = page
	}
	point, t := pointAndTime[:len(s.shifts)], pointAndTime[len(s.shifts)]
	if page[place] == 0 {
		page[place] = -1
		if s.lasting.Contains(point) && !s.blocks(point) && s.graph.InZone(s.values.own(mode), pointAndTime) {
			page[place] = int32(t + 1)
			s.next = append(append(s.next, pointAndTime...), mode)
			s.box.Include(point)
		}
	}
	return int(page[place]) == t+1
}

// watch holds the search to the limits, now and then.
func (s *searcher) watch() error {
	const visitsBetweenChecks, levelBytes, garbageFactor = 1 << 14, 16, 3
	if s.visits < visitsBetweenChecks {
		return nil
	}
	s.visits = 0
	if len(s.levels) > math.MaxInt32-2*visitsBetweenChecks {
		return fault.Limitf("no path of up to 2^31 steps, which is the limit of the search, reaches an end")
	}
	bytes := len(s.pages)*(pageBytes+len(s.key)) + s.values.bytes() + garbageFactor*(8*cap(s.next)+levelBytes*len(s.levels))
	err := s.job.Afford(work.Cost{Bytes: float64(bytes), Seconds: time.Since(s.began).Seconds()})
	return cmp.Or(s.job.Err(), fault.Within(fmt.Sprintf("no path of up to %d steps reaches an end, and the search for one must stop", len(s.levels)-1), err))
}

// valueModes lets the search for the shortest paths tell them apart by their statistic,
// if only some values count. It numbers the pairs of a mode and a value as it meets them,
// and the search takes those for its modes. A nil *valueModes leaves modes as they are.
type valueModes struct {
	graph            *Graph
	pairs            []valueMode
	placeOf          map[string]int
	mayRise, mayFall bool
}

type valueMode struct {
	mode  int
	value *big.Rat
}

// none is the mode before a path starts, and after it has left the range for good.
const none = -1

func newValueModes(g *Graph) (*valueModes, error) {
	v, box := &valueModes{graph: g, placeOf: map[string]int{}}, g.PlacesAndTimes()
	for _, e := range g.Effects {
		evaluator, err := e.Adds.Compile(box.Lo, box.Hi)
		if err != nil {
			return nil, err
		}
		for _, extreme := range []*big.Int{evaluator.Least, evaluator.Most} {
			sign := extreme.Sign() * e.Adds.Content().Sign()
			v.mayRise, v.mayFall = v.mayRise || sign > 0, v.mayFall || sign < 0
		}
	}
	return v, nil
}

// own returns the graph's mode.
func (v *valueModes) own(pair int) int {
	if v == nil {
		return pair
	}
	return v.pairs[pair].mode
}

// after returns the pair that an effect leads to from another, with a new mode of the graph.
func (v *valueModes) after(pair, mode int, effect int32, at []int) int {
	if v == nil {
		return mode
	}
	value, wanted := new(big.Rat), v.graph.Statistic
	if pair != none {
		value = v.pairs[pair].value
	}
	value = v.graph.plus(value, effect, at)
	tooLow, tooHigh := wanted.Below(value), wanted.Above(value)
	if tooLow && !v.mayRise || tooHigh && !v.mayFall {
		return none
	}
	if !tooLow && !v.mayFall && wanted.Max == nil { // all higher values have the same future
		value = wanted.Min
	}
	key := strconv.Itoa(mode) + " " + value.RatString()
	if _, known := v.placeOf[key]; !known {
		v.placeOf[key], v.pairs = len(v.pairs), append(v.pairs, valueMode{mode, value})
	}
	return v.placeOf[key]
}

// mayEnd reports whether a path that ends at a point and t has a value in the range.
func (v *valueModes) mayEnd(pair int, at []int) bool {
	return v == nil || v.graph.Wants(v.graph.plus(v.pairs[pair].value, v.graph.Modes[v.own(pair)].AtEnd, at))
}

func (v *valueModes) bytes() int {
	const pairBytes = 250
	if v == nil {
		return 0
	}
	return pairBytes * len(v.pairs)
}
