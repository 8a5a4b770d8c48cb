package count_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

// This file is the first half of the generator: the shapes of problem that the methods are made for.
// Each often spoils its own structure in one place. rules_test.go then adds rules of every kind.

// A drawer draws problems, and keeps what a failure's report needs.
type drawer struct {
	*rand.Rand
	problem.Spec
	told []string
}

func pick[T any](d *drawer, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *drawer) between(lo, hi int) int { return lo + d.IntN(hi-lo+1) }

func (d *drawer) vector(axes, lo, hi int) (v []int) {
	for range axes {
		v = append(v, d.between(lo, hi))
	}
	return v
}

func (d *drawer) block(what string, set obstacles.Set) {
	d.told = append(d.told, what)
	if d.Blocked != nil {
		set = obstacles.Union(d.Blocked, set)
	}
	d.Blocked = set
}

func (d *drawer) where(format string, args ...any) {
	set, err := obstacles.Where(fmt.Sprintf(format, args...))
	if err != nil {
		panic(err)
	}
	d.block(fmt.Sprintf(format, args...), set)
}

func (d *drawer) blockBox(lo, hi []int) { d.block(fmt.Sprint("box", lo, hi), obstacles.Box(lo, hi)) }

func (d *drawer) String() string {
	value := func(n *int) int { return *cmp.Or(n, new(-1)) }
	return fmt.Sprintf("%+v\nlengths %d %d %d, statistic %d %d, boxes %v %v %v, blocked %q", d.Spec, value(d.Length), value(d.MaxLength), value(d.MinLength), value(d.MinStat), value(d.MaxStat), d.StepBox, d.Starts, d.Targets, d.told)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shapes has one or more for each method.
var shapes = []struct {
	name string
	draw func(*drawer)
}{
	{"box", drawBox}, {"delannoy", drawDelannoy}, {"board", drawBoard}, {"strip", drawStrip}, {"confined", drawConfined},
	{"symmetric", drawSymmetric}, {"band", drawBand}, {"independent", drawIndependent}, {"rays", drawRays},
	{"avoiding", drawAvoiding}, {"values", drawValues}, {"maze", drawMaze},
}

// drawBox is for formula, sparse and sweep.
func drawBox(d *drawer) {
	axes := d.between(1, 3)
	d.From, d.Dims = d.vector(axes, -2, 2), d.vector(axes, -24/axes/axes, 36/axes/axes)
	switch d.IntN(6) {
	case 0:
		a, b := d.between(0, 8), d.between(0, 8)
		d.From, d.Steps, d.Dims = []int{0, 0}, [][]int{{1, 2}, {2, 1}}, []int{a + 2*b, 2*a + b}
	case 1:
		d.From, d.Steps, d.Length = []int{0}, [][]int{{1}, {-1}}, new(d.between(3, 14))
		d.Dims = []int{*d.Length % 2}
	}
	switch d.IntN(4) {
	case 0:
		d.where("x%d-x1<=%d", len(d.From), d.between(2, 5))
	case 1:
		for range 3 {
			point := d.near()
			d.blockBox(point, point)
		}
	}
}

func drawDelannoy(d *drawer) {
	d.Dims = d.vector(d.between(2, 3), -3, 5)
	box, _ := stepset.BoxByName("delannoy", d.Dims)
	d.From, d.StepBox, d.Length = make([]int, len(d.Dims)), &box, pick(d, nil, nil, new(d.between(3, 9)))
	if d.IntN(6) == 0 {
		box.Hi[0] = 1 - box.Hi[0]
	}
}

func drawBoard(d *drawer) {
	w, h, sx, sy := d.between(1, pick(d, 8, 30, 120)), d.between(1, pick(d, 8, 30, 120)), pick(d, 1, -1), pick(d, 1, -1)
	d.From, d.Dims = []int{d.between(-3, 3), d.between(-3, 3)}, []int{sx * w, sy * h}
	x, y := fmt.Sprintf("(%d*(x-%d))", sx, d.From[0]), fmt.Sprintf("(%d*(y-%d))", sy, d.From[1])
	box := func(x0, x1, y0, y1 int) {
		a, b := oracle.Add(d.From, []int{sx * x0, sy * y0}), oracle.Add(d.From, []int{sx * x1, sy * y1})
		d.blockBox([]int{min(a[0], b[0]), min(a[1], b[1])}, []int{max(a[0], b[0]), max(a[1], b[1])})
	}
	if d.IntN(8) == 0 { // an axis that stands still
		d.From, d.Dims = []int{5, 0, 0}, []int{0, w, -h}
		d.where("x*%d*y+z*z*%d<=%d", h, w, 5*w*h+h*h*w)
		d.blockBox([]int{0, w / 3, -h / 2}, []int{9, w / 2, -h / 3})
		return
	}
	for range d.between(1, 3) {
		x0, y0 := d.between(0, w), d.between(0, h)
		switch d.IntN(9) {
		case 0:
			d.where("abs(%d*%s-%d*%s)<=%d", h, x, w, y, w+h+d.IntN(w*h))
		case 1:
			d.where("%s*%d<=(%s+2)^2*%d", y, w*w, x, h)
		case 2:
			d.where("(%s-%d)^2+(%s-%d)^2>%d", x, x0, y, y0, d.IntN(min(w, h)*min(w, h)/9+1))
		case 3:
			d.where(pick(d, "%[2]s<=(%[1]s+9)//7*7+%[3]d", "%[2]s+%[1]s%%-5<=%[1]s+%[3]d", "%[1]s!=3 or min(%[2]s,%[3]d)>2", "%[2]s^11<=(%[1]s+%[3]d)^11*2^9", "gcd(%[1]s,%[2]s)!=%[3]d"), x, y, y0)
		case 4: // a staircase
			for ; x0 < w && y0 < h; x0, y0 = x0+d.between(1, 9), y0+d.between(0, 5) {
				box(x0+1, w+5, -5, y0/2)
			}
		case 5:
			d.block("a horse", obstacles.Horse(d.From[0]+sx*x0, d.From[1]+sy*y0))
		default:
			box(x0, x0+d.IntN(w/2+1), y0, y0+d.IntN(h/2+1))
		}
	}
}

func drawStrip(d *drawer) {
	length, top := d.between(40, 120), d.between(0, 4)
	d.From = []int{0, 0}
	switch d.IntN(5) {
	case 0: // a sloping band
		d.Dims = []int{2 * length, pick(d, 2, 3) * length}
		d.where("abs(%d*x-2y)<=%d", d.Dims[1]/length, top+3)
	case 1:
		d.Dims = []int{length, top}
	case 2:
		d.Steps, d.Dims = [][]int{{1, 0}, {pick(d, 2, 7), 0}, {0, 1}, {3, -1}}, []int{length, top}
		d.where("0<=y<=%d", top)
	default:
		d.Steps, d.Dims = [][]int{{1, -1}, {1, 0}, {1, 1}}, []int{length, 0}
		middle := d.between(0, length)
		d.blockBox([]int{-9, top + 1}, []int{middle, pick(d, top+1, 999)})
		d.blockBox([]int{middle + pick(d, 1, 1, 1, 2), top + 1}, []int{999, 999})
		d.where("%s", pick(d, "y>=0", "y!=-1", "y^2<=9", "y!=-2 or x=20"))
	}
	for range d.IntN(3) { // rules that change somewhere along it
		x, y := d.between(0, length), d.between(1, 4)
		switch d.IntN(5) {
		case 0:
			d.where(pick(d, "x<%d or y!=%d", "x!=%d or y>=%d", "(x-%d)^2>400 or y!=%d", "(x+%d)%%2=0 or y!=%d", "(x*x+y+%d)%%3!=0 or y!=%d", "(x+%d)//2%%2=0 or y!=%d"), x, y)
		case 1:
			d.Forbid = append(d.Forbid, fmt.Sprintf(pick(d, "[dy=1 and x>%d]{2}", "[t=%d and y=0]", "[t>%d][dy=0 and y=1]", "[t%%2=0 and y=%d%%3]", "[x=%d][x>3].[x%%3=1]"), x))
		case 2:
			d.BlockedEdges = [][2][]int{{{x, 0}, {x + 1, 0}}}
		default:
			d.blockBox([]int{x, y}, []int{x + d.IntN(2)*d.IntN(length), y + d.IntN(2)})
		}
	}
}

// drawConfined is for strip too: paths that stay in one place for many steps.
func drawConfined(d *drawer) {
	length := d.between(40, 90)
	d.From = []int{0, 0}
	switch d.IntN(4) {
	case 0: // a gambler, whose long step may jump over where he should stop
		d.Steps, d.Length, d.MaxLength = [][]int{{1, 0}, {-1, 0}, {pick(d, 0, 2), 0}}, new(0), new(length)
		d.Stop = pick(d, "abs(x)>=3", "x=4 or x=-2", "x=4 or x=5 or x<-3")
	case 1: // words
		d.Steps, d.Names, d.FreeEnd, d.Length = [][]int{{1, 0}, {0, 1}, {1, 1}}, "ABC", true, new(length/2)
		d.Forbid = []string{pick(d, "AAA", "AB|CC", "[x=3]B")}
	default: // a small board
		d.Steps, d.Length, d.Dims = must(stepset.ByName(pick(d, "knight", "king", "simple"), d.From)), new(length), []int{1, 1}
		d.where("0<=x<=3 and 0<=y<=%d", d.between(1, 4))
		d.block("random", obstacles.Random(pick(d, 0, 0.1), 1, d.From))
		if d.IntN(3) == 0 { // one that holds still for so long that a leap could pass its change
			d.Length, d.Weights = new(2*length+60), []string{pick(d, ".: x+1", ".: t//50+1")}
		}
	}
}

// drawMaze is for shortest.
func drawMaze(d *drawer) {
	d.From, d.Dims, d.Shortest = d.vector(2, -2, 2), d.vector(2, -5, 5), true
	d.Steps = must(stepset.ByName(pick(d, "knight", "king", "simple"), d.From))[d.IntN(2):]
	d.where("-8<=x<=%d and -7<=y<=9", d.between(7, 10))
	d.block("random", obstacles.Random(0.15, d.Int64(), d.From))
}

// orders returns a vector with its first so many coordinates in every order.
func orders(v []int, alike int) (all [][]int) {
	if alike <= 1 {
		return [][]int{slices.Clone(v)}
	}
	for i := range alike {
		v[i], v[alike-1] = v[alike-1], v[i]
		all = append(all, orders(v, alike-1)...)
		v[i], v[alike-1] = v[alike-1], v[i]
	}
	slices.SortFunc(all, slices.Compare)
	return slices.CompactFunc(all, slices.Equal)
}

// drawSymmetric makes the first three or four axes interchangeable.
func drawSymmetric(d *drawer) {
	alike := pick(d, 3, 3, 4)
	axes := max(alike, pick(d, 3, 3, 4))
	even := func(lo, hi int) []int {
		return append(slices.Repeat([]int{d.between(lo, hi)}, alike), slices.Repeat([]int{d.between(lo, hi)}, axes-alike)...)
	}
	// nearly leaves one out, now and then.
	nearly := func(all [][]int) [][]int { return all[min(len(all)-1, d.IntN(6)/5):] }
	d.From, d.Dims = even(0, 1), even(2, 3)
	switch d.IntN(8) {
	case 0:
		d.Dims = even(-3, 3)
	case 1:
		d.StepBox = &polytope.Box{Lo: even(0, 0), Hi: even(1, 1)}
	case 2:
		d.StepBox, d.Steps = &polytope.Box{Lo: even(-d.IntN(2)*(4-axes), 0), Hi: even(0, 1)}, pick(d, nil, [][]int{even(0, 0)}, [][]int{even(-2, -2)})
		d.Dims, d.Length = even(0, 1), new(d.between(2, 3))
	case 3:
		d.Steps, d.Dims, d.Length = nearly(must(stepset.ByName("simple", d.Dims))), even(0, 0), new(pick(d, 2, 4))
	case 4: // every step advances on each axis, so the grade is one axis
		d.Steps, d.Dims = append(nearly(orders(append([]int{2}, even(1, 1)[1:]...), alike)), even(1, 1)), slices.Repeat([]int{6}, axes)
	case 5: // some vectors may be there under both names
		unit, more := must(stepset.ByName("unit", d.Dims)), nearly(orders(d.vector(axes, -d.IntN(2), d.between(1, 2)), alike))
		d.Steps, d.Names = slices.Concat(unit, more), strings.Repeat("A", len(unit))+strings.Repeat("B", len(more))
		d.Forbid = pick(d, nil, []string{"BB"}, []string{"AAAB"})
	}
	switch d.IntN(8) {
	case 0:
		d.where("%s", pick(d, "max(*)-min(*)<=2", "x1*x2*x3!=1", "x1*x2*x3!=2", "x1*x2*x2!=2", "x1^2+x2^2+x3^2!=5", "x1<=x2+1", "gcd(*)!=2",
			"x1!=x2+2 and x2!=x1+2 and x1!=x3+2 and x3!=x1+2 and x2!=x3+2 and x3!=x2+2", "x1<2 or 2>x2 or x3<2", "x1<2 or 2<x2 or x3<2", "x1+x2+2x3<=11"))
	case 1:
		for _, point := range nearly(orders(d.vector(axes, 0, 2), alike)) {
			d.blockBox(point, point)
		}
	case 2:
		for _, corner := range nearly(orders(d.vector(axes, -9, 2), alike)) {
			d.blockBox(corner, oracle.Add(corner, slices.Repeat([]int{9}, axes)))
		}
	case 4: // which looks different from the two ends
		d.where("%s", pick(d, "x1*x2*x3!=1", "x1*x2*x3!=2", "x1^2+x2^2+x3^2!=2"))
	case 3:
		d.Forbid = append(d.Forbid, pick(d, "[max(*)=1].[max(*)=2].[min(*)=1]", "[max(*)=1].[max(*)=2].[x1+x2+2x3=5]", "[dx1+dx2+dx3=0]{2}", "[x1*dx1+x2*dx2+x3*dx3=2]{2}"))
	}
}

// drawBand is for symmetry too: a band in which the same orbits come round again.
func drawBand(d *drawer) {
	axes, sign := pick(d, 3, 3, 4), pick(d, 1, -1)
	d.From, d.Dims = slices.Repeat([]int{d.between(-2, 2)}, axes), slices.Repeat([]int{sign * d.between(1, 24/axes)}, axes)
	d.Steps = must(stepset.ByName(pick(d, "unit", "delannoy"), d.Dims))
	if axes == 3 {
		d.Steps = append(d.Steps, pick(d, nil, orders([]int{2 * sign, 0, 0}, axes), orders([]int{2 * sign, -sign, 0}, axes))...)
	}
	d.where(pick(d, "max(*)-min(*)<=%[2]d", "%[1]d*max(*)-sum(*)<=2*%[2]d", "max(*)-min(*)<=%[2]d and sum(*)-%[1]d*min(*)<=5", "2*max(*)-min(*)<=%[2]d+9"), axes, d.between(1, 3))
}

// drawIndependent is for axes.
func drawIndependent(d *drawer) {
	axes := d.between(1, 4)
	side, timed := 24/axes/axes+2, d.IntN(2) == 0
	d.From, d.Dims, d.Steps = make([]int, axes), make([]int, axes), [][]int{}
	for axis := range axes {
		lengths := pick(d, []int{1}, []int{1, 2}, []int{2, 3}, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}, []int{1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26})
		sign := pick(d, 1, 1, -1)
		d.Dims[axis] = sign * d.between(0, side)
		if timed {
			lengths = pick(d, []int{-1, 1}, []int{-1, 1}, []int{-2, 1}, append(lengths, -1))
			d.Dims[axis] /= 3
		}
		for _, length := range lengths {
			d.Steps = append(d.Steps, make([]int, axes))
			d.Steps[len(d.Steps)-1][axis] = sign * length
		}
		switch d.IntN(9) {
		case 0:
			d.where("x%d*%d>=0", axis+1, sign)
		case 1:
			d.where("x%d%%4!=3 and x1!=5", axis+1)
		case 2:
			lo, hi := slices.Repeat([]int{-999}, axes), slices.Repeat([]int{999}, axes)
			lo[axis], hi[axis] = 2, 2
			d.blockBox(lo, hi)
		}
	}
	if timed {
		d.Length = new(d.between(2, 16/axes))
		d.Steps = append(d.Steps, pick(d, nil, [][]int{make([]int, axes)})...)
	}
}

func drawRays(d *drawer) {
	axes := d.between(1, 2)
	d.From, d.Dims = make([]int, axes), []int{d.between(20, 60/axes), d.between(5, 16)}[:axes]
	for _, direction := range [][]int{{1, 0}, {0, 1}, {1, 1}, {2, -1}}[:d.between(axes, axes*axes)] {
		first, stride := pick(d, 1, 1, 2, 3), pick(d, 1, 1, 2)
		for i := range pick(d, 2, 12, 12, 15, 61) {
			d.Steps = append(d.Steps, []int{direction[0] * (first + i*stride), direction[1] * (first + i*stride)}[:axes])
		}
	}
	d.Shuffle(len(d.Steps), func(i, j int) { d.Steps[i], d.Steps[j] = d.Steps[j], d.Steps[i] })
	if d.IntN(4) == 0 {
		d.blockBox([]int{5, -3}[:axes], []int{15, 4}[:axes])
	}
}

// drawAvoiding is for frontier and search.
func drawAvoiding(d *drawer) {
	axes := pick(d, 2, 2, 2, 3)
	corner := d.vector(axes, 1, 7-2*axes)
	d.From, d.Dims = make([]int, axes), pick(d, corner, corner, d.vector(axes, 0, 1))
	d.Steps = append(must(stepset.ByName("simple", corner)), pick(d, nil, nil, [][]int{d.vector(axes, 1, 2)})...)
	if *pick(d, &d.SelfAvoiding, &d.SelfAvoiding, &d.Hamiltonian, &d.Trail) = true; d.Hamiltonian || d.IntN(4) > 0 {
		d.block("outside", obstacles.Outside(d.From, corner))
	} else {
		d.Length = new(d.between(2, 12/axes))
	}
	d.Weights = pick(d, nil, nil, nil, []string{".: 2/7"})
}

// drawValues is for best and chain.
func drawValues(d *drawer) {
	side := d.between(3, 7)
	d.addCells(side)
	d.From, d.Dims = []int{0, 0}, []int{d.between(1, side-1), d.between(1, side-1)}
	d.Stats, d.StatIs = []string{pick(d, ".: cell//2", "^|.: cell//2")}, pick(d, "min", "max")
	if d.IntN(3) == 0 {
		d.Steps, d.Stats, d.StatIs = must(stepset.ByName("simple", d.Dims)), []string{".: cell//2+1"}, "min"
		d.block("outside", obstacles.Outside(d.From, []int{side, side}))
	}
}
