package expr

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func conditionOf(t *testing.T, text string) *Condition {
	e, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	c, err := e.Condition(2, Vars{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAVerdictHoldsAtEveryPointOfItsBox(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 7))
	for _, text := range []string{
		"x*y<=7", "x^2+y^2>30", "x^3<y^2", "abs(x-2y)=3", "x//3>=y//-2", "x%5<y%-4+4", "min(x,3y)<max(-x,y,2)", "gcd(x,y)<9",
		"not (x<y or x>3 and y!=0)", "x^25>y^24", "-x*x*y>=x-y",
	} {
		c, seen := conditionOf(t, text), map[Verdict]bool{}
		judge, _ := c.Judge([]int{-12, -12}, []int{12, 12})
		for range 400 {
			lo := []int{random.IntN(21) - 12, random.IntN(21) - 12}
			hi := []int{lo[0] + random.IntN(4), lo[1] + random.IntN(4)}
			slow := c.Over(lo, hi)
			for _, verdict := range []Verdict{judge(lo, hi), slow} {
				seen[verdict] = true
				for x := lo[0]; x <= hi[0] && verdict != Undecided; x++ {
					for y := lo[1]; y <= hi[1]; y++ {
						if c.Holds([]int{x, y}) != (verdict == Holds) {
							t.Fatalf("%s from %v to %v has the verdict %d, but not at %d,%d", text, lo, hi, verdict, x, y)
						}
					}
				}
			}
		}
		if len(seen) < 2 {
			t.Errorf("%s has only the verdicts %v", text, seen)
		}
	}
}

func TestAJudgeLeavesLongNumbersUndecided(t *testing.T) {
	for text, want := range map[string]Verdict{"x^500>y": Holds, "x^100000>y": Undecided, "x^500*x^500*x^500>y": Undecided, "y^100000<x": Holds} {
		if got := conditionOf(t, text).Over([]int{100, 0}, []int{120, 1}); got != want {
			t.Errorf("%s has the verdict %d, want %d", text, got, want)
		}
	}
}

func TestADecidedPartReadsNothing(t *testing.T) {
	if reads := conditionOf(t, "x>5 and y=1 or y=3").StillReads([]int{0, 0}, []int{5, 9}); !slices.Equal(reads, []int{1}) {
		t.Errorf("it reads %v", reads)
	}
}

func TestFormsIgnoreOnlyOrdersThatCannotMatter(t *testing.T) {
	for text, symmetric := range map[string]bool{
		"x+y<=3": true, "x*2*y>1": true, "x<3 or 3>y": true, "x!=y": true, "max(x,y)%3=gcd(y,x)": true, "x<y or y<x": true,
		"x<y": false, "x-y<3": false, "x<3 or 3<y": false, "x^2+y^3=9": false, "x%3+y//3=1": false, "min(x,max(y,1))=0": false,
	} {
		c := conditionOf(t, text)
		if same := c.Form(func(axis int) int { return axis }) == c.Form(func(axis int) int { return 1 - axis }); same != symmetric {
			t.Errorf("%s: got %v", text, same)
		}
	}
}
