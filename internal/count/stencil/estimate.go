package stencil

import (
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// fewestLevels and mostLevels bound the levels in a group. More levels are copied less often, but need more of the
// cache, and more states where coordinates are merged. They change only speed, and tests force them to extremes.
var fewestLevels, mostLevels = 4, 12

// groupLevels returns how many levels a group has.
func (c *course) groupLevels() int {
	const sheetsForEachLevel, roundedLevels = 16, 8 // rounded cells must have room for the growth of a whole group
	if c.rounding != nil {
		return min(roundedLevels, mostLevels)
	}
	box, _ := c.space.Hull.Slab(c.space.Last/2, c.space.Last/2)
	if numbers := c.sheetsOf(box); c.hasSheets() {
		return min(max((numbers.Hi-numbers.Lo)/sheetsForEachLevel, fewestLevels), mostLevels)
	}
	return mostLevels
}

// size is what a pass takes from its estimate: how to divide its work, and how much storage it will need.
type size struct {
	threads    int
	levels     int     // in a group
	sheetLanes int     // in the largest sheet
	sheets     int     // the most that are held at once
	lanes      float64 // in all the levels
}

// busyLanes is the size of the smallest level that isn't over before a second core has woken. Tests force it down.
var busyLanes = float64(1 << 14)

// busyThreads returns how many groups like a window's can run at once. Each is some sheets behind the one before.
func (c *course) busyThreads(w *window) int {
	if w.boxes == nil || w.boxes[0].Volume()*float64(w.width) < busyLanes*float64(len(w.boxes)) {
		return 1
	}
	numbers := c.sheetsOf(w.boxes[0])
	_, ahead := c.reach()
	return max((numbers.Hi-numbers.Lo+1)/(len(w.boxes)*ahead+4), 1)
}

// estimate measures some evenly spaced groups, and takes each to stand for those around it. Its constants were fitted
// to timings. They steer the planner and the refusals, and can't change a count.
func (c *course) estimate(job work.Job, r *method.Request) (e plan.Estimate, s size) {
	const (
		samples      = 16
		setupSeconds = 200e-6
		spareRoom    = 1.05 // the largest sheet may lie between two samples
	)
	s.levels = c.groupLevels()
	s.threads = job.Threads
	last := min(c.space.Last, c.space.Hull.Box.Hi[0]) // half-spaces may leave nothing of the later levels
	behind, ahead := c.reach()
	froms := []int{max(last-s.levels, 0)} // these are where the largest sheet may well be
	for from := max(c.mergesUntil-2*s.levels, 0); from <= c.mergesUntil; from += max(s.levels/2, 1) {
		froms = append(froms, from)
	}
	for i := range samples {
		froms = append(froms, int(float64(last)*(float64(i)+0.5)/samples))
	}
	states, sheets, width := 0.0, 0.0, 1
	for i, from := range froms {
		w := c.window(from, min(from+s.levels, last))
		if w.boxes == nil {
			continue
		}
		l, numbers := c.layoutOf(&w), c.sheetsOf(w.boxes[0])
		own := float64(numbers.Hi - numbers.Lo + 1)
		if own*float64(l.length) >= maxLanes {
			return plan.Estimate{Err: fault.Limitf("a level of this problem is too large to be kept as a box")}, s
		}
		threads := min(job.Threads, c.busyThreads(&w))
		moving := float64(threads*(s.levels+1)) * min(float64(behind+ahead+2), own)
		s.sheetLanes, sheets, width = max(s.sheetLanes, l.length), max(sheets, own+moving), max(width, w.width)
		if i >= len(froms)-samples {
			levels := float64(last+1) / samples
			cells, seconds := c.levelCost(&w, own, float64(l.length))
			seconds += c.readingSeconds(r, &w, cells)
			states, s.lanes = states+levels*cells, s.lanes+levels*own*float64(l.length)
			e.Seconds += levels * seconds / work.Speedup(threads)
		}
	}
	const sheetBytes = 48 // in each stage's lists
	s.sheetLanes, s.sheets, s.lanes = int(spareRoom*float64(s.sheetLanes)), int(sheets), s.lanes+1
	e.Seconds += setupSeconds
	e.Bytes = spareRoom * sheets * float64(s.sheetLanes*c.laneBytes()+sheetBytes*(s.levels+1)*job.Threads*len(c.into))
	var powers []bignum.Power // that the last cells are multiplied by
	if c.rounding != nil {
		powers = append(powers, bignum.Power{Base: big.NewInt(2), Exponent: int(min(c.bits(c.space.Last), maxLanes))})
	}
	if c.isScaled() {
		powers = append(powers, c.space.Weights.Unscale(c.space.Last)...)
	}
	bits, scaling := method.ScalingCost(c.bits(c.space.Last), powers)
	if e.Cost = e.Then(scaling); c.isScaled() {
		e.Bits = bits
	}
	e.How = fmt.Sprintf("%.3g cells, %s", states, c.describe(width))
	return e, s
}

// levelCost estimates the states in a level of a window, and its time on one thread. It has so many sheets, of so
// many lanes each.
func (c *course) levelCost(w *window, sheets, sheetLanes float64) (states, seconds float64) {
	const (
		levelSeconds = 3e-6
		sheetSeconds = 60e-9
		arcSeconds   = 12e-9   // for each sheet
		rowSeconds   = 14e-9   // for each row that has states
		spanSeconds  = 1.5e-9  // for each row of the box and each half-space
		maskSeconds  = 40e-9   // for each row
		clearSeconds = 0.02e-9 // for each byte of the box
		timesSeconds = 0.7e-9  // for each word that is multiplied
	)
	level, box := (w.from+w.to)/2, w.boxes[len(w.boxes)/2]
	states, rows := w.within.With(box.Fences()...).Measure(level)
	modes, lanes, addends, products := float64(len(c.into)), states*float64(w.width), 0.0, 0.0
	for _, arcs := range c.into {
		for _, a := range arcs {
			if addends++; a.factor != 1 {
				products++
			}
		}
	}
	last := len(box.Lo) - 1
	boxRows := box.Volume() / float64(box.Hi[0]-box.Lo[0]+1) / float64(box.Hi[last]-box.Lo[last]+1)
	seconds = levelSeconds + sheets*(sheetSeconds+addends*arcSeconds+sheetLanes*float64(c.laneBytes())*clearSeconds) +
		rows*rowSeconds + boxRows*spanSeconds*float64(len(w.within.Fences)+2) +
		lanes*float64(c.laneBytes())/8*c.arith.AddSeconds(addends/modes, false)*0.6 + lanes*products/modes*timesSeconds
	if len(c.space.Region.Points) > 0 || c.space.Masked() { // Masked would sort the points, which takes long
		seconds += rows*maskSeconds + states*c.space.MaskSeconds()
	}
	return states, seconds
}

// readingSeconds estimates the time of adding up the ends of a level of a window, which has so many states.
func (c *course) readingSeconds(r *method.Request, w *window, states float64) float64 {
	const rowSeconds, columnSeconds, laneSeconds = 200e-9, 60e-9, 0.8e-9
	if readsStates(r) || c.countsTrapped {
		return 0
	}
	ends, rows := c.space.Exit.Measure(w.to)
	share := min(states/(ends+1), 1) // of those, that the window has
	if r.Want == method.EachEnd && !r.Cumulative {
		share *= min(float64(len(r.Ends))/float64(c.space.Exit.Box.Hi[0]-c.space.Exit.Box.Lo[0]+1), 1)
	}
	if c.space.Exit.Box.Lo[0] > w.from { // the window is not read throughout
		share /= float64(w.to - w.from + 1)
	}
	return share * (rows*(rowSeconds+columnSeconds*float64(w.width)) + ends*float64(w.width)*laneSeconds)
}

// describe says, for people, which way the pass goes and what its cells hold, if they have at most so many lanes.
func (c *course) describe(width int) string {
	cells := c.arith.Describe(c.arith.Capacity(width))
	switch {
	case c.laneBytes() < 8:
		cells = fmt.Sprintf("residues of %d bits", 8*c.laneBytes())
	case c.rounding != nil:
		cells = fmt.Sprintf("rounded to %d bits", c.rounding.kept)
	}
	if c.points != nil {
		return cells + ", backward"
	}
	return cells
}
