package request

import (
	"math/big"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/lattice"
)

// parseStatIs parses K, A..B, A.. or ..B.
func (t *Template) parseStatIs() (err error) {
	if !t.request.has(StatIs) {
		return nil
	}
	text := t.request[StatIs][0]
	t.statIs, err = expr.ParseRange(text)
	if err != nil && (strings.ContainsAny(text, "<>=≤≥,") || strings.Trim(text, ". ") == "") {
		err = fault.Invalidf("expected a number, or a range such as 2..5, 2.. or ..5")
	}
	return t.request.blame(StatIs, 0, err)
}

// setStatIs gives whole bounds as MinStat and MaxStat, since terms of a sequence that differ
// only in those can share a pass.
func (t *Template) setStatIs(p *lattice.Problem) error {
	if t.statIs == nil {
		return nil
	}
	lo, hi, err := t.statIs.Fractions(t.vars)
	if err != nil {
		return t.request.blame(StatIs, 0, err)
	}
	var whole [2]*int
	var texts [2]string
	for i, bound := range [2]*big.Rat{lo, hi} {
		if bound == nil {
			continue
		}
		if new(big.Rat).Abs(bound).Cmp(big.NewRat(fault.MaxCoordinate, 1)) > 0 {
			return t.request.blame(StatIs, 0, fault.Limitf("this is beyond the limit of ±10^18 on a statistic"))
		}
		if texts[i] = bound.RatString(); bound.IsInt() {
			whole[i] = new(int(bound.Num().Int64()))
		}
	}
	switch {
	case (lo == nil || lo.IsInt()) && (hi == nil || hi.IsInt()):
		p.MinStat, p.MaxStat = whole[0], whole[1]
	case lo != nil && hi != nil && lo.Cmp(hi) > 0: // no value at all, at the edge of a sequence
		p.MinStat, p.MaxStat = new(1), new(0)
	default:
		p.StatIs = texts[0] + ".." + texts[1]
	}
	return nil
}
