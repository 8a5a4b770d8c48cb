package draw

import (
	"image/color"
	"math"
)

type colour = color.NRGBA

func rgb(r, g, b uint8) colour { return colour{R: r, G: g, B: b, A: 255} }

var (
	paper     = rgb(255, 255, 255)
	ink       = rgb(28, 32, 40)
	softInk   = rgb(88, 94, 106)
	gridLine  = colour{R: 110, G: 118, B: 130, A: 56}
	wallFill  = rgb(158, 155, 151)
	horseFill = rgb(244, 214, 208)
	horseInk  = rgb(160, 40, 36)

	// trailInks are warm, since the heat is cool.
	trailInks = [...]colour{rgb(226, 48, 44), rgb(255, 166, 20), rgb(214, 62, 190), rgb(122, 62, 24), rgb(255, 140, 150)}
)

// ramp returns the colour of a level from 0 to 1: cream through green and teal to
// navy. Lightness in OKLab falls at a constant rate, so equal differences look
// equal, and the order survives a grey print and colour blindness.
func ramp(level float64) colour {
	lightness := 0.98 - 0.66*level
	chroma := 0.022 + 0.065*math.Sin(math.Pi/2*min(level/0.4, 1)) + 0.04*math.Pow(level, 6) // sRGB has little room at teal
	hue := (100 + 172*level) * math.Pi / 180
	return fromOKLab(lightness, chroma*math.Cos(hue), chroma*math.Sin(hue))
}

// fromOKLab applies the matrices that define Björn Ottosson's colour space.
func fromOKLab(lightness, a, b float64) colour {
	cube := func(x float64) float64 { return x * x * x }
	long := cube(lightness + 0.3963377774*a + 0.2158037573*b)
	medium := cube(lightness - 0.1055613458*a - 0.0638541728*b)
	short := cube(lightness - 0.0894841775*a - 1.2914855480*b)
	return colour{
		R: toSRGB(4.0767416621*long - 3.3077115913*medium + 0.2309699292*short),
		G: toSRGB(-1.2684380046*long + 2.6097574011*medium - 0.3413193965*short),
		B: toSRGB(-0.0041960863*long - 0.7034186147*medium + 1.7076147010*short),
		A: 255,
	}
}

func toSRGB(linear float64) uint8 {
	linear = max(0, min(linear, 1))
	if linear <= 0.0031308 {
		return uint8(math.Round(255 * 12.92 * linear))
	}
	return uint8(math.Round(255 * (1.055*math.Pow(linear, 1/2.4) - 0.055)))
}

// mix moves a fraction of the way from one opaque colour to another.
func mix(from, to colour, fraction float64) colour {
	between := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + fraction*(float64(b)-float64(a)))) }
	return rgb(between(from.R, to.R), between(from.G, to.G), between(from.B, to.B))
}

func faded(c colour, opacity float64) colour {
	c.A = uint8(255 * opacity)
	return c
}

// inkOn returns the colour of text that reads best on a background.
func inkOn(background colour) colour {
	if 2*int(background.R)+7*int(background.G)+int(background.B) < 1300 {
		return paper
	}
	return ink
}
