package region

import (
	"cmp"
	"errors"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// A Profile gives the open cells of a board as runs, column by column. Neighbouring columns
// that are the same make one slab. This board has three:
//
//	y=2   . . # #
//	y=1   . # # #      x=0: 0..2     x=1: 0 and 2     x=2..3: 0
//	y=0   . . . .
type Profile struct {
	Width, Height int
	Slabs         []Slab // ascending, and then one at Width to end the last

	runs []Run
}

// A Slab begins at a column.
type Slab struct{ X, firstRun int32 }

// A Run is the rows from Lo up to Hi, which is left out.
type Run struct{ Lo, Hi int32 }

// Runs returns those of a slab that meet some rows. They ascend, and don't touch.
func (p *Profile) Runs(slab int, rows Run) []Run {
	runs := p.runs[p.Slabs[slab].firstRun:p.Slabs[slab+1].firstRun]
	if len(runs) > 4 {
		runs = runs[sort.Search(len(runs), func(i int) bool { return runs[i].Hi > rows.Lo }):]
		return runs[:sort.Search(len(runs), func(i int) bool { return runs[i].Lo >= rows.Hi })]
	}
	for len(runs) > 0 && runs[0].Hi <= rows.Lo {
		runs = runs[1:]
	}
	for len(runs) > 0 && runs[len(runs)-1].Lo >= rows.Hi {
		runs = runs[:len(runs)-1]
	}
	return runs
}

// Bytes returns the memory that the profile holds.
func (p *Profile) Bytes() float64 { return float64(8 * (cap(p.Slabs) + cap(p.runs))) }

// A Board is a part of a region in two axes, seen from a corner. Its cell (x,y) is x steps
// of Signs[0] along Axes[0] from the Corner, and y along the other. Its sides are below 2^30.
type Board struct {
	Corner      []int
	Axes, Signs [2]int
	Sides       [2]int // in cells
}

// ErrRagged is the error for a board whose profile would take as long to find as its count.
var ErrRagged = errors.New("the obstacles leave no large open rectangles")

// A patch is a blocked box, as its columns and its rows.
type patch [2]Run

// A stretch is a run of rows in some columns. If it isn't sure, a condition may fail in it.
type stretch struct {
	Run
	sure bool
}

func isUnsure(s stretch) bool { return !s.sure }

// testedColumns is so few that testing each cell of what is undecided there is quicker than halving them.
const testedColumns = 8

// A tracer finds a profile by halving the columns. In each part it takes out of the open rows
// what is blocked all across it, and hands on only the obstacles that are left undecided.
// So it works only along their edges, and never visits the inside of one.
type tracer struct {
	*Region
	Board
	job    work.Job
	judges []func(lo, hi []int) expr.Verdict
	found  *Profile

	lo, hi    []int     // a box, as points
	stretches []stretch // a stack, with those of each part that is being halved
	patches   []patch   // likewise
	column    []Run
	cost      int // of judging a box
	work, due int // in units of about 10 ns
	allowance int // for the work, apart from what each finished column adds
	finished  int
	err       error
}

// Profile returns that of a board of a region that is Transparent.
func (r *Region) Profile(job work.Job, b Board) (*Profile, error) {
	const (
		quickCost, slowCost                        = 3, 200
		leastWork, rowWork, mostRowWork, patchWork = 1 << 17, 8, 1 << 22, 256
	)
	t := &tracer{Region: r, Board: b, job: job, lo: make([]int, 2), hi: make([]int, 2)}
	t.found = &Profile{Width: b.Sides[0], Height: b.Sides[1]}
	whole := patch{{0, int32(b.Sides[0])}, {0, int32(b.Sides[1])}}
	t.setBox(whole)
	for _, condition := range r.Conditions {
		judge, quick := condition.Judge(t.lo, t.hi)
		t.judges, t.cost = append(t.judges, judge), t.cost+quickCost
		if !quick {
			t.cost += slowCost
		}
	}
	t.patches = make([]patch, 0, 2*len(r.Boxes)+len(r.Points))
	for _, box := range r.Boxes {
		t.addPatch(box)
	}
	for point := range slices.Chunk(r.Points, 2) {
		t.addPatch(polytope.Box{Lo: point, Hi: point})
	}
	t.allowance = leastWork + min(rowWork*b.Sides[1], mostRowWork)*t.cost + patchWork*len(t.patches)
	t.trace(whole[0], []stretch{{whole[1], len(t.judges) == 0}}, t.patches)
	t.found.Slabs = append(t.found.Slabs, Slab{whole[0].Hi, int32(len(t.found.runs))})
	return t.found, t.err
}

// within returns the board's cells along one of its sides that have some coordinates.
func (t *tracer) within(side, lo, hi int) Run {
	corner := t.Corner[t.Axes[side]]
	lo, hi = lo-corner, hi-corner
	if t.Signs[side] < 0 {
		lo, hi = -hi, -lo
	}
	return Run{int32(min(max(lo, 0), t.Sides[side])), int32(max(min(hi+1, t.Sides[side]), 0))}
}

func (t *tracer) addPatch(box polytope.Box) {
	p := patch{t.within(0, box.Lo[t.Axes[0]], box.Hi[t.Axes[0]]), t.within(1, box.Lo[t.Axes[1]], box.Hi[t.Axes[1]])}
	if p[0].Lo < p[0].Hi && p[1].Lo < p[1].Hi {
		t.patches = append(t.patches, p)
	}
}

// setBox sets lo and hi to the points of some cells.
func (t *tracer) setBox(cells patch) {
	for side, axis := range t.Axes {
		first, last := t.Corner[axis]+t.Signs[side]*int(cells[side].Lo), t.Corner[axis]+t.Signs[side]*int(cells[side].Hi-1)
		t.lo[axis], t.hi[axis] = min(first, last), max(first, last)
	}
}

// spend accounts for some work, and reports whether to go on.
func (t *tracer) spend(amount int) bool {
	const workBetweenChecks, columnWork = 1 << 16, 200 // which allows for some tens of curves
	t.work += amount
	if t.work > t.due && t.err == nil {
		t.due = t.work + workBetweenChecks
		t.err = cmp.Or(t.job.Err(), t.job.Afford(work.Cost{Bytes: 2 * (t.found.Bytes() + 16*float64(cap(t.patches)+cap(t.stretches)))}))
		if t.work > t.allowance+columnWork*(t.cost+len(t.Fences)+1)*t.finished {
			t.err = ErrRagged
		}
	}
	return t.err == nil
}

// trace adds the slabs of some columns, given the rows that may be open there and the patches that may meet them.
func (t *tracer) trace(columns Run, open []stretch, patches []patch) {
	if !t.spend(1 + len(open) + len(patches)) {
		return
	}
	firstStretch, firstPatch := len(t.stretches), len(t.patches)
	for _, s := range open {
		t.refine(columns, s, firstStretch)
	}
	for _, p := range patches {
		if p[0].Lo <= columns.Lo && p[0].Hi >= columns.Hi {
			t.stretches = append(t.stretches[:firstStretch], without(t.stretches[firstStretch:], p[1])...)
		}
	}
	open = t.stretches[firstStretch:]
	for _, p := range patches {
		if p[0].Lo < columns.Hi && p[0].Hi > columns.Lo {
			if first, end := meeting(open, p[1]); first < end {
				t.patches = append(t.patches, p)
			}
		}
	}
	patches = t.patches[firstPatch:]
	if middle := (columns.Lo + columns.Hi) / 2; len(patches) > 0 || columns.Hi-columns.Lo > testedColumns && slices.ContainsFunc(open, isUnsure) {
		t.trace(Run{columns.Lo, middle}, open, patches)
		t.trace(Run{middle, columns.Hi}, open, patches)
	} else {
		t.emit(columns, open)
	}
	t.stretches, t.patches = t.stretches[:firstStretch], t.patches[:firstPatch]
}

// meeting returns the range of the stretches that meet some rows.
func meeting(open []stretch, rows Run) (first, end int) {
	if len(open) > 4 {
		first = sort.Search(len(open), func(i int) bool { return open[i].Hi > rows.Lo })
	}
	for first < len(open) && open[first].Hi <= rows.Lo {
		first++
	}
	end = first
	for end < len(open) && open[end].Lo < rows.Hi {
		end++
	}
	return first, end
}

// without takes some rows out of the stretches, in place.
func without(open []stretch, rows Run) []stretch {
	first, end := meeting(open, rows)
	if first == end {
		return open
	}
	left := make([]stretch, 0, 2)
	if below := open[first]; below.Lo < rows.Lo {
		left = append(left, stretch{Run{below.Lo, rows.Lo}, below.sure})
	}
	if above := open[end-1]; above.Hi > rows.Hi {
		left = append(left, stretch{Run{rows.Hi, above.Hi}, above.sure})
	}
	return slices.Replace(open, first, end, left...)
}

// refine pushes the parts of a stretch in which the conditions may hold. It halves those that are
// undecided until they are about as long as the columns are wide.
func (t *tracer) refine(columns Run, s stretch, first int) {
	verdict := expr.Holds
	if !s.sure && t.spend(t.cost) {
		t.setBox(patch{columns, s.Run})
		verdict = t.judge()
	}
	s.sure = verdict == expr.Holds
	switch last := len(t.stretches) - 1; {
	case verdict == expr.Fails:
	case !s.sure && t.err == nil && s.Hi-s.Lo > max(columns.Hi-columns.Lo, testedColumns) && !t.hasUprightEdge(columns, s.Run):
		middle := (s.Lo + s.Hi) / 2
		t.refine(columns, stretch{Run: Run{s.Lo, middle}}, first)
		t.refine(columns, stretch{Run: Run{middle, s.Hi}}, first)
	case s.sure && last >= first && t.stretches[last].sure && t.stretches[last].Hi == s.Lo:
		t.stretches[last].Hi = s.Hi
	default:
		t.stretches = append(t.stretches, s)
	}
}

// hasUprightEdge reports whether many rows are decided in the first column and in the last. If
// they aren't in between, it is no use halving them before the columns.
func (t *tracer) hasUprightEdge(columns, rows Run) bool {
	const manyRows = 64
	decided := func(x int32) bool {
		t.setBox(patch{{x, x + 1}, rows})
		return t.judge() != expr.Undecided
	}
	return rows.Hi-rows.Lo >= manyRows && decided(columns.Lo) && decided(columns.Hi-1)
}

// judge returns the verdict of all the conditions on the box from lo to hi.
func (t *tracer) judge() expr.Verdict {
	verdict := expr.Holds
	for _, judge := range t.judges {
		switch judge(t.lo, t.hi) {
		case expr.Fails:
			return expr.Fails
		case expr.Undecided:
			verdict = expr.Undecided
		}
	}
	return verdict
}

// emit adds some columns, in which no patch is left.
func (t *tracer) emit(columns Run, open []stretch) {
	t.finished = int(columns.Hi)
	if len(open) == 0 || t.fenced == nil && !slices.ContainsFunc(open, isUnsure) {
		columns.Hi = columns.Lo + 1 // the rest are the same
	}
	for x := columns.Lo; x < columns.Hi && t.spend(1+len(open)+2*len(t.Fences)); x++ {
		inside := t.fencedRows(x)
		t.column = t.column[:0]
		for _, s := range open {
			if run := (Run{max(s.Lo, inside.Lo), min(s.Hi, inside.Hi)}); s.sure {
				t.addRun(run)
			} else {
				t.test(x, run)
			}
		}
		if p := t.found; len(p.Slabs) == 0 || !slices.Equal(t.column, p.runs[p.Slabs[len(p.Slabs)-1].firstRun:]) {
			p.Slabs, p.runs = append(p.Slabs, Slab{x, int32(len(p.runs))}), append(p.runs, t.column...)
		}
	}
}

func (t *tracer) addRun(run Run) {
	switch last := len(t.column) - 1; {
	case run.Lo >= run.Hi:
	case last >= 0 && t.column[last].Hi == run.Lo:
		t.column[last].Hi = run.Hi
	default:
		t.column = append(t.column, run)
	}
}

// test adds the cells among some rows of a column at which the conditions hold.
func (t *tracer) test(x int32, rows Run) {
	point, axis := t.lo, t.Axes[1]
	point[t.Axes[0]] = t.Corner[t.Axes[0]] + t.Signs[0]*int(x)
	first := rows.Lo // of the open ones since the last that was blocked
	for y := rows.Lo; y < rows.Hi && (y%64 != 0 || t.spend(32*t.cost)); y++ {
		point[axis] = t.Corner[axis] + t.Signs[1]*int(y)
		for _, blocked := range t.tests {
			if blocked(point) {
				t.addRun(Run{first, y})
				first = y + 1
			}
		}
	}
	t.addRun(Run{first, rows.Hi})
}

// fencedRows returns those of a column that are within the fences.
func (t *tracer) fencedRows(x int32) Run {
	if t.fenced == nil {
		return Run{0, int32(t.Sides[1])}
	}
	t.setBox(patch{{x, x + 1}, {0, 1}})
	if axis := t.Axes[0]; t.lo[axis] < t.fenced.Box.Lo[axis] || t.lo[axis] > t.fenced.Box.Hi[axis] {
		return Run{}
	}
	lo, hi := t.fenced.Range(polytope.Box{Lo: t.lo, Hi: t.lo}, t.Axes[1])
	return t.within(1, lo, hi)
}
