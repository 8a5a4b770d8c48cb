package count

import (
	"fmt"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/count/rectangles"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func drawBoard(d *drawer) {
	w, h, sx, sy := d.between(1, pick(d, 8, 60, 200)), d.between(1, pick(d, 8, 60, 200)), pick(d, 1, -1), pick(d, 1, -1)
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

func TestRectanglesAgreeWithTheDPs(t *testing.T) {
	for _, sizes := range []rectangles.Sizes{rectangles.Tuning, {BundleBits: 1, CellSeconds: 1}, {MixedSide: 3, FewSlabs: 999}, {MixedSide: 999}} {
		oracle.Set(t, &rectangles.Tuning, sizes)
		checkMethod(t, Rectangles, 120, 60, drawBoard)
	}
}

func drawStrip(d *drawer) {
	length, top := d.between(40, 160), d.between(0, 4)
	d.From = []int{0, 0}
	moves := true
	switch d.IntN(8) {
	case 6: // a gambler, whose long step may jump over where he should stop
		d.Steps, d.Length, d.MaxLength = [][]int{{1, 0}, {-1, 0}, {pick(d, 0, 2), 0}}, new(0), new(length)
		d.Stop = pick(d, "abs(x)>=3", "x=4 or x=-2", "x=4 or x=5 or x<-3")
		return
	case 7: // words
		d.Steps, d.Names, d.FreeEnd, d.Length = [][]int{{1, 0}, {0, 1}, {1, 1}}, "ABC", true, new(length/2)
		d.Forbid, d.Weights = []string{pick(d, "AAA", "AB|CC", "[x=3]B")}, pick(d, nil, []string{"B: 2/7"}, []string{"BC: x"})
		d.MaxLength = pick(d, nil, new(length/2+30))
		return
	case 0: // a small board, for many moves
		d.Steps, d.Length, d.Dims, moves = must(stepset.ByName(pick(d, "knight", "king", "simple"), d.From)), new(length), []int{1, 1}, false
		d.where("0<=x<=3 and 0<=y<=%d", top+1)
		d.block("random", obstacles.Random(pick(d, 0, 0.1), 1, d.From))
	case 1: // a sloping band
		d.Dims = []int{2 * length, pick(d, 2, 3) * length}
		d.where("abs(%d*x-2y)<=%d", d.Dims[1]/length, top+3)
	case 2:
		d.Dims = []int{length, top}
	case 3:
		d.Steps, d.Dims = [][]int{{1, 0}, {pick(d, 2, 7), 0}, {0, 1}, {3, -1}}, []int{length, top}
		d.where("0<=y<=%d", top)
	default:
		d.Steps, d.Dims = [][]int{{1, -1}, {1, 0}, {1, 1}}, []int{length, 0}
		middle := d.between(0, length)
		d.blockBox([]int{-9, top + 1}, []int{middle, pick(d, top+1, 999)})
		d.blockBox([]int{middle + pick(d, 1, 1, 1, 2), top + 1}, []int{999, 999})
		d.where("%s", pick(d, "y>=0", "y!=-1", "y^2<=9", "y!=-2 or x=20"))
	}
	for range d.IntN(3) {
		x, y := d.between(0, length), d.between(1, 4)
		switch d.IntN(9) {
		case 0:
			d.where(pick(d, "x<%d or y!=%d", "x!=%d or y>=%d", "(x-%d)^2>400 or y!=%d", "(x+%d)%%2=0 or y!=%d", "(x*x+y+%d)%%3!=0 or y!=%d", "(x+%d)//2%%2=0 or y!=%d"), x, y)
		case 1:
			d.Forbid = append(d.Forbid, fmt.Sprintf(pick(d, "[dy=0]{3}[%d>0]", "[dy=1 and x>%d]{2}", "[t=%d and y=0]", "[t>%d][dy=0 and y=1]", "[t%%2=0 and y=%d%%3]"), x))
		case 2:
			d.Require = []string{"[dy=1]{2}"}
			if d.Length == nil && d.IntN(2) == 0 {
				d.Via = [][]int{{x, 0}}
			}
		case 3:
			d.Weights = append(d.Weights, pick(d, "[dy=0]: 3", "[dy=1]: -2", ".: 1/7", "[dy=1]: 5/7", ".: y+1", "[dy=1]: x", "$: 3"))
		case 4:
			d.blockBox([]int{x, y}, []int{x, y})
		case 5:
			d.BlockedEdges = [][2][]int{{{x, 0}, {x + 1, 0}}}
		default:
			d.blockBox([]int{x, y}, []int{x + d.IntN(length), y + d.IntN(2)})
		}
	}
	switch d.IntN(8) {
	case 0:
		if !moves {
			d.Length, d.MaxLength = new(d.IntN(length)), d.Length
		}
	case 1:
		if d.Length != nil {
			d.Dims, d.FreeEnd = nil, true
		}
	case 2, 3:
		d.Starts, d.Targets = &polytope.Box{Lo: d.From, Hi: []int{1, 1}}, &polytope.Box{Lo: []int{d.between(1, d.Dims[0]), min(d.Dims[1], 1)}, Hi: d.Dims}
		d.From, d.Dims, d.End = nil, nil, pick(d, nil, []string{"x<70 or y=0"})
	}
}

func TestStripsAgreeWithTheDPsOrDoNotFit(t *testing.T) {
	for _, periods := range []float64{0, 0.5} {
		oracle.Set(t, &walk.LeapPeriods, periods)
		checkMethod(t, Strip, 250, 100, drawStrip)
	}
}

func TestHugeBoardsHaveTheirKnownCounts(t *testing.T) {
	const prime = 1e9 + 7
	dice := [][]int{{1}, {2}, {3}, {4}, {5}, {6}}
	for _, test := range []struct {
		method  string
		spec    problem.Spec
		modulus uint64
		want    string
	}{
		{Strip, problem.Spec{Dims: []int{1e18}, Steps: dice}, prime, "106021903"}, // CSES 1096, Throwing Dice
		// One step down may come after any of 10^18+1 numbers of steps along.
		{Strip, problem.Spec{Dims: []int{1e18, 1}, Steps: [][]int{{1, 0}, {0, 1}, {1, 1}}, Forbid: []string{"[dx=dy=1]"}}, 0, "1000000000000000001"},
		{Rectangles, problem.Spec{Dims: []int{1e5, 1e5}, Blocked: must(obstacles.Where("y^3<=x^3"))}, prime,
			must(solve(t, &problem.Spec{Dims: []int{1e5, 1e5}, Blocked: must(obstacles.Where("y<=x"))}, &Options{Method: Formula, Modulus: prime})).Count.String()},
	} {
		o := Options{Method: Auto, Modulus: test.modulus, Decimal: true}
		o.MaxSeconds = 3600
		got, err := solve(t, &test.spec, &o)
		if err != nil || got.Method != test.method || string(got.Decimal) != test.want {
			t.Errorf("%v: got %s by %s, %v; want %s by %s", slices.Clone(test.spec.Dims), got.Decimal, got.Method, err, test.want, test.method)
		}
	}
}
