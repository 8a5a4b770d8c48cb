package draw

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// smallBoard is 3×2, with a wall at (1,0) and its only path drawn.
func smallBoard() *Board {
	return &Board{
		Right: Axis{Name: "x", Stride: 1, Points: 3, Bin: 1},
		Down:  Axis{Name: "y", Stride: 1, Points: 2, Bin: 1},
		Cells: []Cell{
			{Count: "1", Heat: 1}, {Count: "0", Cover: 1}, {Count: "0"},
			{Count: "1", Heat: 1}, {Count: "1", Heat: 1}, {Count: "1", Heat: 1},
		},
		Marks:     []Mark{{Start, Spot{0.5, 0.5}}, {Target, Spot{2.5, 1.5}}},
		Trails:    []Trail{{"DRR", []Spot{{0.5, 0.5}, {0.5, 1.5}, {1.5, 1.5}, {2.5, 1.5}}}},
		Total:     big.NewRat(1, 1),
		HasCounts: true,
	}
}

func TestCountsInTerminal(t *testing.T) {
	const want = `y\x    0    1    2
  0 [S:1]   #    0
  1   [1]  [1][E:1]

S start   E target   # blocked   [ ] on a drawn path
Numbers: ways from the start to each point.
Path 1: DRR
1 path
`
	if got := string(Terminal{Columns: 80, Rows: 24}.Text(smallBoard())); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestColourChangesNoCharacter(t *testing.T) {
	b := smallBoard()
	for _, b.HasCounts = range []bool{true, false} {
		plain, coloured := Terminal{80, 24, false}.Text(b), Terminal{80, 24, true}.Text(b)
		if stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAll(coloured, nil); !bytes.Equal(stripped, plain) || bytes.Equal(coloured, plain) {
			t.Errorf("with colour:\n%s\nwithout:\n%s", coloured, plain)
		}
	}
}

func TestHeatMapFitsTerminal(t *testing.T) {
	for _, screen := range []Terminal{{Columns: 80, Rows: 24}, {Columns: 133, Rows: 50}} {
		for _, points := range [][2]int{{2001, 2001}, {1e6, 2}, {2, 1e6}, {37, 15}, {2e18, 1e9}} {
			b := &Board{Total: big.NewRat(2, 1), Marks: []Mark{{Role: Start}}}
			b.Right, b.Down = Axis{"x", -1e18, 1, points[0], 1}, Axis{"y", 0, 1, points[1], 1}
			columns, rows := screen.MostCells(b.Right, b.Down)
			b.Right.Bin, b.Down.Bin = (points[0]-1)/columns+1, (points[1]-1)/rows+1
			b.Cells = slices.Repeat([]Cell{{Heat: 0.01}}, b.Right.Cells()*b.Down.Cells())
			lines := strings.Split(string(screen.Text(b)), "\n")
			if len(lines) > screen.Rows || slices.ContainsFunc(lines, func(line string) bool { return width(line) > screen.Columns }) {
				t.Errorf("%v points overflow %+v:\n%s", points, screen, strings.Join(lines, "\n"))
			}
		}
	}
}

// lightness is CIE L*, a measure that is independent of the ramp's own.
func lightness(c colour) float64 {
	linear := func(x uint8) float64 { return math.Pow((float64(x)/255+0.055)/1.055, 2.4) }
	return 116*math.Cbrt(0.2126*linear(c.R)+0.7152*linear(c.G)+0.0722*linear(c.B)) - 16
}

func TestRampDarkensEvenly(t *testing.T) {
	const steps = 20
	mean := (lightness(ramp(0)) - lightness(ramp(1))) / steps
	for i := range steps {
		if fall := lightness(ramp(float64(i)/steps)) - lightness(ramp(float64(i+1)/steps)); mean < 3 || math.Abs(fall-mean) > mean/4 {
			t.Errorf("lightness falls by %.2f at step %d, and by %.2f on average", fall, i, mean)
		}
	}
}

func TestTicksAreRoundPoints(t *testing.T) {
	for _, c := range []struct {
		axis Axis
		gap  float64
		want []int
	}{
		{Axis{"x", -7, 1, 20, 1}, 3, []int{-5, 0, 5, 10}},
		{Axis{"x", 12, -1, 20, 1}, 3, []int{10, 5, 0, -5}},
		{Axis{"x", 0, 1, 2001, 3}, 200, []int{0, 1000, 2000}},
		{Axis{"x", -3e9, 1e9, 6, 1}, 2, []int{-2e9, 0, 2e9}},
		{Axis{"x", 101, 1, 3, 1}, 50, []int{101}},
		{Axis{"x", -1e18, 1, 2e18 + 1, 1e17}, 9, []int{-1e18, 0, 1e18}},
	} {
		if got := c.axis.ticks(c.gap); !slices.Equal(got, c.want) {
			t.Errorf("%+v has ticks %v, want %v", c.axis, got, c.want)
		}
	}
}

func TestHeadlineRoundsOnlyLongCounts(t *testing.T) {
	for digits, want := range map[string]string{
		"1/3" + strings.Repeat("0", 50):   "About 3.333 × 10⁻⁵¹ paths",
		"0":                               "0 paths",
		"1234567":                         "1,234,567 paths",
		"12346" + strings.Repeat("0", 50): "About 1.235 × 10⁵⁴ paths",
		strings.Repeat("9", 60):           "About 1.000 × 10⁶⁰ paths",
	} {
		total, _ := new(big.Rat).SetString(digits)
		if got := (&Board{Total: total}).headline(grouped, superscript); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSVGKeepsTextAsText(t *testing.T) {
	b := smallBoard()
	b.Right.Name, b.Cells[4].Count = `<b>&"`, "4711"
	var svg struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		Texts   []string `xml:"text"`
	}
	if err := xml.Unmarshal(SVG(b), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{b.Right.Name, "4711", "1 path", "blocked", "100%"} {
		if !slices.Contains(svg.Texts, want) {
			t.Errorf("%q is not among %q", want, svg.Texts)
		}
	}
}

func TestPNGHasEachThingInItsPlace(t *testing.T) {
	b := smallBoard()
	file, err := PNG(b)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for spot, want := range map[Spot]colour{{1.5, 0.5}: blockedFill, {2.8, 0.2}: paper, {1.8, 1.8}: ramp(1), {1.1, 1.5}: trailInks[0]} {
		at := newFigure(b).place(spot)
		if got := color.NRGBAModel.Convert(picture.At(int(density*at.X), int(density*at.Y))); got != want {
			t.Errorf("at %v the colour is %v, want %v", spot, got, want)
		}
	}
}
