package region

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// A patch is a blocked box, as its columns and its rows.
type patch [2]Run

// A candidate is a run of rows that may be open in some columns. Unless it is sure, a condition may still fail in it.
type candidate struct {
	Run
	sure bool
}

func isUnsure(s candidate) bool { return !s.sure }

// fewPatches is the most patches for which it is worth dropping those that others hide.
const fewPatches = 64

// followedColumns is the widest part of a board in which undecided rows are settled column by column. The edge of an
// obstacle is then found near where it was in the column before, in about three verdicts.
const followedColumns = 256

// A tracer finds a profile by halving the columns. In each part it takes out of the open rows
// what is blocked all across it, and hands on only the obstacles that are left undecided.
// So it works only along their edges, and never visits the inside of one.
type tracer struct {
	*Region
	Board
	job    work.Job
	judges []func(lo, hi []int) expr.Verdict
	found  *Profile

	lo, hi     []int       // a box, as points
	candidates []candidate // a stack, with those of each part that is being halved
	patches    []patch     // likewise
	column     []Run
	cost       int // of judging a box
	work, due  int // in units of workSeconds
	mostWork   int
	finished   int32 // the first column that isn't finished
	err        error
}

const workSeconds = 15e-9

var errSpent = errors.New("the sample has done all its work")

// fork returns a tracer with storage of its own.
func (t *tracer) fork(mostWork int) *tracer {
	own := *t
	// The spare room keeps two threads' points out of one cache line.
	own.lo, own.hi = append(make([]int, 0, len(t.lo)+16), t.lo...), append(make([]int, 0, len(t.hi)+16), t.hi...)
	own.found, own.mostWork = new(Profile), mostWork
	return &own
}

func (t *tracer) traceAll(columns Run, patches []patch) {
	t.finished = columns.Lo
	t.trace(columns, []candidate{{Run{0, int32(t.Sides[1])}, len(t.judges) == 0}}, patches)
}

// Profile returns the profile of a board. The region must be Transparent. The threads share out the board's columns.
func (r *Region) Profile(job work.Job, b Board) (*Profile, error) {
	const partsForEachThread = 4 // which evens out their loads
	t, patches := r.newTracer(job, b)
	parts := make([]*Profile, min(partsForEachThread*job.Threads, b.Sides[0]))
	err := job.Each(len(parts), func(_, i int) error {
		own := t.fork(math.MaxInt)
		own.traceAll(Run{int32(i * b.Sides[0] / len(parts)), int32((i + 1) * b.Sides[0] / len(parts))}, patches)
		parts[i] = own.found
		return own.err
	})
	if err != nil {
		return nil, err
	}
	return joinProfiles(parts, b.Sides[0]), nil
}

// A Sample estimates a board's profile from a few of its columns.
type Sample struct {
	Seconds float64 // to find it, on one thread
	Runs    float64 // in all its slabs
}

// Sample traces a few columns of a board, for up to about the given number of seconds. It returns false if it can't
// finish even those columns.
func (r *Region) Sample(job work.Job, b Board, seconds float64) (s Sample, ok bool) {
	const samples, patchSeconds = 8, 400e-9
	t, patches := r.newTracer(job, b)
	for i := range samples {
		first, width := (2*i+1)*b.Sides[0]/(2*samples), min(followedColumns, b.Sides[0]/samples)
		own := t.fork(int(seconds/samples/workSeconds) + len(patches))
		own.traceAll(Run{int32(first), int32(min(first+max(width, 1), b.Sides[0]))}, patches)
		if int(own.finished) == first {
			return s, false
		}
		scale := float64(b.Sides[0]) / samples / float64(int(own.finished)-first)
		s.Seconds += scale * workSeconds * float64(own.work-len(patches))
		if len(own.found.Slabs) > 1 {
			s.Runs += scale * float64(len(own.found.runs))
		}
	}
	s.Seconds += patchSeconds * float64(len(patches))
	return s, true
}

// newTracer returns a tracer that callers fork, and the board's patches.
func (r *Region) newTracer(job work.Job, b Board) (*tracer, []patch) {
	const quickCost, slowCost = 4, 100
	t := &tracer{Region: r, Board: b, job: job, lo: slices.Clone(b.Corner), hi: slices.Clone(b.Corner)}
	t.job.MaxBytes /= float64(job.Threads)
	t.setBox(patch{{0, int32(t.Sides[0])}, {0, int32(t.Sides[1])}})
	for _, condition := range t.Conditions {
		judge, quick := condition.Judge(t.lo, t.hi)
		t.judges, t.cost = append(t.judges, judge), t.cost+quickCost
		if !quick {
			t.cost += max(slowCost, int(r.TestSeconds()/workSeconds))
		}
	}
	patches := make([]patch, 0, len(t.Boxes)+len(t.Points)/len(b.Corner))
	add := func(lo, hi []int) {
		p := patch{t.within(0, lo[t.Axes[0]], hi[t.Axes[0]]), t.within(1, lo[t.Axes[1]], hi[t.Axes[1]])}
		if p[0].Lo < p[0].Hi && p[1].Lo < p[1].Hi {
			patches = append(patches, p)
		}
	}
	for _, box := range t.Boxes {
		add(box.Lo, box.Hi)
	}
	for point := range slices.Chunk(t.Points, len(b.Corner)) {
		add(point, point)
	}
	return t, patches
}

// within returns the run of cells, along one side of the board, whose coordinates are from lo to hi.
func (t *tracer) within(side, lo, hi int) Run {
	corner := t.Corner[t.Axes[side]]
	lo, hi = lo-corner, hi-corner
	if t.Signs[side] < 0 {
		lo, hi = -hi, -lo
	}
	return Run{int32(min(max(lo, 0), t.Sides[side])), int32(max(min(hi+1, t.Sides[side]), 0))}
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
	const workBetweenChecks = 1 << 12
	t.work += amount
	if t.work > t.due && t.err == nil {
		t.due = t.work + workBetweenChecks
		bytes := 2 * (t.found.Bytes() + 16*float64(cap(t.patches)+cap(t.candidates)))
		t.err = cmp.Or(t.job.Err(), t.job.Afford(work.Cost{Bytes: bytes}))
		if t.work > t.mostWork {
			t.err = errSpent
		}
	}
	return t.err == nil
}

// trace adds the slabs of some columns, given the rows that may be open there and the patches that may meet them.
func (t *tracer) trace(columns Run, open []candidate, patches []patch) {
	if !t.spend(1 + len(open) + len(patches)) {
		return
	}
	firstCandidate, firstPatch := len(t.candidates), len(t.patches)
	for _, s := range open {
		t.refine(columns, s, firstCandidate)
	}
	for _, p := range patches {
		switch {
		case p[0].Lo >= columns.Hi || p[0].Hi <= columns.Lo:
		case p[0].Lo > columns.Lo || p[0].Hi < columns.Hi:
			t.patches = append(t.patches, p)
		default:
			t.takeOut(p[1], firstCandidate)
		}
	}
	open, patches = t.candidates[firstCandidate:], t.patches[firstPatch:]
	if len(open) == 0 || len(patches) <= fewPatches {
		patches = slices.DeleteFunc(patches, func(p patch) bool {
			first, end := meeting(open, p[1])
			return first == end
		})
	}
	if len(patches) > 0 || columns.Hi-columns.Lo > followedColumns && slices.ContainsFunc(open, isUnsure) {
		middle := (columns.Lo + columns.Hi) / 2
		t.trace(Run{columns.Lo, middle}, open, patches)
		t.trace(Run{middle, columns.Hi}, open, patches)
	} else {
		t.emit(columns, open)
	}
	t.candidates, t.patches = t.candidates[:firstCandidate], t.patches[:firstPatch]
}

// meeting returns the range of the candidates that meet some rows.
func meeting(open []candidate, rows Run) (first, end int) {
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

// takeOut removes some rows from t.candidates[from:].
func (t *tracer) takeOut(rows Run, from int) {
	open := t.candidates[from:]
	first, end := meeting(open, rows)
	switch {
	case first == end:
	case end == first+1 && open[first].Lo >= rows.Lo && open[first].Hi > rows.Hi: // as on a staircase
		open[first].Lo = rows.Hi
	case end == first+1 && open[first].Lo < rows.Lo && open[first].Hi <= rows.Hi:
		open[first].Hi = rows.Lo
	default:
		left := []candidate{{Run{open[first].Lo, rows.Lo}, open[first].sure},
			{Run{rows.Hi, open[end-1].Hi}, open[end-1].sure}}
		left = slices.DeleteFunc(left, func(s candidate) bool { return s.Lo >= s.Hi })
		t.candidates = slices.Replace(t.candidates, from+first, from+end, left...)
	}
}

// refine pushes on the stack the parts of a candidate in which the conditions may hold. It halves the undecided parts
// until they are about as long as the columns are wide.
func (t *tracer) refine(columns Run, s candidate, first int) {
	verdict := expr.Holds
	if !s.sure && t.spend(t.cost) {
		t.setBox(patch{columns, s.Run})
		verdict = t.judge()
	}
	s.sure = verdict == expr.Holds
	switch last := len(t.candidates) - 1; {
	case verdict == expr.Fails:
	case !s.sure && t.err == nil && s.Hi-s.Lo > max(columns.Hi-columns.Lo, followedColumns) &&
		!t.hasUprightEdge(columns, s.Run):
		middle := (s.Lo + s.Hi) / 2
		t.refine(columns, candidate{Run: Run{s.Lo, middle}}, first)
		t.refine(columns, candidate{Run: Run{middle, s.Hi}}, first)
	case s.sure && last >= first && t.candidates[last].sure && t.candidates[last].Hi == s.Lo:
		t.candidates[last].Hi = s.Hi
	default:
		t.candidates = append(t.candidates, s)
	}
}

// hasUprightEdge reports whether there are many rows, and the conditions are decided on all of them in the first
// column and in the last. An edge between those columns is then likely to be upright, and halving the rows won't help
// until the columns are halved.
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
	if slices.Equal(t.lo, t.hi) { // where intervals may not be exact
		if t.tests.block(t.lo) {
			return expr.Fails
		}
		return verdict
	}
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

// emit adds to the profile some columns that no patch meets.
func (t *tracer) emit(columns Run, open []candidate) {
	end := columns.Hi
	if len(open) == 0 || t.fenced == nil && !slices.ContainsFunc(open, isUnsure) {
		columns.Hi = columns.Lo + 1 // the rest are the same
	}
	for i := len(open) - 1; i > 0; i-- {
		if !open[i].sure && !open[i-1].sure && open[i-1].Hi == open[i].Lo {
			open[i-1].Hi, open[i].Hi = open[i].Hi, open[i].Lo
		}
	}
	for x := columns.Lo; x < columns.Hi && t.spend(1+len(open)+2*len(t.Fences)); x++ {
		p, inside := t.found, t.fencedRows(x)
		var before []Run
		if len(p.Slabs) > 0 {
			before = p.runs[p.Slabs[len(p.Slabs)-1].firstRun:]
		}
		t.column = t.column[:0]
		for _, s := range open {
			if run := (Run{max(s.Lo, inside.Lo), min(s.Hi, inside.Hi)}); s.sure {
				t.addRun(run)
			} else if run.Lo < run.Hi {
				t.follow(x, run, edgeWithin(before, run))
			}
		}
		if len(p.Slabs) == 0 || !slices.Equal(t.column, before) {
			p.Slabs, p.runs = append(p.Slabs, Slab{x, int32(len(p.runs))}), append(p.runs, t.column...)
		}
		if t.err == nil {
			t.finished = x + 1
		}
	}
	if t.err == nil {
		t.finished = end
	}
}

// edgeWithin returns the first end of a run that lies strictly inside some rows. If there is none, it returns the
// first of the rows.
func edgeWithin(runs []Run, rows Run) int32 {
	for _, run := range runs {
		if rows.Lo < run.Lo && run.Lo < rows.Hi {
			return run.Lo
		} else if rows.Lo < run.Hi && run.Hi < rows.Hi {
			return run.Hi
		}
	}
	return rows.Lo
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

// follow adds the cells at which the conditions hold, among some rows of column x. It cuts the rows at a likely edge,
// and then at distances from that edge that double each time.
func (t *tracer) follow(x int32, rows Run, edge int32) {
	cut := edge
	if edge <= rows.Lo || edge >= rows.Hi {
		t.setBox(patch{{x, x + 1}, rows})
		switch verdict := t.judge(); {
		case verdict == expr.Holds:
			t.addRun(rows)
			return
		case verdict == expr.Fails || !t.spend(2*t.cost):
			return
		case edge <= rows.Lo:
			cut = min(rows.Lo+max(rows.Lo-edge, 1), (rows.Lo+rows.Hi)/2)
		default:
			cut = max(rows.Hi-max(edge-rows.Hi, 1), (rows.Lo+rows.Hi)/2)
		}
	}
	t.follow(x, Run{rows.Lo, cut}, edge)
	t.follow(x, Run{cut, rows.Hi}, edge)
}

// fencedRows returns the rows of column x that are within the Fences.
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
