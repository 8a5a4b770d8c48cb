package expr

import (
	"math"
	"math/big"
	"slices"
	"testing"
)

var lowest, highest = []int{-12, -9}, []int{11, 14}

func eachPoint(lo, hi []int, visit func(p []int)) {
	for x := lo[0]; x <= hi[0]; x++ {
		for y := lo[1]; y <= hi[1]; y++ {
			visit([]int{x, y})
		}
	}
}

func isWithin(p, lo, hi []int) bool {
	return lo != nil && lo[0] <= p[0] && p[0] <= hi[0] && lo[1] <= p[1] && p[1] <= hi[1]
}

var searched = []string{
	"x=5 and y=7", "x*x+y*y<=20", "x!=3", "x*y=12", "abs(x-y)<=1", "x%5=2 and y>11", "x*x<0", "not (x>2 or y<0)", "x//3=y",
	"max(x,y)-y<2", "(x+y)%3=0", "(x*x+y)%3=1", "x//2%3=0", "gcd(x,y)=2", "x>-20 or y=1", "abs(x+20)<y+20",
}

func TestASearchFindsEachPointOnce(t *testing.T) {
	for _, text := range searched {
		for _, verdict := range []Verdict{Holds, Fails} {
			c, times := conditionOf(t, text), map[[2]int]int{}
			lo, hi := c.Search(lowest, highest, 1<<20).Enclose(lowest, highest, verdict)
			finished := c.Search(lowest, highest, 1<<20).Boxes(lowest, highest, verdict, func(lo, hi []int) bool {
				eachPoint(lo, hi, func(p []int) { times[[2]int(p)]++ })
				return true
			})
			eachPoint(lowest, highest, func(p []int) {
				wanted := c.Holds(p) == (verdict == Holds)
				if found := times[[2]int(p)]; !finished || found > 1 || wanted != (found == 1) || wanted && !isWithin(p, lo, hi) {
					t.Fatalf("%s: %v was found %d times, and the enclosure is %v to %v", text, p, found, lo, hi)
				}
			})
		}
	}
}

func TestABallIsEnclosedTightlyInAHugeBox(t *testing.T) {
	far, near := []int{-1e18, -1e18}, []int{1e18, 1e18}
	lo, hi := conditionOf(t, "x*x+y*y<=400").Search(far, near, 1<<20).Enclose(far, near, Holds)
	if !slices.Equal(lo, []int{-20, -20}) || !slices.Equal(hi, []int{20, 20}) {
		t.Errorf("the enclosure is %v to %v", lo, hi)
	}
}

func TestWhatAMoveDoesNotChangeIsTheSameAfterIt(t *testing.T) {
	unchanged := 0
	for _, text := range searched {
		c := conditionOf(t, text)
		eachPoint([]int{-6, -6}, []int{6, 6}, func(move []int) {
			if slices.Equal(move, []int{0, 0}) || c.Changes(lowest, highest, move) {
				return
			}
			unchanged++
			eachPoint(lowest, highest, func(p []int) {
				if next := []int{p[0] + move[0], p[1] + move[1]}; isWithin(next, lowest, highest) && c.Holds(p) != c.Holds(next) {
					t.Fatalf("%s differs at %v and %v", text, p, next)
				}
			})
		})
	}
	if unchanged < 300 {
		t.Errorf("only %d moves were seen to change nothing", unchanged)
	}
}

func TestChoicesAndLookupsHaveTheirValuesAtEveryPoint(t *testing.T) {
	then, otherwise := big.NewRat(2, 3), big.NewRat(-5, 1)
	for _, text := range searched {
		c := conditionOf(t, text)
		points, values := [][]int{{99, 99}}, []*big.Rat{big.NewRat(1, 7)}
		eachPoint(lowest, highest, func(p []int) {
			if c.Holds(p) {
				points, values = append(points, p), append(values, then)
			}
		})
		chosen, looked := c.Choose(Constant(2, 3), Constant(-5, 1)), Lookup([]int{0, 1}, points, values, otherwise)
		eachPoint(lowest, highest, func(p []int) {
			want := map[bool]*big.Rat{true: then, false: otherwise}[c.Holds(p)]
			if chosen.At(p).Cmp(want) != 0 || looked.At(p).Cmp(want) != 0 {
				t.Fatalf("%s at %v: got %v and %v, want %v", text, p, chosen.At(p), looked.At(p), want)
			}
		})
	}
}

func TestWhatFailsOutToInfinityFailsAtEveryPoint(t *testing.T) {
	shown := 0
	for _, text := range append(searched, "x^3+y^2<-5", "-x*y*y>3", "x//-2>y*y", "x%-4+abs(y)<-3", "min(x,y)>5") {
		c := conditionOf(t, text)
		for x := lowest[0]; x <= highest[0]; x++ {
			if !c.FailsWithin([]float64{float64(x), math.Inf(-1)}, []float64{math.Inf(1), math.Inf(1)}) {
				continue
			}
			shown++
			eachPoint([]int{x, -40}, []int{40, 40}, func(p []int) {
				if c.Holds(p) {
					t.Fatalf("%s holds at %v, which is beyond x=%d", text, p, x)
				}
			})
		}
	}
	if shown < 60 {
		t.Errorf("only %d half-planes were seen to fail", shown)
	}
}
