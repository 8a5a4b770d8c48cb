package draw

import (
	"math"
	"strconv"
	"strings"
)

// Figure is the Medium of SVG and PNG.
type Figure struct{}

// Lengths in a figure.
const (
	plotSide       = 720 // the longer side of a heat map
	widestCounts   = 1100
	leastCountCell = 34
	pageMargin     = 20
	titleSize      = 17
	labelSize      = 12
	countSize      = 12
	lineHeight     = 19
)

// MayFitCounts implements Medium.
func (Figure) MayFitCounts(right, down Axis) bool {
	return max(right.Points, down.Points) <= widestCounts/leastCountCell
}

// FitsCounts implements Medium.
func (Figure) FitsCounts(b *Board) bool {
	width, _ := countCellSize(b)
	return width <= 2*leastCountCell+10 && width*float64(b.Right.Cells()) <= widestCounts ||
		width*float64(b.Right.Cells()) <= plotSide
}

// MostCells implements Medium.
func (Figure) MostCells(right, down Axis) (columns, rows int) {
	width, height := plotSize(right, down)
	return int(width), int(height)
}

func countCellSize(b *Board) (width, height float64) {
	const padding, tallest, smallBoardSide = 12, 60, 400
	width = max(leastCountCell, min(tallest, smallBoardSide/float64(max(b.Right.Cells(), b.Down.Cells()))))
	for i := range b.Cells {
		width = max(width, textWidth(b.Cells[i].Count, countSize)+padding)
	}
	width = math.Ceil(width)
	return width, min(width, tallest, math.Floor(widestCounts/float64(b.Down.Cells())))
}

// plotSize keeps points square, unless that would leave a sliver or the board is a graph.
func plotSize(right, down Axis) (width, height float64) {
	const thinnest, largestCell, graphHeight = 150, 40, 400
	across, along := float64(right.Points), float64(down.Points)
	if right.Name == StepAxis {
		return min(plotSide, largestCell*across), min(graphHeight, largestCell*along)
	}
	point := min(plotSide/max(across, along), largestCell)
	side := func(points float64) float64 { return max(point*points, min(thinnest, largestCell*points)) }
	return side(across), side(along)
}

// figure is a board's layout on a page. It paints the same scene on any canvas.
type figure struct {
	*Board
	scale                 scale
	title                 string
	notes                 []string
	keys                  []placedKey
	plot                  rectangle
	cellWidth, cellHeight float64
	width, height         float64
}

func newFigure(b *Board) *figure {
	const decades, narrowestText, axisHeight, tickRoom = 4, 400, 48, 34
	f := &figure{Board: b, scale: newScale(b, decades), title: b.headline(grouped, superscript)}
	columns, rows := float64(b.Right.Cells()), float64(b.Down.Cells())
	if b.HasCounts {
		f.cellWidth, f.cellHeight = countCellSize(b)
	} else { // in whole pixels of a PNG, or the cells would be uneven
		width, height := plotSize(b.Right, b.Down)
		f.cellWidth, f.cellHeight = math.Floor(density*width/columns*slack)/density, math.Floor(density*height/rows*slack)/density
	}
	f.plot = rectangle{x: pageMargin, width: columns * f.cellWidth, height: rows * f.cellHeight}
	if b.Down.Name != "" {
		f.plot.x += math.Ceil(f.downLabelsWidth() + textWidth(b.Down.Name, labelSize+2) + tickRoom - 8)
	}
	f.width = max(f.plot.right()+f.colourBarWidth(), f.plot.x+max(narrowestText, textWidth(f.title, titleSize))) + pageMargin
	f.notes = f.wrappedNotes(f.width - pageMargin - f.plot.x)
	f.plot.y = pageMargin + titleSize + lineHeight*float64(len(f.notes)) + 20
	bottom := f.placeKeys(max(f.plot.bottom()+axisHeight, f.colourBar().bottom()+8) + lineHeight)
	f.width, f.height = math.Ceil(f.width), math.Ceil(bottom+pageMargin)
	return f
}

// grouped puts a comma between thousands.
func grouped(digits string) string {
	if len(digits) <= 3 {
		return digits
	}
	return grouped(digits[:len(digits)-3]) + "," + digits[len(digits)-3:]
}

func superscript(n int) string {
	digits := []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
	return strings.Map(func(r rune) rune { return digits[r-'0'] }, strconv.Itoa(n))
}

func (f *figure) wrappedNotes(room float64) (lines []string) {
	var notes []string
	if f.HasCounts {
		notes = append(notes, "Numbers: "+f.countsMeaning()+".")
	}
	if f.scale.peak > 0 {
		notes = append(notes, "Colour: "+f.heatMeaning()+".")
	}
	if f.Cropped {
		notes = append(notes, croppedNote)
	}
	for _, note := range notes {
		line := ""
		for word := range strings.FieldsSeq(note) {
			if textWidth(line+word, labelSize) > room {
				lines, line = append(lines, strings.TrimSpace(line)), ""
			}
			line += word + " "
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

// place converts from cells to pixels.
func (f *figure) place(s Spot) Spot {
	return Spot{f.plot.x + s.X*f.cellWidth, f.plot.y + s.Y*f.cellHeight}
}

func (f *figure) cellRectangle(i int) rectangle {
	columns := f.Right.Cells()
	at := f.place(Spot{float64(i % columns), float64(i / columns)})
	return rectangle{at.X, at.Y, f.cellWidth, f.cellHeight}
}

func (f *figure) cellSide() float64 { return min(f.cellWidth, f.cellHeight) }

func (f *figure) paint(c canvas) {
	c.rect(rectangle{0, 0, f.width, f.height}, paper)
	c.text(Spot{f.plot.x, pageMargin + titleSize/2}, f.title, pen{size: titleSize, colour: ink, bold: true})
	for i, note := range f.notes {
		c.text(Spot{f.plot.x, pageMargin + titleSize + lineHeight*(float64(i)+0.75)}, note, pen{size: labelSize, colour: softInk})
	}
	f.paintCells(c)
	f.paintAxes(c)
	f.paintObstacles(c)
	f.paintTrails(c)
	f.paintCounts(c)
	f.paintMarks(c)
	f.paintColourBar(c)
	f.paintKeys(c)
}

func (f *figure) downLabelsWidth() float64 {
	return textWidth(strings.Repeat("0", f.Down.labelLength()), labelSize)
}

func coordinateText(x int) string { return strings.Replace(strconv.Itoa(x), "-", "−", 1) }

func (f *figure) paintAxes(c canvas) {
	const tick, thickness = 4, 1
	label, name := pen{size: labelSize, colour: softInk}, pen{size: labelSize + 2, colour: ink, anchor: middleAnchor}
	gap := func(labelRoom, cellSide, length float64) float64 {
		const airy, mostTicks = 30, 13
		if f.HasCounts {
			return labelRoom / cellSide
		}
		return max(labelRoom, airy, length/mostTicks) / cellSide
	}
	c.line(f.plot.outline(), thickness, softInk)
	label.anchor = middleAnchor
	for _, x := range f.Right.ticks(gap(textWidth(strings.Repeat("0", f.Right.labelLength()+1), labelSize), f.cellWidth, f.plot.width)) {
		at, text := f.place(Spot{X: f.Right.Position(x)}).X, coordinateText(x)
		c.line([]Spot{{at, f.plot.bottom()}, {at, f.plot.bottom() + tick}}, thickness, softInk)
		half := textWidth(text, labelSize) / 2
		c.text(Spot{max(half, min(at, f.width-half)), f.plot.bottom() + tick + labelSize}, text, label)
	}
	c.text(Spot{f.plot.centre().X, f.plot.bottom() + 3*labelSize}, f.Right.Name, name)
	if f.Down.Name == "" {
		return
	}
	label.anchor, name.anchor = rightAnchor, leftAnchor
	for _, y := range f.Down.ticks(gap(lineHeight, f.cellHeight, f.plot.height)) {
		at := f.place(Spot{Y: f.Down.Position(y)}).Y
		c.line([]Spot{{f.plot.x - tick, at}, {f.plot.x, at}}, thickness, softInk)
		c.text(Spot{f.plot.x - tick - 7, at}, coordinateText(y), label)
	}
	c.text(Spot{pageMargin, f.plot.centre().Y}, f.Down.Name, name)
}
