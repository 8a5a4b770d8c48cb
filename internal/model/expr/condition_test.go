package expr

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// holdsBySplit tests a point as the engine does, by Linear and Rest.
func holdsBySplit(c *Condition, lo, hi, p []int) (bool, error) {
	rest, _, err := c.Rest(lo, hi)
	if err != nil {
		return false, err
	}
	for _, inequality := range c.Linear {
		sum := new(big.Int)
		for axis, x := range p {
			sum.Add(sum, new(big.Int).Mul(inequality.Coef[axis], big.NewInt(int64(x))))
		}
		if sum.Cmp(inequality.Max) > 0 {
			return false, nil
		}
	}
	return rest.Holds == nil || rest.Holds(p), nil
}

func TestConditionsAgreeWithGo(t *testing.T) {
	for text, want := range map[string]func(x, y int) bool{
		"-2 <= x-y < 4":            func(x, y int) bool { return -2 <= x-y && x-y < 4 },
		"3y ≤ 2x+4":                func(x, y int) bool { return 3*y <= 2*x+4 },
		"X ≥ Y AND x ≠ 2":          func(x, y int) bool { return x >= y && x != 2 },
		"x != y != 3":              func(x, y int) bool { return x != y && y != 3 },
		"(x-5)^2+(y-4)^2 > 4":      func(x, y int) bool { return (x-5)*(x-5)+(y-4)*(y-4) > 4 },
		"x=1 or x=2 and y=3":       func(x, y int) bool { return x == 1 || x == 2 && y == 3 },
		"not x<y and y<2":          func(x, y int) bool { return x >= y && y < 2 },
		"!x==y || !(0<x<3 && y>0)": func(x, y int) bool { return x != y || x <= 0 || x >= 3 || y <= 0 },
		"x^30 >= y^30":             func(x, y int) bool { return x*x >= y*y },
		"x^31%2 = y//4":            func(x, y int) bool { return x&1 == y>>2 },
		"x%3 = 2":                  func(x, _ int) bool { return (x+9)%3 == 2 },
		"y >= 2x/3":                func(x, y int) bool { return 3*y >= 2*x },
		"y <= 0.7x+0.5":            func(x, y int) bool { return 10*y <= 7*x+5 },
		"x/-2+y/3 < 1/4":           func(x, y int) bool { return -6*x+4*y < 3 },
		"(x/3)%2 = 1/3":            func(x, _ int) bool { return (x+12)%6 == 1 },
		"x//1.5 = y":               func(x, y int) bool { return (2*x+18)/3-6 == y },
		"(x/2-y)^2 < 9/2":          func(x, y int) bool { return (x-2*y)*(x-2*y) < 18 },
		"x//-3 = y":                func(x, y int) bool { return (9-x)/3-3 == y },
		"gcd(x,4) = 2":             func(x, _ int) bool { return x&3 == 2 },
		"sorted(0,*,n)":            func(x, y int) bool { return 0 <= x && x <= y && y <= 7 },
		"max(*)>2 or sum(*)=k":     func(x, y int) bool { return max(x, y) > 2 || x+y == 2 },
	} {
		c := mustBind(t, text, 2)
		for i := range 19 * 19 {
			p := []int{i/19 - 9, i%19 - 9}
			split, err := holdsBySplit(c, []int{-9, -9}, []int{9, 9}, p)
			if want := want(p[0], p[1]); err != nil || split != want || c.Holds(p) != want {
				t.Fatalf("%s at %v: Holds %v, split %v, %v; want %v", text, p, c.Holds(p), split, err, want)
			}
		}
	}
}

func TestLinearParts(t *testing.T) {
	for text, want := range map[string]string{
		"y<=x":               "[-1 1]≤0",
		"-2 <= x-y < 4":      "[-1 1]≤2 [1 -1]≤3",
		"16*x-16*y<=79":      "[16 -16]≤79",
		"2x<-2":              "[2 0]≤-3",
		"10^18*x >= 10^18*y": "[-1000000000000000000 1000000000000000000]≤0",
		"x=n":                "[1 0]≤7 [-1 0]≤-7",
		"sorted(*)":          "[1 -1]≤0",
		"abs(x-y)<4":         "[1 -1]≤3 [-1 1]≤3",
		"max(*)-min(*)<=2":   "[1 -1]≤2 [-1 1]≤2",
		"min(*)>=0":          "[-1 0]≤0 [0 -1]≤0",
		"abs(x)+abs(y)<=5":   "[1 1]≤5 [1 -1]≤5 [-1 1]≤5 [-1 -1]≤5",
		"not(x<y or y<0)":    "[-1 1]≤0 [0 -1]≤0",
		"x//2<=y":            "[1 -2]≤1",
		"y<=x//2":            "[-1 2]≤0",
		"x-x*0+0*(x*y)<1":    "[1 0]≤0",
		"n=0 or x^1<y^0":     "[1 0]≤0",
		"n=7 or x*y<1":       "",
		"x<=x":               "",
		"x<x":                "[0 0]≤-1",
		"x*y>0 and n<0":      "[0 0]≤-1",
		"y<=x and x*y!=3":    "[-1 1]≤0 rest",
		"0<=x<y^2":           "[-1 0]≤0 rest",
		"abs(x)=3":           "[1 0]≤3 [-1 0]≤3 rest",
		"y>=2x/3":            "[2 -3]≤0",
		"x/2<=y/3":           "[3 -2]≤0",
		"abs(x-y)<n/2":       "[2 -2]≤6 [-2 2]≤6",
		"(x-y)^2<=9/2":       "[1 -1]≤2 [-1 1]≤2",
		"abs(x)>3":           "rest",
		"x//2<=y//3":         "rest",
		"2*(x//2)<=y":        "rest",
		"not 0<x<3":          "rest",
	} {
		c := mustBind(t, text, 2)
		var parts []string
		for _, inequality := range c.Linear {
			parts = append(parts, fmt.Sprintf("%v≤%v", inequality.Coef, inequality.Max))
		}
		if c.rest != nil {
			parts = append(parts, "rest")
		}
		if got := strings.Join(parts, " "); got != want || (c.rest == nil) != (c.Size() == 0) {
			t.Errorf("%s: got %q of size %d, want %q", text, got, c.Size(), want)
		}
	}
}

func TestExpansionIsCapped(t *testing.T) {
	for _, test := range []struct {
		text         string
		axes, linear int
		whole        bool
	}{
		{"sorted(*) and min(*)>=0 and sum(*)<=9", 1024, 2048, true},
		{"max(*)-min(*)<=2", 64, 64 * 63, true},
		{"max(*)-min(*)<=2 and x1>=0", 1024, 1, false},
		{strings.Repeat("abs(x)+", 99) + "y<9 and y>=0", 2, 1, false},
		{"sorted(*)", 1, 0, true},
		{"sum(*)=0", 0, 0, true},
	} {
		c := mustBind(t, test.text, test.axes)
		if len(c.Linear) != test.linear || (c.rest == nil) != test.whole {
			t.Errorf("%s: %d inequalities, linear %v", fault.Quote(test.text), len(c.Linear), c.rest == nil)
		}
	}
}

func TestRestRefusesHugeValuesOnlyWhereTheBoxHasThem(t *testing.T) {
	c := mustBind(t, "y < x^100000", 2)
	if _, _, err := c.Rest([]int{0, 0}, []int{9, 9}); err != nil {
		t.Error(err)
	}
	_, _, err := c.Rest([]int{-1e18, 0}, []int{9, 9})
	checkError(t, "y < x^100000", err, fault.ErrLimit, "column 5")
}

func TestRestAtTheEdgeOfAWord(t *testing.T) {
	for _, text := range []string{
		"x*y>0", "-(x*y)>0", "abs(x*y)>9", "x*y/-1>0", "x*y//-1>0", "x*y-1>0", "x*y+x*y-x*y>0", "gcd(x*y,0)>9", "x^2*2>y", "x*y%7=1",
	} {
		c := mustBind(t, text, 2)
		for _, x := range []int{1<<31 - 1, 1 << 31, -1 << 31, 1<<31 + 1} {
			p := []int{x, 1 << 32}
			if got, err := holdsBySplit(c, []int{min(x, -1), 0}, []int{max(x, 1), p[1]}, p); err != nil || got != c.Holds(p) {
				t.Errorf("%s at %v: got %v, %v", text, p, got, err)
			}
		}
	}
}

func TestRestDoesNotAllocateInWords(t *testing.T) {
	rest, _, _ := mustBind(t, "(x-5)^2+(y-4)^2>4 and gcd(*)%3!=max(x/7,-y)", 2).Rest([]int{0, 0}, []int{1e9, 1e9})
	p := []int{300, 400}
	if allocations := testing.AllocsPerRun(10, func() { rest.Holds(p) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// asTyped turns a condition's String into the text that a user would type.
var asTyped = strings.NewReplacer("/", "//", "÷", "/").Replace

// Shards store a hash of these texts.
func TestStringIsPinned(t *testing.T) {
	for want, spellings := range map[string][]string{
		"x2<=x1":                               {"y<=x", " ( y ) ≤ x1+0", "sorted(Y,X)"},
		"-2*x1+x2-14=1000":                     {"-2x+y-2n == 1e3", "-2*x - 14 + y = 10^3"},
		"not (x1!=x2 or x1>0) and x2>=2":       {"!(x≠y||x>0)&&y≥k"},
		"(x1-5)^2-(x1+x2)<-(x1*x2)%(-3)":       {"(x-5)^2-sum(*) < -(x*y)%-3"},
		"x1/2*x2>x1*(x2/2)>-x1^2>(-x1)^2":      {"(x//2)*y > x*(y//2) > -(x^2) > (-x)^2"},
		"x2>=2*x1÷3":                           {"y >= 2x/3", "y >= (4/2)*x/3"},
		"max(x1,x2)-min(x1,x2,7)<abs(x1+1)":    {"max(*)-min(*,n)<abs(1+x)"},
		"gcd(x1,x2)=1 or x1<0 and x2<0 or 7=2": {"gcd(*)=1 or (x<0 and y<0) or n=k"},
	} {
		for _, text := range append(slices.Clone(spellings), asTyped(want)) {
			if got := mustBind(t, text, 2).String(); got != want {
				t.Errorf("%s: got %s, want %s", text, got, want)
			}
		}
	}
}

func BenchmarkRest(b *testing.B) {
	rest, _, _ := mustBind(b, "(x-5)^2+(y-4)^2>4", 2).Rest([]int{0, 0}, []int{1000, 1000})
	p := []int{0, 4}
	for b.Loop() {
		p[0] = (p[0] + 1) & 511
		rest.Holds(p)
	}
}
