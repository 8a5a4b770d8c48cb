package growth

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/work"
)

const (
	mostDigits = 15
	// An error below settledError changes no digit, and none is put below leastError.
	settledError, leastError = 4e-16, 1e-22
)

// A measure is one number of an estimate, as a model gives it.
type measure struct {
	value  *big.Float
	spread float64 // of the model's fits
	err    float64
}

// newMeasure judges one number by the estimates with k and k+1 corrections.
func newMeasure(fits [4][]estimate, k, number int) measure {
	const safety = 10
	m := measure{value: fits[0][k+1][number]}
	var offsets [2][len(fits)]float64
	for more := range offsets {
		for i, estimates := range fits {
			offsets[more][i] = rough(sub(estimates[k+more][number], m.value))
			m.spread = max(m.spread, math.Abs(offsets[more][i]))
		}
	}
	// A drift that is real doesn't depend on the number of corrections.
	m.err = max(safety*m.spread, safety*min(drift(offsets[0]), drift(offsets[1])), leastError)
	return m
}

// drift returns how far more terms would move the first of four fits, if each has moved the same way from
// the next. It takes the moves to go on as a geometric series, which may diverge.
func drift(fits [4]float64) float64 {
	last, middle, first := fits[0]-fits[1], fits[1]-fits[2], fits[2]-fits[3]
	if math.Abs(last) <= leastError || !(last/middle > 0 && middle/first > 0) {
		return 0
	}
	ratio := math.Sqrt(last / first)
	return math.Abs(last) * ratio / max(1-ratio, 0)
}

// measures returns each number from the model whose fits agree best on it, or nil if the nodes are too few.
func measures(job work.Job, layouts []layout) (best []measure, err error) {
	for _, s := range []int{1, 2, 3, 4, 6} {
		before := slices.Clone(best)
		for _, l := range layouts {
			var fits [4][]estimate
			if err := job.Each(len(l), func(_, i int) error { fits[i] = fit(l[i], s); return nil }); err != nil {
				return nil, err
			}
			shared := min(len(fits[0]), len(fits[1]), len(fits[2]), len(fits[3]))
			for k := range max(shared-1, 0) {
				for number := range fits[0][k] {
					if m := newMeasure(fits, k, number); number == len(best) {
						best = append(best, m)
					} else if m.spread < best[number].spread {
						best[number] = m
					}
				}
			}
		}
		// If the corrections came in any fractional powers, then halves would fit better than whole powers.
		if isSettled(best) || s == 2 && slices.Equal(best, before) {
			break
		}
	}
	return best, nil
}

func isSettled(list []measure) bool {
	return !slices.ContainsFunc(list, func(m measure) bool { return m.err > settledError })
}

// growth fits every model to the layouts, and writes the digits that can be trusted.
func (c *classes) growth(job work.Job, layouts []layout) (Growth, error) {
	// Beyond these errors, the terms are not taken to grow in the form that is sought.
	const baseError, exponentError, amplitudeError, ratioError = 0.1, 0.05, 1, 0.1
	list, err := measures(job, layouts)
	if list == nil || !(list[logBase].err <= baseError) {
		return Growth{}, err
	}
	base := exp(list[logBase].value)
	g := Growth{Base: decimal(base, base, list[logBase].err), settled: isSettled(list)}
	sign := layouts[0][0][0].sign
	hasForm := !math.IsInf(c.roughness, 1) &&
		list[exponent].err <= exponentError && list[logAmplitude].err <= amplitudeError
	for _, nodes := range layouts[0] {
		hasForm = hasForm && !slices.ContainsFunc(nodes, func(at node) bool { return at.sign != sign })
	}
	for _, ratio := range list[firstRatio:] {
		size := max(math.Abs(rough(ratio.value)), 1)
		hasForm = hasForm && !math.IsInf(size, 1) && ratio.err <= ratioError*size
	}
	if hasForm {
		g.Exponent = decimal(list[exponent].value, fromInt(1), max(list[exponent].err, settledError))
		g.Amplitudes = c.amplitudes(list, sign)
	}
	return g, job.Err()
}

// amplitudes returns those of the least period, or none if the dominant class's has no digit to trust.
func (c *classes) amplitudes(list []measure, sign int) []string {
	const largestLog, largestError = 1e8, 0.05 // a big.Float's exponent is limited
	if math.Abs(rough(list[logAmplitude].value)) > largestLog || list[logAmplitude].err > largestError {
		return nil
	}
	// Each amplitude is held as a multiple of the dominant one, and so is its error.
	dominant := mul(exp(list[logAmplitude].value), fromInt(sign))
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
