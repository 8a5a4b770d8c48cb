package draw

import (
	"fmt"
	"strconv"
	"strings"
)

// shades show heat, from the least to the most. The style 38;5;N picks colour N of the
// terminal's 256. These run from green to blue, and show on both dark and light
// backgrounds.
var shades = [...]span{{"·", "38;5;108"}, {"░", "38;5;72"}, {"▒", "38;5;37"}, {"▓", "38;5;32"}, {"█", "38;5;27"}}

// room returns the columns that are left for cells, beside the margin, a space and the two
// sides of the frame. It is at least 8, however narrow the terminal is.
func (t Terminal) room(right, down Axis) int { return max(t.Columns-marginWidth(right, down)-3, 8) }

// MostCells implements Medium.
func (t Terminal) MostCells(right, down Axis) (columns, rows int) {
	// The ruler, the frame and the text below take about otherLines of the screen. The
	// other two numbers keep a map readable on a short screen, or when the board is tall
	// and thin.
	const otherLines, fewestRows, fewestColumns = 10, 6, 24
	const columnsPerRow = 3 // a character is about twice as tall as wide; a little more buys detail
	columns, rows = t.room(right, down), max(t.Rows-otherLines, fewestRows)
	if down.Points > rows && right.Name != StepAxis {
		inProportion := columnsPerRow * float64(rows) * float64(right.Points) / float64(down.Points)
		columns = int(min(float64(columns), max(inProportion, fewestColumns)))
	}
	return columns, rows
}

// thresholds returns the least heat of each shade.
func thresholds(b *Board) (least [len(shades)]float64) {
	const decades = 3 // the factors of 10 that the five shades span, at most
	s := newScale(b, decades)
	for i := 1; i < len(least) && s.peak > 0; i++ {
		least[i] = oneDigit(s.heat(float64(i) / float64(len(least))))
	}
	return least
}

// heatSymbol returns a cell's character, and whether it fills a wide cell by repeating.
func heatSymbol(cell *Cell, trailed bool, least [len(shades)]float64) (symbol span, fills bool) {
	switch {
	case trailed:
		return span{trailedSymbol, trailStyle}, false
	case cell.Controlled:
		return span{controlledSymbol, horseStyle}, false
	case cell.isBlocked() || cell.Cover >= 0.5 && cell.Heat == 0:
		return span{blockedSymbol, faintStyle}, true
	case cell.Speck:
		return span{speckSymbol, boldStyle}, false
	case cell.Heat == 0:
		return span{text: " "}, true
	}
	shade := len(shades) - 1
	for cell.Heat*slack < least[shade] {
		shade--
	}
	return shades[shade], true
}

func (p *page) heatMap(b *Board) {
	columns, margin, cellWidth := b.Right.Cells(), marginWidth(b.Right, b.Down), 1
	if 2*columns <= p.room(b.Right, b.Down) {
		cellWidth = 2 // which makes a cell about square
	}
	labels, edge := ruler(b.Right, cellWidth)
	p.addRight(span{corner(b.Right, b.Down), faintStyle}, margin)
	p.endLine(span{"  " + labels, faintStyle})
	p.endLine(span{spaces(margin) + " ┌" + edge + "┐", faintStyle})
	letters, trailed, least, used := b.rolesByCell(), b.trailedCells(), thresholds(b), make(map[string]bool)
	joins := b.joins(trailed)
	for row := range b.Down.Cells() {
		p.addRight(rowLabel(b.Down, row), margin)
		p.add(span{" │", faintStyle})
		for i := row * columns; i < (row+1)*columns; i++ {
			symbol, fills := heatSymbol(&b.Cells[i], trailed[i], least)
			if joins[i] != 0 {
				symbol.text = string(joinSymbols[joins[i]])
			}
			if marked := letters[i]; marked != "" {
				symbol, fills = roleSpan(marked[:min(len(marked), cellWidth)]), false
			}
			used[symbol.text] = true
			if fills {
				symbol.text = strings.Repeat(symbol.text, cellWidth)
			}
			rest := span{text: spaces(cellWidth - width(symbol.text))}
			if joins[i]&joinsRight != 0 && rest.text != "" {
				rest = span{"─", trailStyle}
			}
			p.add(symbol, rest)
		}
		p.endLine(span{"│", faintStyle})
	}
	p.endLine(span{spaces(margin) + " └" + strings.Repeat("─", columns*cellWidth) + "┘", faintStyle})
	p.heatLegend(b, used, least)
}

// The sides of a cell through which a path goes on.
const (
	joinsRight = 1 << iota
	joinsLeft
	joinsDown
	joinsUp
)

// joinSymbols has the line for each set of sides.
var joinSymbols = []rune(" ───│┌┐┬│└┘┴│├┤┼")

// joins returns, for each cell of the one drawn path, the sides through which the path goes on. It
// returns nil unless the path always steps to a neighbouring cell, and somewhere runs beside itself,
// as a self-avoiding path does. Marks alone would not show where such a path goes.
func (b *Board) joins(trailed []bool) map[int]int {
	if len(b.Trails) != 1 || b.binned() {
		return nil
	}
	joins, columns, spots := map[int]int{}, b.Right.Cells(), b.Trails[0].Spots
	for i := 1; i < len(spots); i++ {
		switch first, second, beside := b.between([2]Spot(spots[i-1:])); {
		case second-first == columns:
			joins[first], joins[second] = joins[first]|joinsDown, joins[second]|joinsUp
		case beside:
			joins[first], joins[second] = joins[first]|joinsRight, joins[second]|joinsLeft
		default:
			return nil
		}
	}
	for i, sides := range joins {
		besideRight := sides&joinsRight == 0 && (i+1)%columns != 0 && trailed[i+1]
		if besideRight || sides&joinsDown == 0 && i+columns < len(trailed) && trailed[i+columns] {
			return joins
		}
	}
	return nil
}

// ruler returns the labels of an axis, each starting over its tick, and the edge with the ticks.
func ruler(a Axis, cellWidth int) (labels, edge string) {
	const leastGap = 6 // columns from one tick to the next
	line := []rune(strings.Repeat("─", a.Cells()*cellWidth))
	for _, x := range a.ticks(float64(max(a.labelLength()+2, leastGap)) / float64(cellWidth)) {
		cell, _ := a.Cell(x)
		at, label := cell*cellWidth, strconv.Itoa(x)
		if labels == "" || at > len(labels) && at+len(label) <= len(line)+1 {
			labels += spaces(at-len(labels)) + label
			line[at] = '┬'
		}
	}
	return labels, string(line)
}

func (p *page) heatLegend(b *Board, used map[string]bool, least [len(shades)]float64) {
	blocked := "blocked"
	if b.binned() || len(b.Summed) > 0 {
		blocked = "mostly blocked"
	}
	keys := symbolKeys(b, used, key{span{blockedSymbol, faintStyle}, blocked},
		key{span{speckSymbol, boldStyle}, "has a blocked point"}, key{span{trailedSymbol, trailStyle}, "on a drawn path"})
	// Scattered obstacles can vanish in large bins. If no symbol shows them, a note does.
	if percent := b.percentBlocked(); percent >= 1 && !used[blockedSymbol] && !used[speckSymbol] &&
		!used[controlledSymbol] {
		keys = append(keys, key{span{text: fmt.Sprintf("(about %.0f%%", percent)}, "of points are blocked)"})
	}
	p.legend(keys)
	if least[1] == 0 {
		return
	}
	keys = []key{{shades[0], "> 0"}}
	for i := 1; i < len(shades); i++ {
		keys = append(keys, key{shades[i], "≥ " + b.heatText(least[i])})
	}
	p.legend(keys)
	p.paragraph("Shades: " + b.heatMeaning() + ".")
}

func (b *Board) percentBlocked() float64 {
	sum := 0.0
	for row := range b.Down.Cells() {
		for column := range b.Right.Cells() {
			sum += float64(b.At(column, row).Cover) * float64(b.Right.PointsIn(column)) * float64(b.Down.PointsIn(row))
		}
	}
	return 100 * sum / float64(b.Right.Points) / float64(b.Down.Points)
}
