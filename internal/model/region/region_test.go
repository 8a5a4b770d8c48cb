package region

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
)

// A trial is a random set, compiled for a random box. The set's own Contains is the reference.
type trial struct {
	*rand.Rand
	t      *testing.T
	seed   int
	box    polytope.Box
	set    shape.Set
	region *Region
}

// trials yields so many of them, each from a seed of its own. A box has from one to three axes, and
// one of its sides may be long enough to take several words of a mask.
func trials(t *testing.T, count int) iter.Seq[*trial] {
	return func(yield func(*trial) bool) {
		region := new(Region) // It is shared, so that Compile has to clear what the last trial left.
		for seed := range count {
			c := &trial{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, seed: seed, region: region}
			axes := []int{1, 2, 2, 2, 3}[c.IntN(5)]
			long := c.IntN(4 * axes)
			for axis := range axes {
				lo, width := c.between(-5, 3), c.between(0, 30/axes)
				if axis == long {
					width = c.between(60, []int{200, 700, 80}[axes-1])
				}
				c.box.Lo, c.box.Hi = append(c.box.Lo, lo), append(c.box.Hi, lo+width)
			}
			c.set = c.someSet()
			if err := region.Compile(c.set, c.box); err != nil {
				c.fail("%v", err)
			}
			if !yield(c) {
				return
			}
		}
	}
}

func (c *trial) fail(format string, args ...any) {
	c.t.Helper()
	c.t.Fatalf("seed %d, a %T in %v: %s", c.seed, c.set, c.box, fmt.Sprintf(format, args...))
}

func (c *trial) between(lo, hi int) int { return lo + c.IntN(hi-lo+1) }

// somePoint returns a point of the box, or one that is at most margin outside it.
func (c *trial) somePoint(margin int) []int {
	p := make([]int, len(c.box.Lo))
	for axis := range p {
		p[axis] = c.between(c.box.Lo[axis]-margin, c.box.Hi[axis]+margin)
	}
	return p
}

// someBox often reaches a side of the trial's box, since it may then become a fence or a wall.
func (c *trial) someBox(margin int) shape.Box {
	lo, hi := c.somePoint(margin), c.somePoint(margin)
	for axis := range lo {
		lo[axis], hi[axis] = min(lo[axis], hi[axis]), max(lo[axis], hi[axis])
		switch c.IntN(5) {
		case 0, 1:
			lo[axis], hi[axis] = c.box.Lo[axis]-margin, c.box.Hi[axis]+margin
		case 2:
			hi[axis] = c.box.Hi[axis] + margin
		}
	}
	return shape.Box{Lo: lo, Hi: hi}
}

// someCorner returns a corner of the box, and for each axis the direction that leads away from it.
func (c *trial) someCorner() (corner, signs []int) {
	for axis := range c.box.Lo {
		if c.IntN(2) == 0 {
			corner, signs = append(corner, c.box.Lo[axis]), append(signs, 1)
		} else {
			corner, signs = append(corner, c.box.Hi[axis]), append(signs, -1)
		}
	}
	return corner, signs
}

func (c *trial) someCondition() *shape.Where {
	forms := []string{ // of two axes and a small number
		"%[1]s <= 2%[2]s + %[3]d",
		"abs(%[1]s) + abs(%[2]s) <= 9*%[3]d",
		"%[1]s*%[2]s != %[3]d",
		"(%[1]s-4)^2 + (%[2]s-%[3]d)^2 > 9",
		"%[1]s >= -2 and (%[1]s+%[2]s) %% %[3]d != 1",
		"%[1]s %% %[3]d != 1 and %[2]s != 2",
		"gcd(%[1]s,%[2]s) < %[3]d or %[1]s > 9",
		"%[1]s^30 + %[3]d > %[2]s^29",
	}
	axis := func() string { return fmt.Sprint("x", c.between(1, len(c.box.Lo))) }
	condition, err := expr.Parse(fmt.Sprintf(forms[c.IntN(len(forms))], axis(), axis(), c.between(2, 7)))
	if err != nil {
		c.fail("%v", err)
	}
	return &shape.Where{Expr: condition}
}

func (c *trial) someGrid() *shape.Grid {
	grid := &shape.Grid{Width: max(c.box.Hi[0]+c.between(-2, 3), 1), Height: max(c.box.Hi[1]+c.between(-2, 3), 1)}
	grid.Stride = (grid.Width + 63) / 64
	grid.Bits = make([]uint64, grid.Stride*grid.Height)
	for range grid.Width * grid.Height / 4 {
		x, y := c.IntN(grid.Width), c.IntN(grid.Height)
		grid.Bits[y*grid.Stride+x/64] |= 1 << (x % 64)
	}
	return grid
}

// someSet returns a set of any shape that has as many axes as the box.
func (c *trial) someSet() shape.Set {
	axes := len(c.box.Lo)
	switch kind := c.IntN(14); {
	case kind == 0:
		box := c.someBox(2)
		return &box
	case kind == 1:
		boxes := &shape.Boxes{Axes: axes}
		for range c.IntN(4) {
			box := c.someBox(2)
			boxes.Corners = slices.Concat(boxes.Corners, box.Lo, box.Hi)
		}
		return boxes
	case kind == 2:
		return &shape.Outside{Box: c.someBox(2)}
	case kind == 3 || kind == 4:
		return c.someCondition()
	case kind == 5:
		condition, err := c.someCondition().Condition(axes)
		if err != nil {
			c.fail("%v", err)
		}
		return &shape.Unless{Condition: condition.Not()}
	case kind == 6:
		return &shape.Random{Threshold: c.Uint64N(3) * shape.RandomScale / 4, Spared: [][]int{c.somePoint(0)}}
	case kind == 7:
		return &shape.Func{Test: func(p []int) bool { return (p[0]+2*p[axes-1])%5 == 0 }}
	case kind == 8 && axes == 2:
		p := c.somePoint(3)
		return &shape.Horse{X: p[0], Y: p[1]}
	case kind == 9 && axes == 2:
		return c.someGrid()
	case kind > 10:
		return &shape.Union{Members: []shape.Set{c.someSet(), c.someSet(), c.someSet()}[:c.between(2, 3)]}
	}
	points := &shape.Points{Axes: axes}
	for range c.IntN(40) {
		points.Coords = append(points.Coords, c.somePoint(1)...)
	}
	return points
}

// isFencedOff reports whether a point is beyond a fence. Masks and lists may leave such points out.
func (c *trial) isFencedOff(p []int) bool {
	return c.region.fenced != nil && !c.region.fenced.Contains(p)
}

// pointsOf yields each point of a box, in a slice that it reuses.
func pointsOf(box polytope.Box) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		p := slices.Clone(box.Lo)
		for more := true; more && yield(p); {
			more = box.Next(p)
		}
	}
}

// needOften fails a test that has passed over nearly all of its trials.
func needOften(t *testing.T, what string, count int) {
	t.Helper()
	if count < 20 {
		t.Errorf("only %d trials had %s", count, what)
	}
}

func TestBlocksAndTesterAgreeWithTheSet(t *testing.T) {
	for c := range trials(t, 400) {
		tester := c.region.Tester()
		for p := range pointsOf(c.box) {
			if want := c.set.Contains(p); c.region.Blocks(p) != want || tester(p) != want {
				c.fail("at %v Blocks gives %v and Tester %v, want %v", p, c.region.Blocks(p), tester(p), want)
			}
		}
	}
}

// someFrame returns a frame and the coordinates in it of a given point. Its rows often run along one axis.
func (c *trial) someFrame(p []int) (frame Frame, u []int) {
	frame.Origin = slices.Clone(p)
	for range c.between(1, 3) {
		vector, x := make([]int, len(p)), c.between(-9, 9)
		for range c.between(1, len(p)) {
			vector[c.IntN(len(p))] = []int{-3, -2, -1, -1, 1, 1, 1, 2}[c.IntN(8)]
		}
		for axis, b := range vector {
			frame.Origin[axis] -= x * b
		}
		frame.Basis, u = append(frame.Basis, vector), append(u, x)
	}
	return frame, u
}

func TestMasksAgreeWithTheSet(t *testing.T) {
	var scratch Scratch
	longRows := 0
	for c := range trials(t, 600) {
		for range 10 {
			p := c.somePoint(0)
			frame, u := c.someFrame(p)
			var row [][]int // as far as the side of the box
			for at := slices.Clone(u); c.box.Contains(p); frame.Point(p, at) {
				row = append(row, slices.Clone(p))
				at[len(at)-1]++
			}
			mask := c.region.View(frame, Omit{}).Mask(&scratch, u, len(row))
			for i, p := range row {
				if got := mask[i/64]>>(i%64)&1 == 1; (got || c.isFencedOff(p)) != c.set.Contains(p) {
					c.fail("in %v from %v, the bit for %v is %v", frame, u, p, got)
				}
			}
			if last := len(row) - 1; len(mask) != last/64+1 || mask[last/64]>>(last%64) > 1 {
				c.fail("in %v from %v, the mask %x runs past its %d points", frame, u, mask, len(row))
			}
			if len(row) > 64 {
				longRows++
			}
		}
	}
	needOften(t, "a row of several words", longRows)
}

// list returns what List does as a set, and checks that all of it is blocked and in the box.
func (c *trial) list(corner []int) shape.Set {
	listed := &shape.Points{Axes: len(c.box.Lo), Coords: c.region.List(corner)}
	for p := range slices.Chunk(listed.Coords, listed.Axes) {
		if !c.box.Contains(p) || !c.set.Contains(p) {
			c.fail("%v is listed from the corner %v", p, corner)
		}
	}
	if got, want := c.region.ListLength(corner), len(listed.Coords)/listed.Axes; got != float64(want) {
		c.fail("ListLength(%v) = %v, want %d", corner, got, want)
	}
	return listed
}

func TestListHasAllThatIsBlocked(t *testing.T) {
	listable := 0
	for c := range trials(t, 400) {
		if !c.region.Listable() {
			continue
		}
		listable++
		listed := c.list(nil)
		for p := range pointsOf(c.box) {
			if c.set.Contains(p) && !listed.Contains(p) && !c.isFencedOff(p) {
				c.fail("%v is not listed", p)
			}
		}
	}
	needOften(t, "a list", listable)
}

// A path first meets an obstacle by a step from an open point, so only the ends of such steps must be listed.
func TestListFromACornerHasAllThatAPathCanMeet(t *testing.T) {
	withBoxes := 0
	for c := range trials(t, 3000) {
		corner, signs := c.someCorner()
		if !c.region.Listable() || c.set.Contains(corner) {
			continue
		}
		withBoxes += min(len(c.region.Boxes), 1)
		listed := c.list(corner)
		for p := range pointsOf(c.box) {
			if !c.set.Contains(p) || listed.Contains(p) || c.isFencedOff(p) {
				continue
			}
			for axis, sign := range signs {
				before := slices.Clone(p)
				before[axis] -= sign
				if c.box.Contains(before) && !c.set.Contains(before) {
					c.fail("from the corner %v, a path meets %v, which is not listed", corner, p)
				}
			}
		}
	}
	needOften(t, "a large box", withBoxes)
}

func TestByAxisAgreesWithTheSet(t *testing.T) {
	withGaps := 0
	for c := range trials(t, 3000) {
		box := polytope.Box(c.someBox(0))
		sides, separate := c.region.ByAxis(box)
		if !separate {
			continue
		}
		if len(sides) > 1 && slices.ContainsFunc(sides, func(side Side) bool { return len(side.Gaps) > 0 }) {
			withGaps++
		}
		for p := range pointsOf(box) {
			blocked := false
			for axis, side := range sides {
				place := p[axis] - box.Lo[axis]
				blocked = blocked || place < side.Lo || place > side.Hi || slices.Contains(side.Gaps, place)
			}
			if blocked != c.set.Contains(p) {
				c.fail("the sides of %v are %v, which is wrong at %v", box, sides, p)
			}
		}
	}
	needOften(t, "gaps and several axes", withGaps)
}

// openRuns returns the runs of a board's column that the set leaves open.
func (c *trial) openRuns(b Board, x int) (runs []Run) {
	p := slices.Clone(b.Corner)
	p[b.Axes[0]] += b.Signs[0] * x
	for y := range int32(b.Sides[1]) {
		switch last := len(runs) - 1; {
		case c.set.Contains(p):
		case last >= 0 && runs[last].Hi == y:
			runs[last].Hi++
		default:
			runs = append(runs, Run{y, y + 1})
		}
		p[b.Axes[1]] += b.Signs[1]
	}
	return runs
}

// checkProfile compares each column of a board's profile with the set.
func (c *trial) checkProfile(b Board) {
	profile, err := c.region.Profile(work.New(context.Background()).WithThreads(c.between(1, 2)), b)
	if err != nil {
		c.fail("%v", err)
	}
	slab := 0
	for x := range b.Sides[0] {
		for int(profile.Slabs[slab+1].X) <= x {
			slab++
		}
		if got, want := profile.Runs(slab, Run{0, int32(b.Sides[1])}), c.openRuns(b, x); !slices.Equal(got, want) {
			c.fail("on %+v, column %d has the runs %v, want %v", b, x, got, want)
		}
	}
}

func TestProfileAgreesWithTheSet(t *testing.T) {
	boards := 0
	for c := range trials(t, 600) {
		if len(c.box.Lo) != 2 || !c.region.Transparent() {
			continue
		}
		boards++
		corner, signs := c.someCorner()
		b := Board{Corner: corner, Axes: [2]int(c.Perm(2))}
		for side, axis := range b.Axes {
			b.Signs[side], b.Sides[side] = signs[axis], c.box.Hi[axis]-c.box.Lo[axis]+1
		}
		c.checkProfile(b)
	}
	needOften(t, "a board", boards)
}
