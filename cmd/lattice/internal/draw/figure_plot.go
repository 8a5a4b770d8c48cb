package draw

import (
	"image"
	"math"
	"strings"
)

// roomyCell is the least side, in pixels, of a cell that has grid lines and can hold a
// symbol.
const roomyCell = 9

// fill returns a cell's colour. A partly blocked cell is greyed only where that
// can't be mistaken for a difference in heat.
func (f *figure) fill(cell *Cell) colour {
	const tones = 127 // steps of colour: few enough to compress well, and too many to tell apart
	switch {
	case cell.Controlled && !f.binned():
		return horseFill
	case cell.isBlocked():
		return blockedFill
	case cell.Heat == 0:
		const darkestShade = 0.45 // well short of a wall
		return mix(paper, blockedFill, float64(max(cell.Cover, darkestShade*cell.Shade)))
	case cell.Heat <= f.scale.floor && len(f.Summed) == 0:
		return mix(ramp(0), blockedFill, float64(cell.Cover))
	}
	return ramp(math.Round(tones*f.scale.position(cell.Heat)) / tones)
}

func (f *figure) paintCells(c canvas) {
	columns, rows := f.Right.Cells(), f.Down.Cells()
	pixels := image.NewNRGBA(image.Rect(0, 0, columns, rows))
	for i := range f.Cells {
		pixels.SetNRGBA(i%columns, i/columns, f.fill(&f.Cells[i]))
	}
	c.raster(f.plot, pixels)
	if f.cellSide() < roomyCell {
		return
	}
	const thickness = 0.5
	for column := 1; column < columns; column++ {
		c.line([]Spot{f.place(Spot{float64(column), 0}), f.place(Spot{float64(column), float64(rows)})}, thickness, gridLine)
	}
	for row := 1; row < rows; row++ {
		c.line([]Spot{f.place(Spot{0, float64(row)}), f.place(Spot{float64(columns), float64(row)})}, thickness, gridLine)
	}
}

// paintObstacles adds what the cells' colours don't show.
func (f *figure) paintObstacles(c canvas) {
	letters := f.rolesByCell()
	var specks []Spot
	for i := range f.Cells {
		switch cell := &f.Cells[i]; {
		case cell.Controlled && f.cellSide() >= roomyCell && !strings.Contains(letters[i], string(Horse)):
			paintCross(c, f.cellRectangle(i).centre(), f.cellSide())
		case cell.Controlled && f.cellSide() < roomyCell:
			c.rect(f.cellRectangle(i), horseInk)
		case cell.Speck && f.HasCounts: // clear of the number
			specks = append(specks, Spot{f.cellRectangle(i).right() - 2*speckSide, f.cellRectangle(i).y + 2*speckSide})
		case cell.Speck:
			specks = append(specks, f.cellRectangle(i).centre())
		}
	}
	side := float64(speckSide)
	if !f.binned() { // in a projection, the heat must show between them
		side = max(1, min(side, f.cellSide()/3))
	}
	for _, at := range specks { // all the rims first, so that neighbouring specks join up
		c.rect(around(at, side*4/3, side*4/3), paper)
	}
	for _, at := range specks {
		c.rect(around(at, side, side), softInk)
	}
}

func paintCross(c canvas, at Spot, cellSide float64) {
	arm, thickness := min(cellSide/4, 7), min(cellSide/9, 2)
	c.line([]Spot{{at.X - arm, at.Y - arm}, {at.X + arm, at.Y + arm}}, thickness, horseInk)
	c.line([]Spot{{at.X - arm, at.Y + arm}, {at.X + arm, at.Y - arm}}, thickness, horseInk)
}

func (e Edge) isShown() bool { return e.Ends[0] != e.Ends[1] }

// paintEdges draws a bar across the middle of each closed edge. One that passes over
// other cells also gets a thin line, to show its ends.
func (f *figure) paintEdges(c canvas) {
	for _, edge := range f.Edges {
		if !edge.isShown() {
			continue
		}
		a, b := f.place(edge.Ends[0]), f.place(edge.Ends[1])
		if _, _, beside := f.between(edge.Ends); !beside {
			c.line([]Spot{a, b}, 1, faded(ink, 0.6))
		}
		paintBar(c, Spot{(a.X + b.X) / 2, (a.Y + b.Y) / 2}, Spot{b.X - a.X, b.Y - a.Y}, max(f.cellSide(), 6))
	}
}

// paintBar draws a bar of some length, at right angles to a direction.
func paintBar(c canvas, at, across Spot, length float64) {
	scale := length / 2 / math.Hypot(across.X, across.Y)
	dx, dy := across.Y*scale, -across.X*scale
	bar, thickness := []Spot{{at.X - dx, at.Y - dy}, {at.X + dx, at.Y + dy}}, min(length/4, 3)
	c.line(bar, thickness+2, paper) // a rim, so that it shows on dark cells too
	c.line(bar, thickness, ink)
}

// speckSide is the side, in pixels, of the dot that marks a blocked point too small to see.
const speckSide = 3

// manyTrails reports whether there are more trails than inks. They then all share one.
func (f *figure) manyTrails() bool { return len(f.Trails) > len(trailInks) }

// paintTrails draws lines that get thinner as the cells get smaller and the trails more. A
// few trails each get a pale rim and an ink of their own. Many are drawn faintly, so that
// the colour builds up where they agree.
func (f *figure) paintTrails(c canvas) {
	n := float64(len(f.Trails))
	thickness := max(1.2, min(f.cellSide()/4, f.cellSide()/(1.5*n), 3))
	// Trails that share an edge run side by side.
	shift := min(thickness+0.5, 0.7*f.cellSide()/n)
	lines := make([][]Spot, len(f.Trails))
	for i, trail := range f.Trails {
		offset := shift * (float64(i) - (n-1)/2)
		for _, s := range corners(f.thinned(trail.Spots)) {
			s = f.place(s)
			lines[i] = append(lines[i], Spot{s.X + offset, s.Y - offset})
		}
		if !f.manyTrails() {
			c.line(lines[i], thickness+1, faded(paper, 0.7))
		}
	}
	for i, line := range lines {
		if f.manyTrails() {
			c.line(line, 0.7*thickness, faded(trailInks[0], max(0.06, min(2/math.Sqrt(n), 0.8))))
		} else {
			c.line(line, thickness, trailInks[i])
		}
	}
}

// thinned gives up detail that is too fine to follow, if the file would be huge with it.
func (f *figure) thinned(spots []Spot) (kept []Spot) {
	const mostSpots = 50_000 // in all the trails; each takes about 14 bytes of an SVG
	if f.cellSide() >= roomyCell {
		return spots
	}
	for i := 0; i < len(spots)-1; i += 1 + len(spots)*len(f.Trails)/mostSpots {
		kept = append(kept, spots[i])
	}
	return append(kept, spots[len(spots)-1])
}

// corners drops the spots where a trail goes straight on.
func corners(spots []Spot) (kept []Spot) {
	for i, s := range spots {
		if i == 0 || i == len(spots)-1 ||
			(Spot{s.X - spots[i-1].X, s.Y - spots[i-1].Y}) != (Spot{spots[i+1].X - s.X, spots[i+1].Y - s.Y}) {
			kept = append(kept, s)
		}
	}
	return kept
}

func (f *figure) paintCounts(c canvas) {
	for i := range f.Cells {
		cell := &f.Cells[i]
		// Against the step, zeros are left out, since they would hide a triangle like Pascal's.
		if cell.Count == "" || cell.isBlocked() || cell.Count == "0" && f.Right.Name == StepAxis {
			continue
		}
		at, background := f.cellRectangle(i).centre(), f.fill(cell)
		if len(f.Trails) > 0 { // they pass under the number
			reach := max(textWidth(cell.Count, countSize)/2-countSize/2, 0)
			c.line([]Spot{{at.X - reach, at.Y}, {at.X + reach, at.Y}}, countSize+7, background)
		}
		pen := pen{size: countSize, colour: inkOn(background), anchor: middleAnchor}
		if cell.Count == "0" {
			pen.colour = mix(background, ink, 0.5)
		}
		c.text(at, cell.Count, pen)
	}
}

// badgeRadius is the radius, in pixels, of the disc that holds a role's letter.
const badgeRadius = 8

func (f *figure) paintMarks(c canvas) {
	badges := make(map[Spot]float64) // how many stand at each place
	taken := make(map[Mark]bool)     // squares of a badge's size, so that many of one role don't pile up
	for _, m := range f.Marks {
		at := f.place(m.Spot)
		square := Mark{m.Role, Spot{math.Floor(at.X / (2 * badgeRadius)), math.Floor(at.Y / (2 * badgeRadius))}}
		crowded := taken[square] && (m.Role == Start || m.Role == Target)
		taken[square] = true
		switch {
		case crowded:
			continue
		case m.Role == Horse && f.cellSide() < roomyCell: // a badge would hide what it does to the paths
			paintHorseRing(c, at, max(badgeRadius, 3*f.cellSide()/float64(f.Right.Bin)))
			continue
		case f.HasCounts && m.Role != Horse: // clear of the number
			at = Spot{at.X - f.cellWidth/2 + badgeRadius - 2, at.Y - f.cellHeight/2 + badgeRadius - 2}
		}
		paintBadge(c, Spot{at.X + 2*badgeRadius*badges[at], at.Y}, m.Role)
		badges[at]++
	}
}

func paintBadge(c canvas, at Spot, role Role) {
	fill := ink
	if role == Horse {
		fill = horseInk
	}
	c.disc(at, badgeRadius+1, paper)
	c.disc(at, badgeRadius, fill)
	c.text(at, string(role), pen{size: 10.5, colour: paper, anchor: middleAnchor, bold: true})
}

func paintHorseRing(c canvas, at Spot, radius float64) {
	const sides = 32 // of a polygon that passes for a circle
	ring := make([]Spot, sides+1)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		ring[i] = Spot{at.X + radius*cos, at.Y + radius*sin}
	}
	c.line(ring, 2.5, faded(paper, 0.8))
	c.line(ring, 1.2, horseInk)
}
