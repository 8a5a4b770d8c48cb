// Package table gives the DP's numbers for each point: the ways to it from the
// start, the ways on from it to the end, and their product, which is the paths
// through it. Across a 2×2 board they are
//
//	from the start   to the target   through
//	    1 1 1            6 3 1        6 3 1
//	    1 2 3            3 2 1        3 4 3
//	    1 3 6            1 1 1        1 3 6
//
// It makes one pass from each end, as the forward-backward algorithm does. A pass
// goes by levels, but a table is sorted by points, so both must be held. If they
// are too large for that, the table is cut into sections by its first column, and
// the passes are made again for each. Printing the numbers costs far more than that.
package table

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Row is a point's entry in a table. It is reused.
type Row struct {
	Step                int // 0 unless the problem has a length
	Point               []int
	FromStart, ToTarget *big.Int // nil in the form Through
	Through             *big.Int // nil if it is a Fraction, as with weights it may be
	Fraction            *big.Rat
}

// sectionBytes is how much of a table is held at once. Tests force it to be tiny.
var sectionBytes float64 = 128 << 20

type table struct {
	forward, backward *graph.Space
	timed             bool
	form              Form
	modulus           uint64
	arith             cells.Arith
	scale             *bignum.Scale // of a sum of exact weights
	budget            float64       // bytes for a section
	row               Row
	yield             func(*Row) error
}

// section is the rows whose first column is from lo to hi.
type section struct {
	lo, hi int
	bytes  float64 // held for it so far
}

// halves is a section's part of the passes from the start and from the end.
type halves struct{ ahead, behind []*cells.Layer }

var errTooLarge = errors.New("the section must be split")

// Form says which rows and numbers a table has.
type Form int

// The forms.
const (
	OnPaths  Form = iota // a row for each point that is on some path
	WholeBox             // a row for every point of a box of unit steps
	// Through has only the paths through each point, where that isn't 0. It is for rules
	// under which the ways on from a point depend on the way there.
	Through
)

// Each yields the rows in order of step, if there is a length, and then of point.
func Each(job work.Job, g *graph.Graph, form Form, modulus uint64, yield func(*Row) error) error {
	if form != WholeBox && g.Hopeless() {
		return nil
	}
	if g.Avoids != nil {
		return eachAvoiding(job, g, modulus, yield)
	}
	space, err := g.WeighedSpace(job.Ctx, modulus)
	if err != nil {
		return err
	}
	t := &table{forward: space, backward: space.Reverse(), timed: g.HasLength(), form: form, modulus: modulus}
	t.yield = yield
	t.arith, t.budget = walk.ArithFor(space, modulus), min(sectionBytes, cmp.Or(job.MaxBytes/4, sectionBytes))
	t.row = Row{Point: make([]int, g.Axes()), FromStart: new(big.Int), ToTarget: new(big.Int), Through: new(big.Int)}

	size, pass := walk.EstimatePass(job, space, t.arith, space.Last)
	bytes := 2 * walk.KeptBytes(space, &size)
	pass.Seconds *= 2 * math.Ceil(bytes/t.budget)
	if err := job.Afford(pass.Required()); err != nil {
		return err
	}
	if err := t.weigh(job); err != nil {
		return err
	}
	if t.timed {
		return t.writeSections(job, 0, space.Last, bytes)
	}
	return t.writeSections(job, g.Region.Box.Lo[0], g.Region.Box.Hi[0], bytes)
}

// weigh inspects any weights, and finds their scale.
func (t *table) weigh(job work.Job) error {
	err := walk.Inspect(job.Part(0), t.forward, false)
	if w := t.forward.Weights; err == nil && w != nil && t.modulus == 0 {
		t.scale = new(bignum.Scale)
		*t.scale, err = bignum.NewScale(job, w.Unscale(t.forward.Last))
	}
	return err
}

// unscale turns a row's Through into a true sum of weights.
func (t *table) unscale(job work.Job, row *Row) (err error) {
	if t.scale == nil {
		return nil
	}
	row.Fraction, err = t.scale.Times(job, row.Through)
	row.Through = nil
	if err == nil && row.Fraction.IsInt() {
		row.Through, row.Fraction = row.Fraction.Num(), nil
	}
	return err
}

// writeSections halves a section, which is expected to take so many bytes, until it fits.
func (t *table) writeSections(job work.Job, lo, hi int, bytes float64) error {
	if lo == hi || bytes <= t.budget {
		if err := t.writeSection(job, &section{lo: lo, hi: hi}); !errors.Is(err, errTooLarge) {
			return err
		}
	}
	middle := lo + (hi-lo)/2
	if err := t.writeSections(job.Part(0.5), lo, middle, bytes/2); err != nil {
		return err
	}
	return t.writeSections(job.Part(0.5), middle+1, hi, bytes/2)
}

// hold accounts for more memory in a section.
func (t *table) hold(job work.Job, s *section, bytes float64) error {
	s.bytes += bytes
	if s.bytes > 2*t.budget && s.lo < s.hi {
		return errTooLarge
	}
	return job.Afford(work.Cost{Bytes: s.bytes})
}

// collect makes both passes, and keeps their states that are in a section.
func (t *table) collect(job work.Job, s *section, arith cells.Arith) (h halves, err error) {
	halfSpaces := []polytope.Fence{polytope.AtLeast(0, s.lo), polytope.AtMost(0, s.hi)}
	for i := 0; i < len(halfSpaces) && !t.timed; i++ { // the first column is x, not the level
		halfSpaces[i] = halfSpaces[i].In(t.forward.Frame.Origin, t.forward.Frame.Basis)
	}
	within := t.forward.Hull.With(halfSpaces...)
	if within.Empty {
		return halves{}, nil
	}
	h.behind, err = t.keep(job, s, t.backward, arith, within.Mirror(t.forward.Centre))
	if err == nil {
		h.ahead, err = t.keep(job, s, t.forward, arith, within)
	}
	return h, err
}

// keep makes one pass, and returns the parts of its layers that are within a polytope.
func (t *table) keep(job work.Job, s *section, space *graph.Space, arith cells.Arith,
	within *polytope.Polytope) (kept []*cells.Layer, err error) {
	first, last := within.Box.Lo[0], within.Box.Hi[0]
	pass, err := count.BeginPass(job, space, arith, float64(last-first), job.MaxBytes)
	for level := first; level <= last && err == nil; level = pass.Next() {
		if err := pass.Advance(job, level); err != nil {
			return nil, err
		}
		if layer := pass.Current(job); layer != nil {
			kept = append(kept, layer.Copy(arith, within, layer.Width))
			err = t.hold(job, s, kept[len(kept)-1].Bytes())
		}
	}
	return kept, cmp.Or(err, job.Err())
}

func (t *table) writeSection(job work.Job, s *section) error {
	counts, err := t.collect(job.Part(0), s, t.arith)
	if err != nil {
		return err
	}
	if t.form == WholeBox {
		return t.writeBox(job, s, counts)
	}
	reached := counts
	if t.modulus != 0 && t.form != Through { // a residue of 0 doesn't show that there is no path
		reached, err = t.collect(job.Part(0), s, cells.Reach())
	}
	if err != nil {
		return err
	}
	entries, err := t.entries(job, s, reached)
	if err != nil {
		return err
	}
	job = job.Part(1 / float64(len(entries)))
	axes := len(t.row.Point)
	sum := new(big.Int) // over the states at one point
	for i, entry := range entries {
		t.row.Step = entry[0]
		copy(t.row.Point, entry[1:])
		t.read(counts, entry[1+axes:])
		row := &t.row
		if t.form == Through {
			t.arith.Reduce(sum.Add(sum, row.Through))
			if sum.Sign() == 0 || i+1 < len(entries) && slices.Equal(entry[:1+axes], entries[i+1][:1+axes]) {
				continue
			}
			row = &Row{Step: row.Step, Point: row.Point, Through: row.Through.Set(sum)}
			sum.SetInt64(0)
			if err := t.unscale(job, row); err != nil {
				return err
			}
		}
		if err := cmp.Or(t.yield(row), job.Advance(1)); err != nil {
			return err
		}
	}
	return nil
}

// entries returns the states that both passes reach, sorted. Each entry is one slice: the step, then
// the point, and then the state's coordinates in the space. Only in the form Through can a point have
// several entries.
func (t *table) entries(job work.Job, s *section, reached halves) (entries [][]int, err error) {
	point := make([]int, len(t.row.Point))
	for _, ahead := range reached.ahead {
		behind := cells.Find(reached.behind, t.forward.Last-ahead.Level)
		if behind == nil {
			continue
		}
		step, before := 0, len(entries)
		if t.timed {
			step = ahead.Level
		}
		_ = walk.EachOverlap(ahead, ahead.Runs, behind, t.forward.Centre, func(u []int, xs, ys []uint64) error {
			for ; len(xs) > 0; xs, ys = xs[ahead.Width:], ys[:len(ys)-behind.Width] {
				if !cells.IsZero(xs[:ahead.Width]) && !cells.IsZero(ys[len(ys)-behind.Width:]) {
					t.forward.Frame.Point(point, u)
					entries = append(entries, slices.Concat([]int{step}, point, u))
				}
				u[len(u)-1]++
			}
			return nil
		})
		const sliceBytes = 64 // with the garbage of growing their list
		entryBytes := sliceBytes + 8*(1+len(point)+t.forward.Coordinates())
		if err := t.hold(job, s, float64((len(entries)-before)*entryBytes)); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(entries, slices.Compare)
	return entries, nil
}

func (t *table) writeBox(job work.Job, s *section, counts halves) error {
	box, u := t.forward.Region.Box.Clone(), make([]int, t.forward.Coordinates())
	box.Lo[0], box.Hi[0] = s.lo, s.hi
	copy(t.row.Point, box.Lo)
	job = job.Part(1 / box.Volume())
	for more := true; more; more = box.Next(t.row.Point) {
		t.forward.BoxState(u, t.row.Point)
		t.read(counts, u)
		if err := cmp.Or(t.yield(&t.row), job.Advance(1)); err != nil {
			return err
		}
	}
	return nil
}

// read fills in the row's numbers for a state.
func (t *table) read(counts halves, u []int) {
	row, reversed := &t.row, vec.Difference(t.forward.Centre, u)
	t.arith.Big(row.FromStart, cells.Find(counts.ahead, u[0]).At(u))
	t.arith.Big(row.ToTarget, cells.Find(counts.behind, reversed[0]).At(reversed))
	t.arith.Reduce(row.Through.Mul(row.FromStart, row.ToTarget))
}
