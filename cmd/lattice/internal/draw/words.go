package draw

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

const noCountsNote = "The counts don't fit here; lattice table lists them."

// headline gives the number of paths, rounded to four digits if it is long. The medium
// supplies exact, which writes a whole number, and power, which writes an exponent of 10.
func (b *Board) headline(exact func(digits string) string, power func(exponent int) string) string {
	const mostExactBits = 134 // about 40 digits, which fit on a line
	var text string
	switch bits := b.Total.Num().BitLen() + b.Total.Denom().BitLen(); {
	case bits <= mostExactBits && b.Total.IsInt():
		text = exact(b.Total.RatString())
	case bits <= mostExactBits:
		text = b.Total.RatString()
	default:
		mantissa, exponentText, _ := strings.Cut(fourDigits(b.Total), "e")
		exponent, _ := strconv.Atoi(exponentText)
		text = "About " + mantissa + " × 10" + power(exponent)
	}
	switch {
	case b.Weighted:
		text += " in total weight"
	case text == "1":
		text = "1 path"
	default:
		text += " paths"
	}
	if b.Best != "" {
		return text + " with " + b.Best
	}
	return text
}

// summedOver returns the end of a caption, which says what axes the picture leaves out.
func (b *Board) summedOver() string {
	const mostNamed = 4 // of more axes than this, only the number is given
	switch n := len(b.Summed); {
	case n == 0:
		return ""
	case n == 1:
		return ", summed over " + b.Summed[0]
	case n > mostNamed && b.Summed[n-1] == StepAxis:
		return fmt.Sprintf(", summed over %d other axes and %s", n-1, StepAxis)
	case n > mostNamed:
		return fmt.Sprintf(", summed over %d other axes", n)
	default:
		return ", summed over " + strings.Join(b.Summed[:n-1], ", ") + " and " + b.Summed[n-1]
	}
}

func (b *Board) countsMeaning() string {
	if b.HasValues {
		return "the map's values"
	}
	if b.Weighted {
		return "weight of the paths through each point" + b.summedOver()
	}
	if b.Through {
		return "paths through each point" + b.summedOver()
	}
	text := "ways from the start to each point"
	if b.OnPaths {
		text += ", dead ends left out"
	}
	return text + b.summedOver()
}

func (b *Board) heatMeaning() string {
	text := "share of paths through each point"
	if b.Revisits {
		text = "visits per path to each point"
	}
	if b.Weighted {
		text += ", by weight"
	}
	text += b.summedOver()
	switch {
	case b.binned() && b.Down.Name == "":
		text += fmt.Sprintf(", averaged over %d points", b.Right.Bin)
	case b.binned():
		text += fmt.Sprintf(", averaged over %d×%d points", b.Right.Bin, b.Down.Bin)
	}
	return text
}

// edgesNote lists the closed edges that a picture doesn't draw, or is empty.
func (b *Board) edgesNote(drawn func(Edge) bool) string {
	const mostListed = 8
	var texts []string
	for _, edge := range slices.DeleteFunc(slices.Clone(b.Edges), drawn) {
		texts = append(texts, edge.Text)
	}
	if len(texts) > mostListed {
		texts = append(texts[:mostListed], fmt.Sprintf("and %d more", len(texts)-mostListed))
	}
	if texts == nil {
		return ""
	}
	return "Closed edges that aren't drawn: " + strings.Join(texts, ", ") + "."
}

const shadesNote = "Off the paths, a darker grey is a larger value of the map."

const croppedNote = "Far points that almost no path reaches are left out."

// heatText writes a heat to one significant digit. It is a percentage of the paths, unless
// a path can land in a cell more than once.
func (b *Board) heatText(heat float64) string {
	unit := ""
	if !b.Revisits {
		heat, unit = 100*heat, "%"
	}
	format := byte('f')
	if heat < 1e-5 || heat >= 1e7 { // too many zeros to count by eye
		format = 'e'
	}
	return strconv.FormatFloat(oneDigit(heat), format, -1, 64) + unit
}

// oneDigit rounds to one significant digit.
func oneDigit(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 0, 64), 64)
	return rounded
}

func fourDigits(f *big.Rat) string {
	text, _ := bignum.Scientific(work.New(context.Background()), f, 4) // which fails only if it is cancelled
	return text
}
