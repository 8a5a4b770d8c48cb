package sparse

// Two axes and a modulus below 2^32: the four factors of a term,
//
//	weight · (dx+dy)! · 1/dx! · 1/dy!
//
// fit two words with no reduction at all. On a large board the time goes in
// two of the reads, since a pair of strips keeps only dx within a narrow range.

type planePoint struct{ x, y, weight uint32 }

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

func (a *planeAdder) add(room *scratch, sum *wideSum, target, lo, hi, firstAxis int) error {
	if firstAxis < len(a.columns) {
		return a.factorialAdder.add(room, sum, target, lo, hi, firstAxis)
	}
	addPlaneTerms(sum, a.points[lo:hi], &a.points[target], &a.points[min(target+1, a.length-1)], a.factorials, a.inverses)
	return nil
}

// addPlaneTermsGo needs every source to be below the target.
func addPlaneTermsGo(sum *wideSum, sources []planePoint, target *planePoint, factorials, inverses []uint32) {
	total, x, y := *sum, target.x, target.y
	for _, source := range sources {
		dx, dy := x-source.x, y-source.y
		total = total.plusProduct(
			uint64(factorials[dx+dy])*uint64(source.weight),
			uint64(inverses[dx])*uint64(inverses[dy]))
	}
	*sum = total
}
