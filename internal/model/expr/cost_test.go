package expr

import "testing"

func TestTheCostOfARestFollowsTheWorkThatItDoes(t *testing.T) {
	for _, test := range []struct {
		text        string
		side        int
		least, most float64
	}{
		{"x*y != 12", 1000, 0, 0},
		{"x^7 > y", 100, 0, 0},           // It fits an int64 in this box,
		{"x^7 > y", 1000, 100e-9, 1e-6},  // but not in this one.
		{"x^40+y^40 < 10^90", 100, 0, 0}, // The intervals decide it.
		{"gcd(x,y) = 1", 1000, 10e-9, 1e-7},
		{"x^40+y^40 < 10^90", 1000, 300e-9, 3e-6},
		{"x^100000 > y^100000", 1000, 3e-3, 30e-3},
		{"gcd(x^1000+1,y^1000+1) = 1", 1000, 40e-6, 400e-6},
		{"x > 2 or x^1000 > y^1000", 1000, 0, 1e-6},     // The powers are hardly ever reached,
		{"x = y or x^1000 > y^1000", 1000, 3e-6, 30e-6}, // or nearly everywhere but at the middle,
		{"x != y or x^1000 > y^999", 1000, 3e-6, 30e-6}, // or only along the diagonal.
	} {
		c, lo, hi := mustBind(t, test.text, 2), []int{0, 0}, []int{test.side, test.side}
		_, seconds, err := c.Rest(lo, hi)
		if err != nil || seconds < test.least || seconds > test.most {
			t.Errorf("%s up to %d: got %g, %v; want %g to %g", test.text, test.side, seconds, err, test.least, test.most)
		}
		if _, again, _ := c.Rest(lo, hi); again != seconds {
			t.Errorf("%s up to %d: got %g, and then %g", test.text, test.side, seconds, again)
		}
	}
}
