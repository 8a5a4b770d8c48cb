package sparse

// The adder for the commonest case, two axes and a modulus below 2^32. The four factors of
// a term,
//
//	weight · (dx+dy)! · 1/dx! · 1/dy!
//
// have 32 bits each, so their product fits two words and needs no reduction at all. On a
// large box the time goes in cache misses on (dx+dy)! and 1/dy!. The third read is cheap,
// since a pair of buckets keeps dx within a narrow range.

// A planePoint is a point with its weight, which is not scaled. The coordinates fit because
// the modulus is greater than the length of a path. plane_amd64.s relies on this layout.
type planePoint struct{ x, y, weight uint32 }

// A planeAdder handles the sources that are known to be below dest on both axes. Those in
// dest's own bucket need testing, and are left to the general adder.
type planeAdder struct {
	*factorialAdder[uint32]
	points []planePoint
}

func newPlaneAdder(general *factorialAdder[uint32]) *planeAdder {
	a := &planeAdder{general, make([]planePoint, general.length)}
	for i := range a.points {
		a.points[i] = planePoint{x: uint32(a.columns[0][i]), y: uint32(a.columns[1][i])}
	}
	return a
}

func (a *planeAdder) setWeight(point int, weight uint64) {
	a.factorialAdder.setWeight(point, weight)
	a.points[point].weight = uint32(weight)
}

func (a *planeAdder) add(room *scratch, sum *wideSum, dest, lo, hi, firstAxis int) error {
	if firstAxis < len(a.columns) {
		return a.factorialAdder.add(room, sum, dest, lo, hi, firstAxis)
	}
	addPlaneTerms(sum, a.points[lo:hi], &a.points[dest], &a.points[min(dest+1, a.length-1)], a.factorials, a.inverses)
	return nil
}

// addPlaneTermsGo adds to sum the term of each source, all of which must be below dest. It is the generic fallback of
// the assembly kernel addPlaneTerms.
func addPlaneTermsGo(sum *wideSum, sources []planePoint, dest *planePoint, factorials, inverses []uint32) {
	total, x, y := *sum, dest.x, dest.y
	for _, source := range sources {
		dx, dy := x-source.x, y-source.y
		total = total.plusProduct(
			uint64(factorials[dx+dy])*uint64(source.weight),
			uint64(inverses[dx])*uint64(inverses[dy]))
	}
	*sum = total
}
