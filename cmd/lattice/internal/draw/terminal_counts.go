package draw

import (
	"slices"
	"strconv"
	"strings"
)

// MayFitCounts implements Medium. A count takes at least two columns, with its gap.
func (t Terminal) MayFitCounts(right, down Axis) bool {
	const scrolledRows = 100 // the screen scrolls, so this many rows are allowed even if it has fewer
	return right.Points <= t.Columns/2 && down.Points <= max(t.Rows, scrolledRows)
}

// FitsCounts implements Medium.
func (t Terminal) FitsCounts(b *Board) bool { return newCountTable(b, t.Columns).fits }

// countTable is a board's counts, laid out in columns.
type countTable struct {
	entries []entry         // one for each cell
	widths  []int           // one for each column
	gap     int             // between columns; the brackets of a path stand in it
	used    map[string]bool // the texts that appear, so that the legend explains no others
	fits    bool
}

// entry is a count or an obstacle, after the letters of its roles, as in S:1.
type entry struct{ prefix, value span }

func (e entry) width() int { return width(e.prefix.text) + width(e.value.text) }

func newEntry(cell *Cell, letters string) entry {
	letters, isHorse := strings.CutSuffix(letters, string(Horse))
	e := entry{value: span{text: cell.Count}}
	switch {
	case isHorse:
		e.value = roleSpan(string(Horse))
	case cell.Controlled:
		e.value = span{controlledSymbol, horseStyle}
	case cell.isBlocked():
		e.value = span{blockedSymbol, boldStyle}
	case cell.Count == "":
		e.value = span{unknownSymbol, faintStyle}
	case cell.Count == "0":
		e.value.style = faintStyle
	}
	if letters != "" {
		e.prefix = roleSpan(letters + ":")
	}
	return e
}

// newCountTable returns the roomiest layout that fits, or else the tightest.
func newCountTable(b *Board, columns int) *countTable {
	t := &countTable{widths: make([]int, b.Right.Cells()), used: make(map[string]bool)}
	for column := range t.widths {
		t.widths[column] = len(strconv.Itoa(b.Right.Coordinate(column)))
	}
	letters := b.rolesByCell()
	for i := range b.Cells {
		e, column := newEntry(&b.Cells[i], letters[i]), i%len(t.widths)
		t.entries = append(t.entries, e)
		t.widths[column] = max(t.widths[column], e.width())
		t.used[e.value.text] = t.used[e.value.text] || e.value.text != b.Cells[i].Count || b.Cells[i].isBlocked()
	}
	tight := t.widths
	closing := min(len(b.Trails), 1) // a column for a closing bracket, if there are trails
	bar := min(len(b.Edges), 1)      // and for a closed edge
	even := slices.Repeat([]int{slices.Max(tight)}, len(tight))
	for _, layout := range []struct {
		widths []int
		gap    int
	}{{even, 2 + bar}, {tight, 2 + bar*closing}, {tight, 1 + closing + bar}} {
		t.widths, t.gap = layout.widths, layout.gap
		total := marginWidth(b.Right, b.Down) + closing
		for _, w := range t.widths {
			total += t.gap + w
		}
		t.fits = total <= columns
		if t.fits {
			break
		}
	}
	return t
}

func (p *page) counts(b *Board) {
	const trailSymbol = "[ ]"
	table, trailed, margin := newCountTable(b, p.Columns), b.trailedCells(), marginWidth(b.Right, b.Down)
	p.addRight(span{corner(b.Right, b.Down), faintStyle}, margin)
	for column, w := range table.widths {
		p.addRight(span{strconv.Itoa(b.Right.Coordinate(column)), faintStyle}, table.gap+w)
	}
	p.endLine()
	closed := map[[2]int]bool{}
	for _, edge := range b.Edges {
		if first, second, beside := b.between(edge.Ends); beside {
			closed[[2]int{first, second}] = true
		}
	}
	for row := range b.Down.Cells() {
		p.closedAbove(table, closed, row, margin)
		p.addRight(rowLabel(b.Down, row), margin)
		overhang := 0 // how much of the gap the previous entry's closing bracket has taken
		for column, w := range table.widths {
			i := row*len(table.widths) + column
			e := table.entries[i]
			var opening, closing span
			if trailed[i] {
				opening, closing, e.value.style = span{"[", trailStyle}, span{"]", trailStyle}, trailStyle
			}
			if column > 0 && closed[[2]int{i - 1, i}] {
				pad := max(table.gap/2-overhang, 0)
				p.add(span{spaces(pad) + "|", horseStyle})
				overhang += pad + 1
			}
			p.addRight(opening, table.gap+w-e.width()-overhang)
			p.add(e.prefix, e.value, closing)
			overhang = len(closing.text)
		}
		p.endLine()
	}
	p.endLine()
	table.used[trailSymbol], table.used[edgeSymbols] = len(b.Trails) > 0, len(closed) > 0
	p.legend(symbolKeys(b, table.used,
		key{span{blockedSymbol, boldStyle}, "blocked"}, key{span{edgeSymbols, horseStyle}, "closed edge"},
		key{span{unknownSymbol, faintStyle}, "on no path"}, key{span{trailSymbol, trailStyle}, "on a drawn path"}))
	p.paragraph("Numbers: " + b.countsMeaning() + ".")
}

// closedAbove writes a line of bars over a row, if any edge into it from above is closed.
func (p *page) closedAbove(table *countTable, closed map[[2]int]bool, row, margin int) {
	bars, columns := "", len(table.widths)
	for column, w := range table.widths {
		symbol := " "
		if i := row*columns + column; closed[[2]int{i - columns, i}] {
			symbol = "-"
		}
		bars += spaces(table.gap) + strings.Repeat(symbol, w)
	}
	if strings.Contains(bars, "-") {
		p.endLine(span{spaces(margin) + strings.TrimRight(bars, " "), horseStyle})
	}
}
