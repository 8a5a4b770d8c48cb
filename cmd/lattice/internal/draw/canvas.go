package draw

import (
	"image"
)

// canvas is all that a file format must be able to draw. Lengths are in CSS pixels.
type canvas interface {
	// rect fills a rectangle.
	rect(r rectangle, fill colour)
	// disc fills a circle.
	disc(centre Spot, radius float64, fill colour)
	// line strokes a polyline, with round joins and ends.
	line(spots []Spot, thickness float64, stroke colour)
	// text writes a line whose digits are centred vertically on at.
	text(at Spot, text string, pen pen)
	// raster stretches an image over a rectangle, without smoothing.
	raster(r rectangle, pixels *image.NRGBA)
}

type rectangle struct{ x, y, width, height float64 }

func (r rectangle) right() float64  { return r.x + r.width }
func (r rectangle) bottom() float64 { return r.y + r.height }
func (r rectangle) centre() Spot    { return Spot{r.x + r.width/2, r.y + r.height/2} }

func (r rectangle) outline() []Spot {
	return []Spot{{r.x, r.y}, {r.right(), r.y}, {r.right(), r.bottom()}, {r.x, r.bottom()}, {r.x, r.y}}
}

func around(centre Spot, width, height float64) rectangle {
	return rectangle{centre.X - width/2, centre.Y - height/2, width, height}
}

// An anchor is the fraction of a text's width that lies to the left of the spot where it is
// drawn.
type anchor float64

const (
	leftAnchor   anchor = 0
	middleAnchor anchor = 0.5
	rightAnchor  anchor = 1
)

// A pen says how to write text. The size is the font's, in CSS pixels.
type pen struct {
	size   float64
	colour colour
	anchor anchor
	bold   bool
}

// baseline returns where text stands if its digits are centred on y. Digits are about 0.72
// of the font's size tall.
func (p pen) baseline(y float64) float64 { return y + 0.36*p.size }

// textWidth estimates the width of a text, since the program that shows an SVG picks the
// font. It allows 0.62 of the size for a digit or a symbol beyond the letters, so that
// numbers fit in the widest of the usual fonts, and an average of 0.53 for other
// characters.
func textWidth(text string, size float64) float64 {
	ems := 0.0
	for _, r := range text {
		if r >= '0' && r <= '9' || r > 'z' {
			ems += 0.62
		} else {
			ems += 0.53
		}
	}
	return ems * size
}
