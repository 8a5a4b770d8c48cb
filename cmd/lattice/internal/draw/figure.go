package draw

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Figure is the Medium of SVG and PNG.
type Figure struct{}

// Lengths in a figure, in CSS pixels. The plot is the rectangle that the cells fill.
const (
	plotSide       = 720  // the longer side of a heat map
	widestCounts   = 1100 // the longer side of a plot of counts; past it, a heat map is drawn
	leastCountCell = 34   // the least width of a cell with a count: about three digits and padding
	pageMargin     = 20
	titleSize      = 17 // this and the next two are sizes of fonts
	labelSize      = 12
	countSize      = 12
	lineHeight     = 19 // from one line of labels to the next
)

// MayFitCounts implements Medium.
func (Figure) MayFitCounts(right, down Axis) bool {
	return max(right.Points, down.Points) <= widestCounts/leastCountCell
}

// FitsCounts implements Medium. Counts of up to eight digits may fill a plot of
// widestCounts. Longer ones are hard to read in bulk, and must fit in plotSide.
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

// countCellSize returns a size of cell that holds the longest count, with padding beside
// it. A small board's cells grow until its side is smallBoardSide, but no taller than
// tallest.
func countCellSize(b *Board) (width, height float64) {
	const padding, tallest, smallBoardSide = 12, 60, 400
	width = max(leastCountCell, min(tallest, smallBoardSide/float64(max(b.Right.Cells(), b.Down.Cells()))))
	for i := range b.Cells {
		width = max(width, textWidth(b.Cells[i].Count, countSize)+padding)
	}
	width = math.Ceil(width)
	return width, min(width, tallest, math.Floor(widestCounts/float64(b.Down.Cells())))
}

// plotSize returns the size of a heat map. A point is a square with a side of at most
// largestCell, but a plot thinner than thinnest is stretched. A plot against the number of
// steps has no true shape, and is at most graphHeight tall.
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

// A figure is a board's layout on a page. It paints the same picture on any canvas.
//
//	      title
//	      notes
//	      ┌──────────┐  █
//	down  │   plot   │  █ colour bar
//	      └──────────┘
//	         right
//	      keys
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
	// The colours span at most decades factors of 10. The notes and keys get a width of at
	// least narrowestText. The axes take axisHeight below the plot, and on its left their text
	// and tickRoom.
	const decades, narrowestText, axisHeight, tickRoom = 4, 400, 48, 34
	f := &figure{Board: b, scale: newScale(b, decades), title: b.headline(grouped, superscript)}
	columns, rows := float64(b.Right.Cells()), float64(b.Down.Cells())
	if b.HasCounts {
		f.cellWidth, f.cellHeight = countCellSize(b)
	} else { // in whole pixels of a PNG, or the cells would be uneven
		width, height := plotSize(b.Right, b.Down)
		f.cellWidth = math.Floor(density*width/columns*slack) / density
		f.cellHeight = math.Floor(density*height/rows*slack) / density
	}
	f.plot = rectangle{x: pageMargin, width: columns * f.cellWidth, height: rows * f.cellHeight}
	if b.Down.Name != "" {
		f.plot.x += math.Ceil(labelWidth(b.Down.labelLength()) + textWidth(b.Down.Name, labelSize+2) + tickRoom - 8)
	}
	f.width = max(f.plot.right()+f.colourBarWidth(), f.plot.x+max(narrowestText, textWidth(f.title, titleSize))) +
		pageMargin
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
	digits := []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
	return strings.Map(func(r rune) rune { return digits[strings.IndexRune("-0123456789", r)] }, strconv.Itoa(n))
}

// wrappedNotes returns the captions under the title, in lines no wider than room.
func (f *figure) wrappedNotes(room float64) (lines []string) {
	notes := []string{noCountsNote}
	if f.HasShades {
		notes = []string{shadesNote}
	}
	if f.HasCounts {
		notes[0] = "Numbers: " + f.countsMeaning() + "."
	}
	if f.scale.peak > 0 {
		notes = append(notes, "Colour: "+f.heatMeaning()+".")
	}
	if f.Cropped {
		notes = append(notes, croppedNote)
	}
	if note := f.edgesNote(Edge.isShown); note != "" {
		notes = append(notes, note)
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

// paint draws the figure. Later parts cover earlier ones.
func (f *figure) paint(c canvas) {
	c.rect(rectangle{0, 0, f.width, f.height}, paper)
	c.text(Spot{f.plot.x, pageMargin + titleSize/2}, f.title, pen{size: titleSize, colour: ink, bold: true})
	for i, note := range f.notes {
		y := pageMargin + titleSize + lineHeight*(float64(i)+0.75)
		c.text(Spot{f.plot.x, y}, note, pen{size: labelSize, colour: softInk})
	}
	f.paintCells(c)
	f.paintAxes(c)
	f.paintObstacles(c)
	f.paintEdges(c)
	f.paintTrails(c)
	f.paintCounts(c)
	f.paintMarks(c)
	f.paintColourBar(c)
	f.paintKeys(c)
}

func labelWidth(digits int) float64 { return textWidth(strings.Repeat("0", digits), labelSize) }

func coordinateText(x int) string { return strings.Replace(strconv.Itoa(x), "-", "−", 1) }

func (f *figure) paintAxes(c canvas) {
	const tick, thickness = 4, 1 // the length of a tick, and the width of the lines
	label := pen{size: labelSize, colour: softInk, anchor: middleAnchor}
	name := pen{size: labelSize + 2, colour: ink, anchor: middleAnchor}
	// gap returns the least number of cells between ticks. Counts get as many labels as fit. A
	// heat map's are at least airy pixels apart, and cut an axis into at most mostTicks parts.
	gap := func(labelRoom, cellSide, length float64) float64 {
		const airy, mostTicks = 30, 13
		if f.HasCounts {
			return labelRoom / cellSide
		}
		return max(labelRoom, airy, length/mostTicks) / cellSide
	}
	c.line(f.plot.outline(), thickness, softInk)
	for _, x := range f.Right.ticks(gap(labelWidth(f.Right.labelLength()+1), f.cellWidth, f.plot.width)) {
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

const (
	barGap, barThickness = 22, 14 // the colour bar's distance from the plot, and its width
	swatchSide           = 14     // of the square that shows a colour in the legend
)

// colourBar returns the place of the bar that explains the colours. It is as tall as the
// plot, within limits that leave room for its labels.
func (f *figure) colourBar() rectangle {
	const shortest, longest = 110, 320
	return rectangle{f.plot.right() + barGap, f.plot.y, barThickness, max(shortest, min(f.plot.height, longest))}
}

// tickText labels the colour bar. The palest colour stands for all lesser heat too.
func (f *figure) tickText(heat float64) string {
	if f.scale.clipped && heat <= f.scale.floor*slack {
		return "≤ " + f.heatText(heat)
	}
	return f.heatText(heat)
}

func (f *figure) colourBarWidth() float64 {
	if f.scale.peak == 0 {
		return 0
	}
	widest := 0.0
	for _, heat := range f.scale.ticks() {
		widest = max(widest, textWidth(f.tickText(heat), labelSize))
	}
	return barGap + barThickness + 8 + widest
}

func (f *figure) paintColourBar(c canvas) {
	if f.scale.peak == 0 {
		return
	}
	bar := f.colourBar()
	pixels := image.NewNRGBA(image.Rect(0, 0, 1, int(bar.height/2)))
	for y := range pixels.Rect.Dy() {
		pixels.SetNRGBA(0, y, ramp(1-float64(y)/float64(pixels.Rect.Dy()-1)))
	}
	c.raster(bar, pixels)
	c.line(bar.outline(), 0.5, softInk)
	for _, heat := range f.scale.ticks() {
		y := bar.bottom() - bar.height*f.scale.position(heat)
		c.line([]Spot{{bar.right(), y}, {bar.right() + 4, y}}, 1, softInk)
		c.text(Spot{bar.right() + 8, y}, f.tickText(heat), pen{size: labelSize, colour: softInk})
	}
}

// placedKey is an entry of the legend.
type placedKey struct {
	meaning string
	paint   func(c canvas, at Spot)
	at      Spot
}

// swatch returns a function that paints a sample of a colour.
func swatch(fill colour) func(canvas, Spot) {
	return func(c canvas, at Spot) {
		c.rect(around(at, swatchSide, swatchSide), fill)
		c.line(around(at, swatchSide, swatchSide).outline(), 0.5, softInk)
	}
}

// listKeys returns the legend's entries: only what is in the picture.
func (f *figure) listKeys() (keys []placedKey) {
	add := func(shown bool, meaning string, paint func(canvas, Spot)) {
		if shown {
			keys = append(keys, placedKey{meaning: meaning, paint: paint})
		}
	}
	some := func(test func(Cell) bool) bool { return slices.ContainsFunc(f.Cells, test) }
	roomy := f.cellSide() >= roomyCell
	for _, role := range roles {
		add(f.hasRole(role.Role), role.name, func(c canvas, at Spot) {
			if role.Role == Horse && !roomy {
				paintHorseRing(c, at, badgeRadius-1)
			} else {
				paintBadge(c, at, role.Role)
			}
		})
	}
	add(some(func(c Cell) bool { return c.Controlled }), "controlled", func(c canvas, at Spot) {
		if !roomy {
			c.rect(around(at, 5, 5), horseInk)
			return
		}
		swatch(horseFill)(c, at)
		paintCross(c, at, swatchSide)
	})
	add(some(func(c Cell) bool { return c.isBlocked() && !c.Controlled }), "blocked", swatch(blockedFill))
	add(some(func(c Cell) bool {
		return c.Cover > 0 && !c.isBlocked() && !c.Speck && !c.Controlled && (c.Heat == 0 || len(f.Summed) == 0)
	}), "partly blocked", swatch(mix(paper, blockedFill, 0.35)))
	add(some(func(c Cell) bool { return c.Speck && !c.Controlled }), "has a blocked point", func(c canvas, at Spot) {
		c.rect(around(at, speckSide, speckSide), softInk)
	})
	add(slices.ContainsFunc(f.Edges, Edge.isShown), "closed edge", func(c canvas, at Spot) {
		paintBar(c, at, Spot{X: 1}, swatchSide)
	})
	add(some(func(c Cell) bool { return c.Heat == 0 && c.Cover == 0 }), "on no path", swatch(paper))
	for i := range f.Trails {
		meaning := "path " + strconv.Itoa(i+1)
		if f.manyTrails() {
			meaning = strconv.Itoa(len(f.Trails)) + " paths"
		}
		add(i == 0 || !f.manyTrails(), meaning, func(c canvas, at Spot) {
			c.line([]Spot{{at.X - swatchSide/2, at.Y}, {at.X + swatchSide/2, at.Y}}, 2.5, trailInks[i])
		})
	}
	return keys
}

// placeKeys lays the legend out in rows from y on, and returns where it ends.
func (f *figure) placeKeys(y float64) float64 {
	const gap, rowHeight = 12, 24 // between the keys of a row, and from one row to the next
	f.keys = f.listKeys()
	x := f.plot.x
	for i := range f.keys {
		width := swatchSide + 7 + textWidth(f.keys[i].meaning, labelSize)
		if x+width > f.width-pageMargin {
			x, y = f.plot.x, y+rowHeight
		}
		f.keys[i].at = Spot{x + swatchSide/2, y}
		x += width + gap
	}
	return y + swatchSide/2
}

func (f *figure) paintKeys(c canvas) {
	for _, k := range f.keys {
		k.paint(c, k.at)
		c.text(Spot{k.at.X + swatchSide/2 + 7, k.at.Y}, k.meaning, pen{size: labelSize, colour: ink})
	}
}
