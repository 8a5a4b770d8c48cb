package count_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/valuemap"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// This file is the second half of the generator: every rule, drawn so that it suits any shape. Most rules
// have some texts that treat all axes and all places alike, and so leave a method's structure whole.

// vectors returns the steps, with those of a box listed.
func (d *drawer) vectors() [][]int {
	if d.HasDefaultSteps() {
		return must(stepset.ByName("unit", d.Dims))
	}
	steps := slices.Clone(d.Steps)
	if box := d.StepBox; box != nil {
		for step, more := slices.Clone(box.Lo), !box.IsEmpty(); more; more = box.Next(step) {
			if !vec.IsZero(step) {
				steps = append(steps, slices.Clone(step))
			}
		}
	}
	return steps
}

// step returns one of the steps, mostly a short one, or zero if there is none.
func (d *drawer) step() []int {
	steps := d.vectors()
	if len(steps) == 0 {
		return make([]int, len(d.From))
	}
	size := func(step []int) int { return max(slices.Max(step), -slices.Min(step)) }
	return slices.MinFunc([][]int{pick(d, steps...), pick(d, steps...)}, func(a, b []int) int { return size(a) - size(b) })
}

// near returns a point that paths are likely to land on: one a few steps from the start or the target.
func (d *drawer) near() []int {
	point, backward := d.From, d.Dims != nil && d.IntN(2) == 0
	if backward {
		point = oracle.Add(point, d.Dims)
	}
	for range d.between(1, 3) {
		if backward {
			point = vec.Difference(point, d.step())
		} else {
			point = oracle.Add(point, d.step())
		}
	}
	return point
}

// pattern returns one that some paths match.
func (d *drawer) pattern() string {
	point, step := d.near(), d.step()
	return pick(d,
		fmt.Sprintf("[dx1=%d]{%d}", step[0], d.between(2, 3)),
		fmt.Sprintf("[x1=%d]", point[0]),
		fmt.Sprintf("[max(*)=%d].[max(*)=%[1]d]", slices.Max(point)),
		fmt.Sprintf("[max(*)-min(*)=%d]", slices.Max(point)-slices.Min(point)),
		fmt.Sprintf("[t=2 and min(*)=%d]", slices.Min(point)),
		fmt.Sprintf("[dx1=%d]$", step[0]),
		fmt.Sprintf("[%s].[%s]", isAt(point), isAt(oracle.Add(point, step))),
		fmt.Sprintf(pick(d, "[%s]", ".[%s]", "[%s]."), isAt(point)),
	)
}

// rules has one or more entries for each field of a problem that no shape is made of.
var rules = []func(d *drawer){
	func(d *drawer) { point := d.near(); d.blockBox(point, point) },
	func(d *drawer) {
		point := d.near()
		d.where("%s", pick(d,
			fmt.Sprintf("max(*)!=%d or min(*)!=%d", slices.Max(point), slices.Min(point)),
			fmt.Sprintf("x1!=%d or x%d!=%d", point[0], len(point), point[len(point)-1]),
			fmt.Sprintf("min(*)>=%d", min(slices.Min(d.From), slices.Min(oracle.Add(d.From, d.Dims)))),
		))
	},
	func(d *drawer) {
		d.block("random", obstacles.Random(0.05, d.Int64(), d.From, oracle.Add(d.From, d.Dims)))
	},
	func(d *drawer) { // a map on which a diagonal step needs its corners open
		if len(d.From) != 2 {
			return
		}
		walls := make([][]bool, 260)
		for y := range walls {
			walls[y] = make([]bool, 260)
		}
		if p := d.near(); slices.Min(p) >= 0 && slices.Max(p) < len(walls) {
			walls[p[1]][p[0]] = true
		}
		grid := obstacles.Grid(walls)
		grid.(*shape.Grid).MovingAI = true
		d.block("a MovingAI map", grid)
	},
	func(d *drawer) {
		from := pick(d, d.From, d.near())
		d.BlockedEdges = append(d.BlockedEdges, [2][]int{from, oracle.Add(from, d.step())})
	},
	func(d *drawer) { point := d.near(); d.Slide = true; d.blockBox(point, point) },
	func(d *drawer) { d.Via = append(d.Via, pick(d, d.near(), slices.Repeat(d.near()[:1], len(d.From)))) },
	func(d *drawer) { d.Forbid = append(d.Forbid, d.pattern()) },
	func(d *drawer) { d.Require = append(d.Require, d.pattern()) },
	func(d *drawer) { // which all paths may share
		d.Weights = append(d.Weights, pick(d, ".: 1/7", ".: 2", fmt.Sprintf("[dx1=%d]: -5/7", d.step()[0]), "$: 3"))
	},
	func(d *drawer) {
		d.Weights = append(d.Weights, pick(d, ".: t//9+1", ".: t%3+1", ".: x1", fmt.Sprintf(".: x%d+1", len(d.From)), d.pattern()+": 2/7"))
	},
	func(d *drawer) { // so many that they become a table
		for range d.between(4, 6) * min(10/max(len(d.vectors()), 1), 1) { // with few steps, each of which has its own
			score := pick(d, "[%s]: 2", "[%s]: 3/7", ".[%s]: -1", "[%s].: x1")
			if d.Stats != nil && d.IntN(2) == 0 {
				d.Stats = append(d.Stats, fmt.Sprintf(score, isAt(d.near())))
			} else {
				d.Weights = append(d.Weights, fmt.Sprintf(score, isAt(d.near())))
			}
		}
	},
	func(d *drawer) {
		d.addStatistic()
		switch bound := d.between(0, 3); d.IntN(3) {
		case 0:
			d.MinStat = &bound
		case 1:
			d.MaxStat = &bound
		default:
			d.MinStat, d.MaxStat, d.StatIs = nil, nil, fmt.Sprintf("%d/2..%d", bound, bound+9)
		}
	},
	func(d *drawer) {
		d.addStatistic()
		d.MinStat, d.MaxStat, d.StatIs = nil, nil, pick(d, "min", "max", "s%3=1", "s%2=0 or s>5")
	},
	func(d *drawer) { // a map that is neither symmetric nor periodic, read in any number of axes
		if len(d.From) < 2 {
			return
		}
		d.addCells(d.between(3, 40))
		switch d.IntN(3) {
		case 0:
			d.Forbid = append(d.Forbid, "[cell(x1,x2)=3 and x1+x2>3]")
		case 1:
			d.Weights = append(d.Weights, pick(d, ".: cell(x1,x2)+1", ".: 2^cell(x2,x1)"))
		default:
			d.Forbid = append(d.Forbid, "[cell(x1,x2)>cell(x1-dx1,x2-dx2)+2]")
		}
	},
	func(d *drawer) { d.Weights = append(d.Weights, pick(d, ".: 7^(x1%3-1)", ".: 3^(t%40)")) },
	func(d *drawer) { d.Length = cmp.Or(d.Length, new(d.between(2, 12))) },
	func(d *drawer) {
		d.MaxLength = new(*cmp.Or(d.Length, new(9)) + d.between(1, 3))
		d.Length = new(d.IntN(*d.MaxLength))
	},
	func(d *drawer) { d.Length, d.MaxLength, d.MinLength = new(d.IntN(9)), new(d.between(40, 60)), nil },
	func(d *drawer) { d.Length, d.MaxLength, d.MinLength = nil, nil, new(d.between(2, 12)) },
	func(d *drawer) { d.Length, d.MaxLength, d.MinLength, d.Shortest = nil, nil, nil, true },
}

// ends are rules too. They come last, since the others place themselves by From and Dims.
var ends = []func(d *drawer){
	func(d *drawer) { d.Dims, d.FreeEnd, d.Length = nil, true, cmp.Or(d.Length, new(d.between(2, 7))) },
	func(d *drawer) {
		to, ones := oracle.Add(d.From, d.Dims), slices.Repeat([]int{1}, len(d.From))
		d.Starts, d.Targets = &polytope.Box{Lo: d.From, Hi: oracle.Add(d.From, pick(d, ones, nil))}, &polytope.Box{Lo: vec.Difference(to, ones), Hi: to}
		d.Start = pick(d, nil, []string{"sum(*)%3!=1"})
		d.From, d.Dims, d.End = nil, nil, pick(d, nil, []string{"x1%2=0"}, []string{"max(*)>min(*)"})
	},
	func(d *drawer) {
		far := slices.Max(oracle.Add(d.From, d.Dims))
		d.Dims, d.FreeEnd, d.Stop = nil, false, pick(d, fmt.Sprint("max(*)>=", min(far, 9)), fmt.Sprintf("x1=%d or max(*)>=%d", d.near()[0], min(far, 9)))
	},
	func(d *drawer) {
		d.Dims, d.FreeEnd, d.End = nil, false, []string{"max(*)<=4", pick(d, "min(*)=1", "sum(*)%2=0", "x1=2")}
	},
}

func (d *drawer) addCells(side int) {
	var cells []int64
	for range side * side {
		cells = append(cells, d.Int64N(4))
	}
	d.Cells = valuemap.OfWords(side, cells)
}

func (d *drawer) addStatistic() {
	if d.Stats == nil {
		d.Stats = []string{pick(d, ".: x1", ".: x1", fmt.Sprintf(".: x%d/2", d.Axes()), ".", d.pattern(), "[dx1>0]: t", "$: x1^2", "$: sum(*)")}
	}
}

// A measure is what is asked of a problem.
type measure string

const byCount, bySum, byMean, byShare, byTally, bySequence measure = "", count.Sum, count.Mean, count.Share, "tally", "sequence"

var measures = []measure{byCount, byCount, byCount, byCount, bySequence, bySequence, bySum, byMean, byShare, byTally}

// draw returns a problem of a shape with up to two rules, and a measure.
func draw(drawShape func(*drawer), seed int) (*drawer, measure) {
	d := &drawer{Rand: rand.New(rand.NewPCG(uint64(seed), 22))}
	drawShape(d)
	m := pick(d, measures...)
	if m == bySum || m == byMean || m == byTally {
		d.addStatistic()
	}
	for range pick(d, 0, 0, 1, 1, 1, 2) {
		pick(d, rules...)(d)
	}
	if d.IntN(4) == 0 {
		pick(d, ends...)(d)
	}
	return d, m
}
