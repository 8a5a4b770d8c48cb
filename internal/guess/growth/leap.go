package growth

import (
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/guess/relation"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/poly"
)

const (
	// The farthest terms lie everyPeriod·2^doublings past the first. With leastDoublings, corrections of 1/n vanish
	// there. With more than mostDoublings, n·log μ would take up too many of a fit's bits.
	leastDoublings, mostDoublings = 72, 240
	// So many of the last doublings each give a node. Each fit takes four in a row.
	leapNodes = 7
)

// A landing is a run of consecutive terms that lies some distance ahead. Each value is the term
// divided by 2^scale.
type landing struct {
	distance, scale *big.Int
	values          []*big.Float
}

// byLeaping returns the growth of a sequence whose recurrence has constant coefficients. Powers of x
// modulo the characteristic polynomial give far terms, and only their leading bits are kept. A multiple
// root makes those cancel, so the precision doubles until two results agree.
func byLeaping(job work.Job, s relation.Sequence, r *relation.Relation) (Growth, error) {
	constants, first := r.Constants(), r.From-r.Order()
	bits := precision + 2*constants.BitLen() + r.Order()*(constants[0].BitLen()+1)
	// A long first term may hide a higher power of n, as in 10^45 + n.
	doublings := min(leastDoublings+s.Terms[first-s.First].Num().BitLen(), mostDoublings)
	if !isAffordable(job, leapCost(r, doublings, 2*bits), mostSeconds) {
		return Growth{}, nil
	}
	ring, err := poly.NewRing(job, constants, 0)
	if err != nil {
		return Growth{}, err
	}
	terms, under, err := poly.Integers(job, s.Terms[first-s.First:][:r.Order()])
	if err == nil {
		terms, err = ring.Terms(job, terms, 2*r.Order()+tailLength)
	}
	var coarse []landing
	for ; err == nil && isAffordable(job, leapCost(r, doublings, bits), mostSeconds); bits *= 2 {
		var fine []landing
		if fine, err = leap(job, ring, terms, doublings, bits); err == nil && coarse != nil {
			if kept := confirm(coarse, fine); kept != nil {
				return fromLandings(job, kept, first, constants[0], under)
			}
		}
		coarse = fine
	}
	return Growth{}, err
}

// leapCost estimates leap.
func leapCost(r *relation.Relation, doublings, bits int) work.Cost {
	products, cost := 3*float64(doublings+15), poly.MulCost(r.Order(), float64(bits))
	// The exact terms that the powers multiply grow by up to a coefficient's length each.
	order, terms := float64(r.Order()), float64(2*r.Order()+tailLength)
	termBits := float64(bits) + tailLength*float64(r.Constants().BitLen())
	return work.Cost{
		Seconds: products*cost.Seconds + (leapNodes*tailLength+order)*order*bignum.MulSeconds(float64(bits), termBits),
		Bytes:   cost.Bytes + terms*termBits/4,
	}
}

// leap returns the landings, farthest first. Powers of x keep so many bits.
func leap(job work.Job, ring *poly.Ring, terms poly.Poly, doublings, bits int) (landings []landing, err error) {
	farthest := new(big.Int).Lsh(big.NewInt(everyPeriod), uint(doublings))
	power, scale := poly.Poly{big.NewInt(1)}, new(big.Int)
	for i := farthest.BitLen() - 1; i >= 0; i-- {
		if power, err = ring.Square(job, power, farthest.Bit(i)); err != nil {
			return nil, err
		}
		dropped := max(power.BitLen()-bits, 0)
		for _, c := range power {
			c.Rsh(c, uint(dropped))
		}
		scale = new(big.Int).Add(new(big.Int).Lsh(scale, 1), big.NewInt(int64(dropped)))
		if i >= leapNodes {
			continue
		}
		l := landing{distance: new(big.Int).Rsh(farthest, uint(i)), scale: scale}
		length := tailLength
		if i == 0 {
			length += len(power) // so many terms in a row determine the others, so any longer period shows in them
		}
		for j := range length {
			term, err := poly.Dot(job, power, terms[j:])
			if err != nil {
				return nil, err
			}
			l.values = append(l.values, leadingBits(term, precision))
		}
		landings = append(landings, l)
	}
	slices.Reverse(landings)
	return landings, nil
}

// confirm returns the finer landings, with 0 for each term that is only noise. It returns nil if their
// precision is too low.
func confirm(coarse, fine []landing) (kept []landing) {
	for i, l := range fine {
		shift := new(big.Int).Sub(coarse[i].scale, l.scale)
		if shift.BitLen() > 24 { // far more than the precisions differ by
			return nil
		}
		l.values = slices.Clone(l.values)
		for j, value := range coarse[i].values {
			switch compare(newFloat().SetMantExp(value, int(shift.Int64())), l.values[j]) {
			case imprecise:
				return nil
			case noise:
				l.values[j] = newFloat()
			}
		}
		if !slices.ContainsFunc(l.values, func(value *big.Float) bool { return value.Sign() != 0 }) {
			return nil
		}
		kept = append(kept, l)
	}
	return kept
}

// fromLandings returns the growth of a sequence a, given terms of under·lead^k·a(first+k).
func fromLandings(job work.Job, landings []landing, first int, lead, under *big.Int) (Growth, error) {
	float := func(n *big.Int) *big.Float { return leadingBits(n, precision) }
	var stretches []*stretch
	for _, l := range landings {
		logDivisor := add(mul(float(l.distance), log(float(lead))), log(float(under)))
		s := &stretch{
			start:    add(float(l.distance), fromInt(first)),
			residue:  (first%everyPeriod + everyPeriod) % everyPeriod,
			logScale: sub(mul(float(l.scale), logOfTwo()), logDivisor),
		}
		divisor := fromInt(1)
		for _, value := range l.values {
			s.values = append(s.values, quo(value, divisor))
			divisor.Mul(divisor, float(lead))
		}
		stretches = append(stretches, s)
	}
	c := findClasses(stretches[0])
	var nodes []node
	for _, s := range stretches {
		nodes = append(nodes, c.node(s, (everyPeriod-s.residue)%c.period))
	}
	var f findings
	err := f.fit(job, layout{nodes[0:4], nodes[1:5], nodes[2:6], nodes[3:7]}, everyRoot[:1])
	return c.growth(&f, c.scatter(stretches[0], len(stretches[0].values))), err
}
