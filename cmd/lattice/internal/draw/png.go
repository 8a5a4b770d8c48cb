package draw

import (
	"bytes"
	"cmp"
	"image"
	"image/draw"
	"image/png"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// density is how many pixels of a PNG stand for one CSS pixel, in each direction. Two keeps
// it sharp in print and on fine screens. The memory grows with its square.
const density = 2

// PNG returns a board's figure as a PNG file.
func PNG(b *Board) ([]byte, error) {
	regular, regularErr := opentype.Parse(goregular.TTF)
	bold, boldErr := opentype.Parse(gobold.TTF)
	if err := cmp.Or(regularErr, boldErr); err != nil {
		return nil, err
	}
	fonts := map[bool]*opentype.Font{false: regular, true: bold}
	f := newFigure(b)
	c := &pngCanvas{image: image.NewRGBA(inPixels(rectangle{0, 0, f.width, f.height})), fonts: fonts}
	f.paint(c)
	if c.err != nil {
		return nil, c.err
	}
	var file bytes.Buffer
	err := png.Encode(&file, c.image)
	return file.Bytes(), err
}

type pngCanvas struct {
	image      *image.RGBA
	rasterizer vector.Rasterizer
	fonts      map[bool]*opentype.Font // by boldness
	err        error                   // the first failure to load a font
}

func inPixels(r rectangle) image.Rectangle {
	round := func(x float64) int { return int(math.Round(density * x)) }
	return image.Rect(round(r.x), round(r.y), round(r.right()), round(r.bottom()))
}

func (c *pngCanvas) rect(r rectangle, fill colour) {
	draw.Draw(c.image, inPixels(r), image.NewUniform(fill), image.Point{}, draw.Over)
}

func (c *pngCanvas) raster(r rectangle, pixels *image.NRGBA) {
	area, size := inPixels(r), pixels.Rect.Size()
	for y := range area.Dy() {
		for x := range area.Dx() {
			from := pixels.PixOffset(x*size.X/area.Dx(), y*size.Y/area.Dy())
			copy(c.image.Pix[c.image.PixOffset(area.Min.X+x, area.Min.Y+y):], pixels.Pix[from:from+4])
		}
	}
}

func (c *pngCanvas) disc(centre Spot, radius float64, fill colour) {
	c.line([]Spot{centre}, 2*radius, fill)
}

// line draws a piece at a time. The rasterizer's time goes by the area of the box round a
// shape, and the box round a whole trail is the whole plot.
func (c *pngCanvas) line(spots []Spot, thickness float64, stroke colour) {
	const pieceLength = 32 // in CSS pixels; shorter pieces have smaller boxes, but more joins
	first, length := 0, 0.0
	for i := 1; i < len(spots)-1; i++ {
		length += math.Hypot(spots[i].X-spots[i-1].X, spots[i].Y-spots[i-1].Y)
		if length > pieceLength {
			c.strokePiece(spots[first:i+1], thickness/2, stroke)
			first, length = i, 0
		}
	}
	c.strokePiece(spots[first:], thickness/2, stroke)
}

// strokePiece fills a capsule round each segment: two half circles joined by straight
// sides. A single spot gives a disc. All the capsules wind the same way, so that where they
// overlap they add up rather than cancel.
func (c *pngCanvas) strokePiece(spots []Spot, radius float64, stroke colour) {
	var area image.Rectangle
	for _, s := range spots {
		area = area.Union(inPixels(around(s, 2*radius+2, 2*radius+2)))
	}
	area = area.Intersect(c.image.Rect)
	c.rasterizer.Reset(area.Dx(), area.Dy())
	sides := 4 + 2*int(radius) // of a half circle
	for i := min(1, len(spots)-1); i < len(spots); i++ {
		from, to := spots[max(i-1, 0)], spots[i]
		across, lineTo := math.Atan2(to.Y-from.Y, to.X-from.X)+math.Pi/2, c.rasterizer.MoveTo
		for half, end := range [...]Spot{from, to} {
			for corner := range sides + 1 {
				sin, cos := math.Sincos(across + math.Pi*(float64(half)+float64(corner)/float64(sides)))
				lineTo(float32(density*(end.X+radius*cos)-float64(area.Min.X)),
					float32(density*(end.Y+radius*sin)-float64(area.Min.Y)))
				lineTo = c.rasterizer.LineTo
			}
		}
		c.rasterizer.ClosePath()
	}
	c.rasterizer.Draw(c.image, area, image.NewUniform(stroke), image.Point{})
}

func (c *pngCanvas) text(at Spot, text string, pen pen) {
	// At 72 dots to the inch, a font's point is one pixel.
	face, err := opentype.NewFace(c.fonts[pen.bold], &opentype.FaceOptions{Size: pen.size, DPI: 72 * density})
	if err != nil {
		c.err = cmp.Or(c.err, err)
		return
	}
	d := font.Drawer{Dst: c.image, Src: image.NewUniform(pen.colour), Face: face}
	// Package font measures in 64ths of a pixel.
	d.Dot.X = fixed.Int26_6(64*density*at.X - float64(pen.anchor)*float64(d.MeasureString(text)))
	d.Dot.Y = fixed.I(int(math.Round(density * pen.baseline(at.Y))))
	d.DrawString(text)
}
