package draw

import (
	"image/color"
	"math"
)

type colour = color.NRGBA

func rgb(r, g, b uint8) colour { return colour{R: r, G: g, B: b, A: 255} }

var (
	paper       = rgb(255, 255, 255)
	ink         = rgb(28, 32, 40)
	softInk     = rgb(88, 94, 106)
	gridLine    = colour{R: 110, G: 118, B: 130, A: 56}
	blockedFill = rgb(158, 155, 151)
	horseFill   = rgb(244, 214, 208)
	horseInk    = rgb(160, 40, 36)

	// trailInks are warm, since the heat is cool.
	trailInks = [...]colour{rgb(226, 48, 44), rgb(255, 166, 20), rgb(214, 62, 190), rgb(122, 62, 24), rgb(255, 140, 150)}
)

// ramp returns the colour of a position from 0 to 1 on the scale of heat: from cream
// through green and teal to navy. It works in OKLab, a colour space in which equal
// distances look about equally different. The lightness falls at a constant rate, so the
// order survives a grey print and colour blindness.
func ramp(position float64) colour {
	lightness := 0.98 - 0.66*position
	// Chroma is the colour's strength. It rises over the first 0.4 of the scale, stays nearly
	// flat through teal, of which a screen can't show a stronger one, and rises again for navy.
	chroma := 0.022 + 0.065*math.Sin(math.Pi/2*min(position/0.4, 1)) + 0.04*math.Pow(position, 6)
	hue := (100 + 172*position) * math.Pi / 180 // from 100°, yellow, to 272°, blue
	return fromOKLab(lightness, chroma*math.Cos(hue), chroma*math.Sin(hue))
}

// fromOKLab converts a colour to sRGB, by way of the responses of the eye's three kinds of
// cone. The numbers are those of the two matrices that define OKLab (Björn Ottosson, 2020).
func fromOKLab(lightness, a, b float64) colour {
	cube := func(x float64) float64 { return x * x * x }
	long := cube(lightness + 0.3963377774*a + 0.2158037573*b)
	medium := cube(lightness - 0.1055613458*a - 0.0638541728*b)
	short := cube(lightness - 0.0894841775*a - 1.2914855480*b)
	red := 4.0767416621*long - 3.3077115913*medium + 0.2309699292*short
	green := -1.2684380046*long + 2.6097574011*medium - 0.3413193965*short
	blue := -0.0041960863*long - 0.7034186147*medium + 1.7076147010*short
	return rgb(toSRGB(red), toSRGB(green), toSRGB(blue))
}

// toSRGB turns an amount of light from 0 to 1 into a byte, by the curve that the sRGB
// standard defines.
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

// inkOn returns the colour of text that reads best on a background. The eye weighs red,
// green and blue about 2:7:1, so the sum runs from 0 to 2550, and 1300 is about half way.
func inkOn(background colour) colour {
	if 2*int(background.R)+7*int(background.G)+int(background.B) < 1300 {
		return paper
	}
	return ink
}
