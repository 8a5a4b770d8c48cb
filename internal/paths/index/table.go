package index

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/walk"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// Row is a state's entry in a table. It is reused.
type Row struct {
	Step                         int
	Point                        []int
	FromStart, ToTarget, Through *big.Int
}

// bandBytes is how much of a table is held at once. Tests force it to 1.
var bandBytes float64 = 128 << 20

// table is made in bands of its first column. Passes go by levels and rows by
// points, so each band reruns the passes and keeps its own part; printing costs far more.
type table struct {
	route    *model.Route
	wholeBox bool
	arith    cells.Arith
	modulus  uint64
	legs     []tableLeg
	row      Row
	yield    func(*Row) error
}

type tableLeg struct {
	space, mirrored *model.Space
	before, after   *big.Int // the paths of the other legs
}

// halves is a band's part of the passes from a leg's start and end.
type halves struct{ ahead, behind []*cells.Layer }

var errBandTooLarge = errors.New("the band must be split")

// Table yields the rows in order of step, if there is a length, and then of point:
// for every point of the box if wholeBox, else for every state on some path.
func Table(job work.Job, route *model.Route, wholeBox bool, modulus uint64, yield func(*Row) error) error {
	if !wholeBox && route.Hopeless() {
		return nil
	}
	t := &table{route: route, wholeBox: wholeBox, arith: cells.For(modulus, max(route.Steps.Len(), 2)), modulus: modulus, yield: yield}
	t.row = Row{Point: make([]int, len(route.From)), FromStart: new(big.Int), ToTarget: new(big.Int), Through: new(big.Int)}
	lo, hi, bytes := math.MaxInt, math.MinInt, 0.0
	for i := range route.Legs {
		space, err := route.Legs[i].Space(job.Ctx)
		if err != nil {
			return err
		}
		survey, pass := walk.EstimatePass(job, space, t.arith, space.Last)
		bytes += 2 * walk.KeptBytes(space, &survey)
		pass.Seconds *= 2 * math.Ceil(bytes/t.budget(job))
		if err := job.Afford(pass.Required()); err != nil {
			return err
		}
		t.legs = append(t.legs, tableLeg{space, space.Mirror(), big.NewInt(1), big.NewInt(1)})
		lo, hi = min(lo, space.Region.Box.Lo[0]), max(hi, space.Region.Box.Hi[0])
	}
	if route.End.Length != model.AnyLength {
		lo, hi = 0, route.End.Length
	}
	if found, err := t.weighLegs(job.Part(0)); !found || err != nil {
		return err
	}
	return t.writeBands(job, lo, hi, bytes)
}

func (t *table) budget(job work.Job) float64 {
	if job.MaxBytes > 0 {
		return min(bandBytes, job.MaxBytes/4)
	}
	return bandBytes
}

// weighLegs sets what each leg's counts are multiplied by, and reports whether every leg has a path.
func (t *table) weighLegs(job work.Job) (bool, error) {
	for i := 0; i < len(t.legs) && len(t.legs) > 1; i++ {
		space := t.legs[i].space
		reach := walk.NewPass(space, cells.Reach(), space.Last)
		if err := reach.Advance(job, space.Last); err != nil || cells.IsZero(reach.At(space.Target)) {
			return false, err
		}
		count, err := walk.Count(job, &t.route.Legs[i], t.modulus)
		if err != nil {
			return false, err
		}
		for j, other := range t.legs {
			if j > i {
				t.arith.Reduce(other.before.Mul(other.before, count))
			} else if j < i {
				t.arith.Reduce(other.after.Mul(other.after, count))
			}
		}
	}
	return true, nil
}

func (t *table) writeBands(job work.Job, lo, hi int, bytes float64) error {
	if lo == hi || bytes <= t.budget(job) {
		if err := t.writeBand(job, lo, hi); !errors.Is(err, errBandTooLarge) {
			return err
		}
	}
	middle := lo + (hi-lo)/2
	if err := t.writeBands(job.Part(0.5), lo, middle, bytes/2); err != nil {
		return err
	}
	return t.writeBands(job.Part(0.5), middle+1, hi, bytes/2)
}

func (t *table) checkHeld(job work.Job, bytes float64, maySplit bool) error {
	if bytes > 2*t.budget(job) && maySplit {
		return errBandTooLarge
	}
	return job.Afford(work.Cost{Bytes: bytes})
}

// collect runs a leg's passes, and keeps the states whose first column is from lo to hi.
func (t *table) collect(job work.Job, leg tableLeg, arith cells.Arith, lo, hi int, held *float64) (halves, error) {
	fences := []polytope.Fence{polytope.AtLeast(0, lo), polytope.AtMost(0, hi)}
	for i := 0; i < len(fences) && t.route.End.Length == model.AnyLength; i++ {
		fences[i] = fences[i].In(leg.space.Frame.Origin, leg.space.Frame.Basis)
	}
	band := leg.space.Open.With(fences...)
	if band.Empty {
		return halves{}, nil
	}
	keep := func(pass *walk.Pass, band *polytope.Polytope) (kept []*cells.Layer, err error) {
		for level := 0; level <= band.Box.Hi[0]; level = pass.Next() {
			if err := pass.Advance(job, level); err != nil {
				return nil, err
			}
			if layer := pass.Layer(); layer != nil && level >= band.Box.Lo[0] {
				kept = append(kept, layer.Copy(arith, band, layer.Width))
				*held += kept[len(kept)-1].Bytes()
			}
			if err := t.checkHeld(job, *held, lo < hi); err != nil {
				return nil, err
			}
		}
		return kept, nil
	}
	var h halves
	backward, err := startBackward(job, leg.space, leg.mirrored, arith)
	if err == nil {
		h.behind, err = keep(backward, band.Mirror(leg.mirrored.Target))
	}
	if err == nil {
		h.ahead, err = keep(walk.NewPass(leg.space, arith, leg.space.Last), band)
	}
	return h, err
}

func (t *table) writeBand(job work.Job, lo, hi int) error {
	counts, held := make([]halves, len(t.legs)), 0.0
	var entries [][]int // the step, the point, the leg and the state
	for i, leg := range t.legs {
		var err error
		if counts[i], err = t.collect(job.Part(0), leg, t.arith, lo, hi, &held); err != nil {
			return err
		}
		if t.wholeBox {
			return t.writeBox(job, counts[0], lo, hi)
		}
		reached := counts[i]
		if t.modulus != 0 { // a residue of 0 doesn't show that there is no path
			if reached, err = t.collect(job.Part(0), leg, cells.Reach(), lo, hi, &held); err != nil {
				return err
			}
		}
		for _, layer := range reached.ahead {
			const sliceBytes = 64 // with the garbage of growing their list
			held += float64(layer.Points() * (sliceBytes + 8*(len(t.row.Point)+layer.KeyLen+4)))
		}
		if err := t.checkHeld(job, held, lo < hi); err != nil {
			return err
		}
		entries = t.appendEntries(entries, i, reached)
	}
	slices.SortFunc(entries, slices.Compare)
	axes := len(t.row.Point)
	for _, entry := range entries {
		t.row.Step = entry[0]
		copy(t.row.Point, entry[1:])
		leg := entry[1+axes]
		if err := t.write(job.Part(1/float64(len(entries))), t.legs[leg], counts[leg], entry[2+axes:]); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) appendEntries(entries [][]int, leg int, reached halves) [][]int {
	space, point := t.legs[leg].space, make([]int, len(t.row.Point))
	for _, ahead := range reached.ahead {
		behind, step := cells.Find(reached.behind, space.Last-ahead.Level), 0
		if behind == nil || leg > 0 && ahead.Level == 0 { // that is the end of the leg before
			continue
		}
		if t.route.End.Length != model.AnyLength {
			step = ahead.Level
		}
		_ = walk.EachOverlap(ahead, ahead.Runs, behind, t.legs[leg].mirrored.Target, func(u []int, xs, ys []uint64) error {
			for ; len(xs) > 0; xs, ys = xs[ahead.Width:], ys[:len(ys)-behind.Width] {
				if !cells.IsZero(xs[:ahead.Width]) && !cells.IsZero(ys[len(ys)-behind.Width:]) {
					space.Frame.Point(point, u)
					entries = append(entries, slices.Concat([]int{step}, point, []int{leg}, u))
				}
				u[len(u)-1]++
			}
			return nil
		})
	}
	return entries
}

func (t *table) writeBox(job work.Job, counts halves, lo, hi int) error {
	space := t.legs[0].space
	box, u := space.Region.Box.Clone(), make([]int, len(space.Sides))
	box.Lo[0], box.Hi[0] = lo, hi
	copy(t.row.Point, box.Lo)
	job = job.Part(1 / box.Volume())
	for more := true; more; more = box.Next(t.row.Point) {
		space.BoxState(u, t.row.Point)
		if err := t.write(job, t.legs[0], counts, u); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) write(job work.Job, leg tableLeg, counts halves, u []int) error {
	row, mirrored := &t.row, model.Difference(leg.mirrored.Target, u)
	t.arith.Big(row.FromStart, cells.Find(counts.ahead, u[0]).At(u))
	t.arith.Big(row.ToTarget, cells.Find(counts.behind, mirrored[0]).At(mirrored))
	if len(t.legs) > 1 {
		t.arith.Reduce(row.FromStart.Mul(row.FromStart, leg.before))
		t.arith.Reduce(row.ToTarget.Mul(row.ToTarget, leg.after))
	}
	t.arith.Reduce(row.Through.Mul(row.FromStart, row.ToTarget))
	if err := t.yield(row); err != nil {
		return err
	}
	return job.Advance(1)
}
