package expr

import (
	"fmt"
	"testing"
)

func TestRoundingFindsTheDivisionsThatMayBeMeantAsFractions(t *testing.T) {
	for text, want := range map[string]string{
		"y >= 2x/3":             "2x/3",
		"y = x/2":               "x/2",
		"y <= x/2 + 1":          "x/2",
		"y <= x/(-2)":           "x/(-2)",
		"y <= x/(n-5)":          "x/(n-5)",
		"y + n/2 <= x/2":        "x/2",
		"y <= x/2 <= z":         "x/2",
		"x > 0 and not y < x/2": "x/2",
		"sorted(x/2, y)":        "x/2",
		"sum(*)/2 <= 3":         "sum(*)/2",
		"abs(x/2) >= y":         "x/2",

		"y >= 2x//3":            "",
		"3y >= 2x":              "",
		"y >= n/2":              "",
		"y >= x*(7/2)":          "",
		"y <= x/n":              "",
		"y <= (x+1)/2":          "",
		"x/2 < y <= x/3":        "",
		"y <= x/2 or x <= y/2":  "",
		"sorted(y, x/2)":        "",
		"y%2 = 0 and y <= x//2": "",
	} {
		e, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := e.Rounding(Vars{N: 3, HasN: true}); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// The true fraction is compared by multiplying out.
func TestAComparisonHasARoundingJustIfItsTwoReadingsDiffer(t *testing.T) {
	for _, relation := range []string{"<", "<=", "=", "!=", ">=", ">"} {
		for _, forms := range [][2]string{{"y %s x/3", "3y %s x"}, {"x/3 %s y", "x %s 3y"}} {
			text := fmt.Sprintf(forms[0], relation)
			rounded, exact, differ := mustBind(t, text, 2), mustBind(t, fmt.Sprintf(forms[1], relation), 2), false
			for x := -7; x <= 7; x++ {
				for y := -3; y <= 3; y++ {
					differ = differ || holdsAt(t, rounded, x, y) != holdsAt(t, exact, x, y)
				}
			}
			if e, _ := Parse(text); differ != (e.Rounding(Vars{}) != "") {
				t.Errorf("%s: that the readings differ is %v, but its rounding is %q", text, differ, e.Rounding(Vars{}))
			}
		}
	}
}

func holdsAt(t *testing.T, c *Condition, p ...int) bool {
	holds, err := holdsBySplit(c, p, p, p)
	if err != nil {
		t.Fatal(err)
	}
	return holds
}
