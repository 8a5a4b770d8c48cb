package draw

import (
	"image"
	"slices"
	"strconv"
)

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
	add(slices.ContainsFunc(f.Edges, Edge.isShown), "closed edge", func(c canvas, at Spot) { paintBar(c, at, Spot{X: 1}, swatchSide) })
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
