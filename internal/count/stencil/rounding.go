package stencil

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// rounding is how a pass does without the exact counts. It loses paths in two ways, and never gains any. Each loss is a
// small share of the course's bound on all the paths to a level, 2^bits(level):
//
//   - A group begins by rounding its cells down to so many bits below that bound. Whatever a cell loses would
//     have grown no faster than the bound does, so its share stays below 2^−kept.
//   - A forward pass keeps within half-spaces that hardly any path leaves. See chernoff.go.
//
// So the result is precise if it isn't far below the bound. That suits chances, which mostly aren't tiny. The request's
// Deficit says how far below it is known to be.
type rounding struct {
	precision int
	deficit   float64 // that is allowed for
	kept      int

	cells        float64 // that have been rounded, in the windows noted so far
	beyondFences float64 // log2 of the share of the paths that leave the half-spaces of chernoff.go
	firstCut     int     // the first level on which a path can have done so
}

// setRounding lets the course round, if the request does and the numbers are long enough to gain by it.
func (c *course) setRounding(r *method.Request) {
	const spareBits = 6 // for a result a little below its bound, and for what boundLoss gives away
	if r.Precision == 0 {
		return
	}
	last := float64(c.space.Last + 1)
	own := &rounding{precision: r.Precision, deficit: r.Deficit, beyondFences: math.Inf(-1), firstCut: math.MaxInt}
	if c.space.Graph.To != nil || readsStates(r) { // the paths spread out over √t points along each axis
		own.deficit = max(own.deficit, float64(c.space.Coordinates()-c.first)*math.Log2(2*math.Pi*last)/2)
	}
	bits := float64(r.Precision) + own.deficit + spareBits + c.startBits
	if 2*bits > c.bits(c.space.Last) {
		return
	}
	c.rounding = own
	if c.points == nil && c.space.Graph.Starts().Volume() == 1 {
		c.countsTrapped = c.hasOnlyTraps(r)
		c.fenceIn(bits)
	}
	box, _ := c.space.Hull.Slab(c.space.Last/2, c.space.Last/2+1)
	own.kept = int(bits + math.Log2(max(box.Volume(), 1)*last/float64(c.groupLevels())))
}

// hasOnlyTraps reports whether every sequence of steps of an end's length is a path, unless it lands on one of some
// points and boxes.
func (c *course) hasOnlyTraps(r *method.Request) bool {
	g := c.space.Graph
	least, most := g.Lengths()
	hasOneLength := g.Steps.Timed && !r.Cumulative && (least == most || r.Want == method.EachEnd)
	endsAnywhere := g.To == nil && !readsStates(r) && (g.Spread == nil || g.Spread.Ends.IsOpen()) &&
		!slices.ContainsFunc(vec.UpTo(g.Axes()), g.CutsShort)
	hasTraps := len(g.Region.Fences) == 0 && !g.Region.AsksEachPoint() && !g.Region.IsOpen()
	return hasOneLength && endsAnywhere && hasTraps && g.Features()&graph.HasModes == 0
}

// untrapped returns all the sequences of steps up to a level, less the trapped ones. Those are given as a running sum
// that has been brought up to some level.
func (c *course) untrapped(level int, running *sum, summed int) *sum {
	power := func(n int) *big.Int { return new(big.Int).Exp(c.totalWeight(), big.NewInt(int64(n)), nil) }
	// Each trapped path stands for all its ways on. A path that the pass has lost would have been trapped on at most
	// one level, so the loss is added once, here, and not with each level's reading.
	trapped, lost := running.clone(), &sum{shift: running.shift}
	c.boundLoss(lost, level)
	trapped.timesPlus(power(level-summed), lost)

	rest := new(sum)
	rest.lost.Lsh(&trapped.lost, uint(trapped.shift))
	rest.ways.Lsh(&trapped.ways, uint(trapped.shift)).Add(&rest.ways, &rest.lost).Sub(power(level), &rest.ways)
	return rest
}

// totalWeight returns the sum of the weights of all the arcs into the first mode.
func (c *course) totalWeight() *big.Int {
	total := int64(0)
	for _, a := range c.into[0] {
		total += a.factor
	}
	return big.NewInt(total)
}

// note accounts for the rounding that a window begins with.
func (r *rounding) note(w *window) {
	if r != nil && w.shift > 0 && w.boxes != nil {
		r.cells += w.boxes[0].Volume() / float64(w.boxes[0].Hi[0]-w.boxes[0].Lo[0]+1)
	}
}

// boundLoss sets a sum's lost to more than all that has been lost on the way to its level, in the windows noted so far.
func (c *course) boundLoss(s *sum, level int) {
	r := c.rounding
	if r == nil || s.shift == 0 && level < r.firstCut {
		return
	}
	share := r.beyondFences // as a logarithm
	if s.shift > 0 {
		share = max(share, math.Log2(r.cells)-float64(r.kept)) + 1 // a sum of two is at most twice the greater
	}
	const margin = 1e-3 // for the errors of floating point
	// If nothing has been rounded, the loss is a whole number, and so one below 1 is 0.
	if bits := c.bits(level) - float64(s.shift) + share + margin; bits > 0 || s.shift > 0 {
		s.lost.Lsh(big.NewInt(1), uint(max(math.Ceil(bits), 0)))
	}
}

// A sum is a weight of paths that is from ways to ways+lost, times 2^shift.
type sum struct {
	ways, lost big.Int
	shift      int
}

func (s *sum) clone() *sum {
	other := &sum{shift: s.shift}
	other.ways.Set(&s.ways)
	other.lost.Set(&s.lost)
	return other
}

// timesPlus multiplies s by a factor, and adds a sum whose shift is no less.
func (s *sum) timesPlus(factor *big.Int, other *sum) {
	for _, part := range [][2]*big.Int{{&s.ways, &other.ways}, {&s.lost, &other.lost}} {
		part[0].Mul(part[0], factor).Rsh(part[0], uint(other.shift-s.shift)).Add(part[0], part[1])
	}
	if other.shift > s.shift { // each of the two was rounded down
		s.lost.Add(&s.lost, big.NewInt(2))
	}
	s.shift = other.shift
}

// checkPrecision returns an error unless the paths up to a level are as precise as was asked.
func (r *reader) checkPrecision(s *sum, level int) error {
	if r.rounding == nil {
		return nil
	}
	if level > r.lastAlive && !r.countsTrapped {
		// All the paths were rounded away by that level, so suppose that their share goes on falling as fast.
		bits := float64(r.rounding.kept)
		return &method.Imprecise{Deficit: bits * float64(r.space.Last+1) / float64(r.lastAlive+1)}
	}
	// So many more bits would have made the loss small enough.
	short := max(s.lost.BitLen()+r.rounding.precision+1-s.ways.BitLen(), 1)
	switch {
	case s.lost.Sign() == 0 || new(big.Int).Lsh(&s.lost, uint(r.rounding.precision)).Cmp(&s.ways) <= 0:
		return nil
	case s.ways.Cmp(&s.lost) < 0: // which leaves no telling how small the result is
		short += r.rounding.kept
	}
	// A later end may well be further below its bound. But it may not, so the deficit grows only by steps.
	growth := min(float64(r.space.Last+1)/float64(level+1), 2)
	return &method.Imprecise{Deficit: (r.rounding.deficit + float64(short)) * growth}
}
