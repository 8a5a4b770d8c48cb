package draw

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/png"
	"math"
	"strconv"
	"strings"
)

// SVG returns a board's figure as an SVG file. Text stays text, and the cells
// are shapes unless there are very many.
func SVG(b *Board) []byte {
	f, c := newFigure(b), new(svgCanvas)
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"`+
		` width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s"`+
		` font-family="Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n",
		short(f.width), short(f.height))
	fmt.Fprintf(c, "<title>%s</title>\n", html.EscapeString(f.title))
	f.paint(c)
	c.WriteString("</svg>\n")
	return c.Bytes()
}

type svgCanvas struct{ bytes.Buffer }

// short writes a number with at most two decimals, which is finer than can be seen.
func short(x float64) string { return strconv.FormatFloat(math.Round(100*x)/100, 'f', -1, 64) }

func paintAttributes(name string, c colour) string {
	text := fmt.Sprintf(`%s="#%02x%02x%02x"`, name, c.R, c.G, c.B)
	if c.A < 255 {
		text += fmt.Sprintf(` %s-opacity="%s"`, name, short(float64(c.A)/255))
	}
	return text
}

func placeAttributes(r rectangle) string {
	return fmt.Sprintf(`x="%s" y="%s" width="%s" height="%s"`, short(r.x), short(r.y), short(r.width), short(r.height))
}

func (c *svgCanvas) rect(r rectangle, fill colour) {
	fmt.Fprintf(c, `<rect %s %s shape-rendering="crispEdges"/>`+"\n", placeAttributes(r), paintAttributes("fill", fill))
}

func (c *svgCanvas) disc(centre Spot, radius float64, fill colour) {
	fmt.Fprintf(c, `<circle cx="%s" cy="%s" r="%s" %s/>`+"\n",
		short(centre.X), short(centre.Y), short(radius), paintAttributes("fill", fill))
}

func (c *svgCanvas) line(spots []Spot, thickness float64, stroke colour) {
	points := make([]string, len(spots))
	for i, s := range spots {
		points[i] = short(s.X) + "," + short(s.Y)
	}
	fmt.Fprintf(c, `<polyline fill="none" %s stroke-width="%s" points="%s"/>`+"\n",
		paintAttributes("stroke", stroke), short(thickness), strings.Join(points, " "))
}

// anchorAttributes lacks leftAnchor, which is SVG's default.
var anchorAttributes = map[anchor]string{middleAnchor: ` text-anchor="middle"`, rightAnchor: ` text-anchor="end"`}

func (c *svgCanvas) text(at Spot, text string, pen pen) {
	attributes := paintAttributes("fill", pen.colour) + anchorAttributes[pen.anchor]
	if pen.bold {
		attributes += ` font-weight="bold"`
	}
	fmt.Fprintf(c, `<text x="%s" y="%s" font-size="%s" %s>%s</text>`+"\n",
		short(at.X), short(pen.baseline(at.Y)), short(pen.size), attributes, html.EscapeString(text))
}

// raster draws neighbouring equal pixels of a row as one rectangle, unless there are very
// many. Some viewers blur an embedded image, but none blurs these.
func (c *svgCanvas) raster(r rectangle, pixels *image.NRGBA) {
	const mostShapes = 100 * 100 // a shape takes about 100 bytes, so more are embedded as a PNG
	size := pixels.Rect.Size()
	if size.X*size.Y > mostShapes {
		var file bytes.Buffer
		_ = png.Encode(&file, pixels) // only an empty image or a failed write is an error
		fmt.Fprintf(c, `<image %s preserveAspectRatio="none" image-rendering="optimizeSpeed"`+
			` style="image-rendering:pixelated" xlink:href="data:image/png;base64,%s"/>`+"\n",
			placeAttributes(r), base64.StdEncoding.EncodeToString(file.Bytes()))
		return
	}
	width, height := r.width/float64(size.X), r.height/float64(size.Y)
	for y := range size.Y {
		for x, end := 0, 0; x < size.X; x = end {
			fill := pixels.NRGBAAt(x, y)
			for end < size.X && pixels.NRGBAAt(end, y) == fill {
				end++
			}
			if fill != paper {
				c.rect(rectangle{r.x + float64(x)*width, r.y + float64(y)*height, float64(end-x) * width, height}, fill)
			}
		}
	}
}
