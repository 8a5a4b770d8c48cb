package draw

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Bar is a line of a histogram.
type Bar struct {
	Label string
	Size  *big.Rat // not 0
}

// Histogram returns a line for each bar: its label, its size, and a row of blocks in proportion to the
// size. A negative size has lighter blocks.
func (t Terminal) Histogram(bars []Bar) (text []byte) {
	const longestBar, shortestBar = 100, 10 // in columns, for the largest size
	sizes, logs := make([]string, len(bars)), make([]float64, len(bars))
	labelWidth, sizeWidth, largest := 0, 0, math.Inf(-1)
	for i, bar := range bars {
		sizes[i], logs[i] = shortly(bar.Size), bignum.Log2(bar.Size.Num())-bignum.Log2(bar.Size.Denom())
		labelWidth, sizeWidth = max(labelWidth, width(bar.Label)), max(sizeWidth, width(sizes[i]))
		largest = max(largest, logs[i])
	}
	room := min(max(t.Columns-labelWidth-sizeWidth-5, shortestBar), longestBar)
	for i, bar := range bars {
		eighths := max(int(math.Round(8*float64(room)*math.Exp2(logs[i]-largest))), 1)
		blocks := strings.Repeat("█", eighths/8) + []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}[eighths%8]
		if bar.Size.Sign() < 0 {
			blocks = strings.Repeat("░", (eighths+7)/8)
		}
		text = fmt.Appendf(text, "%*s  %*s  %s\n", labelWidth, bar.Label, sizeWidth, sizes[i], blocks)
	}
	return text
}

// shortly writes a number exactly if it is short, and otherwise to four digits.
func shortly(f *big.Rat) string {
	const mostExactBits = 50 // about 15 digits
	if f.Num().BitLen()+f.Denom().BitLen() <= mostExactBits {
		return f.RatString()
	}
	return fourDigits(f)
}
