package request

import (
	"fmt"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/lattice"
)

func (t *Template) parseScore(f Field, text string) (filler, error) {
	score, err := pattern.ParseScore(text, f == Stat)
	if err == nil && score.IsRun() {
		t.note(Note{"run", fmt.Sprintf(`--%s %s fires at every step of a run, and not once for the run; `+
			`for once, match where the run begins, as "(^|[^U])U" does`, Fields[f].Name, fault.Quote(text))})
	}
	return score, err
}

// A statBound is one end of --stat-is.
type statBound struct {
	whole *expr.Expr
	exact *expr.Expr // the same text with / as true division; nil if it has none
}

// parseStatIs parses K, A..B, A.. or ..B.
func (t *Template) parseStatIs() error {
	if !t.request.has(StatIs) {
		return nil
	}
	text := textio.Fold(t.request[StatIs][0])
	scope, body, err := expr.NewScope(text)
	least, _, isRange := strings.Cut(text, "..")
	cut := utf8.RuneCountInString(least)
	spans := [2][2]int{{0, len(body)}, {0, len(body)}}
	if isRange && cut < len(body) {
		spans = [2][2]int{{0, cut}, {cut + len(".."), len(body)}}
	}
	for side := 0; side < 2 && err == nil; side++ {
		start, end := spans[side][0], spans[side][1]
		own := string(body[start:end])
		if isRange && strings.TrimSpace(own) == "" {
			continue
		}
		bound := new(statBound)
		bound.whole, err = scope.Parse(start, end)
		if err == nil && strings.Contains(strings.ReplaceAll(own, "//", ""), "/") {
			bound.exact, err = scope.ParseValue(start, end)
		}
		t.statIs[side] = bound
	}
	if !isRange {
		t.statIs[1] = t.statIs[0]
	}
	if strings.ContainsAny(text, "<>=≤≥") || err != nil && strings.Contains(text, ",") || err == nil && (scope.HasFamily() || t.statIs == [2]*statBound{}) {
		err = fault.Invalidf("expected a number, or a range such as 2..5, 2.. or ..5")
	}
	return t.request.blame(StatIs, 0, err)
}

func (t *Template) setStatIs(p *lattice.Problem) error {
	var bounds [2]*int
	varies := false
	for side, bound := range t.statIs {
		if bound == nil {
			continue
		}
		if side == 1 && bound == t.statIs[0] {
			bounds[1] = bounds[0]
			continue
		}
		n, err := bound.whole.Int(t.vars)
		if err == nil && n.CmpAbs(big.NewInt(fault.MaxCoordinate)) > 0 {
			err = fault.Limitf("this is beyond the limit of ±10^18 on a statistic")
		}
		if err != nil {
			return t.request.blame(StatIs, 0, err)
		}
		bounds[side], varies = new(int(n.Int64())), varies || bound.whole.Uses() != 0
		t.noteRounding(bound, n)
	}
	p.MinStat, p.MaxStat = bounds[0], bounds[1]
	if !varies && p.MinStat != nil && p.MaxStat != nil && *p.MinStat > *p.MaxStat {
		return t.request.blame(StatIs, 0, fault.Invalidf("the range runs backwards; write %d..%d", *p.MaxStat, *p.MinStat))
	}
	return nil
}

// noteRounding is for a user who types a value as tally prints it, such as 1/2.
func (t *Template) noteRounding(bound *statBound, rounded *big.Int) {
	if bound.exact == nil {
		return
	}
	if exact, err := bound.exact.Value(0, t.vars, nil); err == nil && exact.Content().Cmp(new(big.Rat).SetInt(rounded)) != 0 {
		t.note(Note{"stat-is", fmt.Sprintf("--stat-is %s takes whole numbers, so / rounds %s down to %d; write // if that is meant, or else multiply the values of --stat",
			fault.Quote(t.request[StatIs][0]), exact.Content().RatString(), rounded)})
	}
}
