package growth

import "math/big"

// An agreement says what two computations of a number, in different precisions, show of it.
type agreement int

const (
	agreed    agreement = iota // the finer one is good enough for a fit
	imprecise                  // the two share some bits, but too few
	noise                      // they share none, as when a sum cancels to 0
)

func compare(coarse, fine *big.Float) agreement {
	const fewBits, enoughBits = 16, 240
	difference := new(big.Float).Sub(fine, coarse)
	switch shared := fine.MantExp(nil) - difference.MantExp(nil); {
	case difference.Sign() == 0:
		return agreed
	case fine.Sign() == 0 || shared < fewBits:
		return noise
	case shared < enoughBits:
		return imprecise
	}
	return agreed
}
