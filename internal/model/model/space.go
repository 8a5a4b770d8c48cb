package model

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/basis"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Space is a problem as the passes see it. A state of a path has at least two
// coordinates, u: its level, and then its place in the level. The start is at 0,
// and every u in the frame is on the lattice of the steps, so rows have no holes.
type Space struct {
	Frame  region.Frame
	Region *region.Region
	Steps  [][]int // in the problem's order; each raises the level
	Last   int     // the level at which paths end
	Target []int   // nil if the end is free
	// Open holds every state of every path, and no point beyond the region's fences.
	Open *polytope.Polytope
	// Sides is nil unless the problem is Boxed. Then u[i] counts the steps along
	// Sides[i] for i > 0, and the rest of the level is along Sides[0].
	Sides []int

	moves     []Move           // along Sides
	cone      []polytope.Fence // no step lowers their left-hand sides
	looseCone bool             // they are not its facets
	growth    float64
	lattice   *basis.Lattice
	order     []int // of the lattice's coordinates
}

// Space returns the space of a problem that isn't Unreachable. Its first call
// must not be concurrent.
func (p *Problem) Space(ctx context.Context) (*Space, error) {
	if p.space != nil {
		return p.space, nil
	}
	s := &Space{Region: &p.Region, Frame: region.Frame{Origin: p.From}}
	var err error
	if p.Boxed() {
		err = s.setBoxed(p)
	} else {
		err = s.setLattice(ctx, p)
	}
	if err != nil {
		return nil, err
	}
	p.space = s
	return s, nil
}

func (s *Space) setBoxed(p *Problem) error {
	// The longest side is left implicit, which makes a level smallest, and rows
	// run along the next longest. On a board x is implicit, as Diagonals needs.
	order := make([]int, len(p.Sides))
	for i := range order {
		order[i] = i
	}
	if len(p.From) == 2 {
		slices.SortFunc(order, func(a, b int) int { return p.Steps.Moves[a].Axis - p.Steps.Moves[b].Axis })
	} else if len(order) > 1 {
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.Sides[a], p.Sides[b]) })
		order = append(order[len(order)-1:], order[:len(order)-1]...)
	}
	rank := max(len(order), 2)
	s.Sides, s.Steps = make([]int, rank), make([][]int, len(order))
	for range rank {
		s.Frame.Basis = append(s.Frame.Basis, make([]int, len(p.From)))
	}
	for i, step := range order {
		move := p.Steps.Moves[step]
		s.moves, s.Sides[i], s.Steps[step] = append(s.moves, move), p.Sides[step], make([]int, rank)
		s.Steps[step][0], s.Steps[step][i] = 1, 1
		s.Frame.Basis[i][s.moves[0].Axis] = -s.moves[0].Sign
		s.Frame.Basis[i][move.Axis] = move.Sign
		if s.Last += s.Sides[i]; s.Last > polytope.MaxCoordinate {
			return errTooLong
		}
	}
	s.Target = append([]int{s.Last}, s.Sides[1:]...)
	implicit := []polytope.Term{{Axis: 0, Coef: big.NewInt(1)}}
	for i := 1; i < rank; i++ {
		implicit = append(implicit, polytope.Term{Axis: i, Coef: big.NewInt(-1)})
		s.cone = append(s.cone, polytope.AtMost(i, 0))
	}
	s.cone = append(s.cone, polytope.Fence{Terms: implicit})
	s.Open = polytope.New(polytope.Box{Lo: make([]int, rank), Hi: s.Target}, s.fences([][]int{s.Target}))
	return nil
}

var errTooWide = fault.Limitf("these steps lead too far apart to follow: their lattice needs coordinates beyond 2^61")

func (s *Space) setLattice(ctx context.Context, p *Problem) error {
	if err := p.Steps.findLattice(ctx); err != nil {
		return err
	}
	s.lattice, s.growth = p.Steps.lattice, p.Steps.growth()
	for i := range s.lattice.Basis {
		s.order = append(s.order, i)
	}
	if err := s.arrange(p); err != nil || len(s.order) < 3 || s.Open.Empty {
		return err
	}
	// Rows are longest along the widest coordinate.
	slab, found := s.Open.Slab(s.Last/2, s.Last/2)
	if !found {
		slab = s.Open.Box
	}
	slices.SortStableFunc(s.order[1:], func(a, b int) int { return cmp.Compare(slab.Hi[a]-slab.Lo[a], slab.Hi[b]-slab.Lo[b]) })
	if s.order[len(s.order)-1] == len(s.order)-1 {
		slices.Sort(s.order)
		return nil
	}
	return s.arrange(p)
}

// arrange sets all that depends on the order of the lattice's coordinates.
func (s *Space) arrange(p *Problem) error {
	s.Frame.Basis, s.Steps, s.cone = nil, nil, nil
	for _, i := range s.order {
		vector, fits := s.lattice.Basis[i][1:].Ints(polytope.MaxCoordinate)
		if !fits {
			return errTooWide
		}
		s.Frame.Basis = append(s.Frame.Basis, vector)
	}
	if len(s.order) == 1 {
		s.Frame.Basis = append(s.Frame.Basis, make([]int, len(p.From)))
	}
	for _, coords := range s.lattice.Coords {
		step, fits := s.inOrder(coords)
		if !fits {
			return errTooWide
		}
		s.Steps = append(s.Steps, step)
	}
	normals, areFacets := basis.Cone(s.Steps)
	s.looseCone = !areFacets
	for _, normal := range normals {
		s.cone = append(s.cone, polytope.NewFence(normal.Pointers(), new(big.Int)))
	}
	var targets [][]int
	for _, end := range p.allEnds() {
		if end.To == nil {
			s.Last = max(s.Last, end.Length)
			continue
		}
		target, err := s.Locate(p, end)
		if err != nil {
			return err
		}
		if target != nil {
			s.Last, s.Target, targets = max(s.Last, target[0]), target, append(targets, target)
		}
	}
	rank := len(s.Frame.Basis)
	box := polytope.Box{Lo: make([]int, rank), Hi: make([]int, rank)}
	box.Hi[0] = s.Last
	for i := 1; i < rank; i++ {
		least, most := basis.Rates(s.Steps, i)
		box.Hi[i] = min(furthest(s.Last, most.Rat(), least.Rat(), nil), polytope.MaxCoordinate)
		box.Lo[i] = -min(furthest(s.Last, new(big.Rat).Neg(least.Rat()), new(big.Rat).Neg(most.Rat()), nil), polytope.MaxCoordinate)
	}
	if p.To != nil && targets == nil {
		s.Target, s.Open = make([]int, rank), &polytope.Polytope{Box: box, Empty: true}
		return nil
	}
	s.Open = polytope.New(box, s.fences(targets))
	// Where the box was cut short, the fences must stop every path a step before that.
	for _, step := range s.Steps {
		for i := 1; i < rank && !s.Open.Empty; i++ {
			if box.Hi[i] == polytope.MaxCoordinate && s.Open.Box.Hi[i]+step[i] > box.Hi[i] ||
				box.Lo[i] == -polytope.MaxCoordinate && s.Open.Box.Lo[i]+step[i] < box.Lo[i] {
				return errTooWide
			}
		}
	}
	return nil
}

func (s *Space) inOrder(coords basis.Vector) ([]int, bool) {
	ints, fits := coords.Ints(polytope.MaxCoordinate)
	u := make([]int, max(len(ints), 2))
	for i := range ints {
		u[i] = ints[s.order[i]]
	}
	return u, fits
}

// fences returns the region's fences, and those of the cones from the start and to the targets.
func (s *Space) fences(targets [][]int) []polytope.Fence {
	fences := s.FencesBefore(targets)
	for _, normal := range s.cone {
		fences = append(fences, normal.Facing(new(big.Int)))
	}
	for _, fence := range s.Region.Fences {
		fences = append(fences, fence.In(s.Frame.Origin, s.Frame.Basis))
	}
	return fences
}

// FencesBefore returns fences round every state from which a step leads on to one of the targets.
func (s *Space) FencesBefore(targets [][]int) []polytope.Fence {
	if len(targets) == 0 {
		return nil
	}
	fences := slices.Clone(s.cone)
	for i := range fences {
		fences[i].Max = fences[i].Dot(targets[0])
		for _, target := range targets[1:] {
			if height := fences[i].Dot(target); height.Cmp(fences[i].Max) > 0 {
				fences[i].Max = height
			}
		}
	}
	return fences
}

// Locate returns the state of p's paths at an end with a target, or nil if they have none.
func (s *Space) Locate(p *Problem, end End) ([]int, error) {
	if s.Sides != nil {
		if _, reachable := p.boxSides(nil, end); !reachable {
			return nil, nil
		}
		u := make([]int, len(s.Sides))
		s.BoxState(u, end.To)
		return u, nil
	}
	coords, found, err := p.Steps.locate(Difference(end.To, p.From), end.Length)
	if !found {
		return nil, err
	}
	u, fits := s.inOrder(coords)
	if !fits {
		return nil, errTooWide
	}
	return u, nil
}

// BoxState writes the state of a point of a Boxed problem's box to u.
func (s *Space) BoxState(u, point []int) {
	level := 0
	u[1] = 0
	for i, move := range s.moves {
		u[i] = (point[move.Axis] - s.Frame.Origin[move.Axis]) * move.Sign
		level += u[i]
	}
	u[0] = level
}

// centre returns the state about which Mirror turns the space.
func (s *Space) centre() []int {
	if s.Target != nil {
		return s.Target
	}
	centre := make([]int, len(s.Frame.Basis))
	centre[0] = s.Last
	return centre
}

// Mirror returns the space of the paths run backward, where u becomes its Target − u.
// The steps keep their coordinates.
func (s *Space) Mirror() *Space {
	mirrored := *s
	mirrored.Target = s.centre()
	mirrored.Frame, mirrored.Open = s.Frame.Mirror(mirrored.Target), s.Open.Mirror(mirrored.Target)
	mirrored.moves = nil
	for _, move := range s.moves {
		mirrored.moves = append(mirrored.moves, Move{move.Axis, -move.Sign})
	}
	return &mirrored
}

// Within returns the part of s that is inside more fences.
func (s *Space) Within(fences ...polytope.Fence) *Space {
	part := *s
	part.Open = s.Open.With(fences...)
	return &part
}

// Bits returns b such that fewer than 2^b paths lead to any state of the level.
func (s *Space) Bits(level int) float64 {
	const rounding = 1e-3
	if s.Sides == nil {
		return s.growth*float64(level) + rounding
	}
	// The largest multinomial has the most even parts that the sides allow.
	parts := slices.Sorted(slices.Values(s.Sides))
	for i := range parts {
		parts[i] = min(parts[i], level/(len(parts)-i))
		level -= parts[i]
	}
	return bignum.MultinomialBits(parts) + rounding
}

// LongestRise returns the most levels that a step climbs.
func (s *Space) LongestRise() int {
	rise := 1
	for _, step := range s.Steps {
		rise = max(rise, step[0])
	}
	return rise
}

// MostSteps returns how many steps a path can take to the level.
func (s *Space) MostSteps(level int) int {
	most := 0
	for _, step := range s.Steps {
		most = max(most, level/step[0])
	}
	return most
}

// Dense reports whether the steps are so short in the space's coordinates that
// they soon reach nearly every state that a Survey counts.
func (s *Space) Dense() bool {
	const short = 3
	return !s.looseCone && !slices.ContainsFunc(s.Steps, func(step []int) bool { return max(slices.Max(step), -slices.Min(step)) > short })
}
