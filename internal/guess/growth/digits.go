package growth

import (
	"fmt"
	"math"
	"math/big"
	"strings"
)

const mostDigits = 15

// growth writes the digits that can be trusted, given the scatter of the terms.
func (c *classes) growth(f *findings, scatter float64) Growth {
	// Beyond these errors, the terms are not taken to grow in the form that is sought.
	const baseError, exponentError, amplitudeError, ratioError = 0.1, 0.05, 1, 0.1
	list := f.best
	if list == nil || !(list[logBase].err <= baseError) {
		return Growth{}
	}
	base := exp(list[logBase].value)
	g := Growth{Base: decimal(base, base, list[logBase].err), settled: f.isSettled()}
	// If the terms scatter by more than the fits differ, the fits agree only because they missed the stray terms.
	hasForm := !math.IsInf(c.roughness, 1) && len(f.signs) == 1 &&
		list[exponent].err <= exponentError && list[logAmplitude].err <= amplitudeError &&
		scatter <= max(list[logAmplitude].err, settledError)
	for _, ratio := range list[firstRatio:] {
		size := max(math.Abs(rough(ratio.value)), 1)
		hasForm = hasForm && !math.IsInf(size, 1) && ratio.err <= ratioError*size
	}
	if hasForm {
		g.Exponent = decimal(list[exponent].value, fromInt(1), max(list[exponent].err, settledError))
		g.Amplitudes = c.amplitudes(list, f.signs[-1])
	}
	return g
}

// amplitudes returns the amplitudes over the least period. It returns none if the amplitude of the
// dominant class has no digit that can be trusted.
func (c *classes) amplitudes(list []measure, isNegative bool) []string {
	const largestLog, largestError = 1e8, 0.05 // a big.Float's exponent is limited
	if math.Abs(rough(list[logAmplitude].value)) > largestLog || list[logAmplitude].err > largestError {
		return nil
	}
	// Each amplitude is held as a multiple of the dominant one, and so is its error.
	dominant := exp(list[logAmplitude].value)
	if isNegative {
		dominant.Neg(dominant)
	}
	shares := make([]measure, c.period)
	for j, ratio := range list[firstRatio:] {
		distance := c.dominant - j
		unit := exp(mul(list[logBase].value, fromInt(distance)))
		unit.SetMantExp(unit, c.distanceBits(j))
		relative := math.Expm1(list[logAmplitude].err + math.Abs(float64(distance))*list[logBase].err)
		value := mul(ratio.value, unit)
		shares[j] = measure{value: value, err: ratio.err*rough(unit) + relative*math.Abs(rough(value))}
	}
	texts := make([]string, leastPeriod(shares))
	for j := range texts {
		err := 0.0
		for other := j; other < len(shares); other += len(texts) {
			err = max(err, shares[other].err+math.Abs(rough(sub(shares[other].value, shares[j].value))))
		}
		texts[j] = decimal(mul(shares[j].value, dominant), dominant, err)
	}
	return texts
}

// leastPeriod returns the shortest period with which some numbers repeat, within their errors.
func leastPeriod(list []measure) int {
	for period := 1; ; period++ {
		repeats := len(list)%period == 0
		for j, m := range list[period:] {
			repeats = repeats && math.Abs(rough(sub(m.value, list[j].value))) <= m.err+list[j].err
		}
		if repeats {
			return period
		}
	}
}

// decimal writes a value whose error is at most err·|scale|. Its last digit is right to within 1. A value
// that may be 0 has no more decimals than the scale would.
func decimal(value, scale *big.Float, err float64) string {
	const slack = 1e-6 // more than the error of a rough logarithm
	logError, logSize := roughLog(scale)+math.Log(2*err), roughLog(value)
	if logSize < logError {
		logSize = roughLog(scale) + 2*slack
	}
	leading := math.Floor((logSize - slack) / math.Ln10)
	place := int(max(math.Ceil(logError/math.Ln10), leading-mostDigits+1))
	digits := roundedDigits(value, place)
	if len(digits) > mostDigits { // the value is near a power of ten, and leading was 1 too small
		place++
		digits = roundedDigits(value, place)
	}
	if value.Sign() < 0 && digits != "0" {
		return "-" + withPoint(digits, place)
	}
	return withPoint(digits, place)
}

// roundedDigits returns the whole number nearest to |value|/10^place.
func roundedDigits(value *big.Float, place int) string {
	units := mul(value, exp(mul(log(fromInt(10)), fromInt(-place))))
	whole, _ := add(units.Abs(units), big.NewFloat(0.5)).Int(nil)
	return whole.String()
}

// withPoint writes digits·10^place, with an exponent unless the point falls among the digits or near them.
func withPoint(digits string, place int) string {
	const mostZeros = 4
	switch point := len(digits) + place; {
	case place == 0:
		return digits
	case place < 0 && point > 0:
		return digits[:point] + "." + digits[point:]
	case place < 0 && (point >= -mostZeros || digits == "0" && -place <= mostDigits):
		return "0." + strings.Repeat("0", -point) + digits
	default:
		return fmt.Sprintf("%se%+03d", withPoint(digits, 1-len(digits)), point-1)
	}
}
