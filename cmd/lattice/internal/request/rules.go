package request

import (
	"math/big"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/lattice"
)

// A filler is a text in which n and k can be given values.
type filler interface {
	Fill(vars expr.Vars) string
	Uses() expr.Uses
}

// ruleFields are those that the library takes as text.
var ruleFields = [...]Field{Start, End, Stop, Forbid, Require, Weight, Stat}

// parseRules parses the conditions on a start or an end, the patterns, the weights, the statistic and
// the closed edges. The library takes all but the last as text, so all that is kept of them is where n and k stand.
func (t *Template) parseRules() error {
	for _, f := range ruleFields {
		for i, text := range t.request[f] {
			scope, err := t.parseRule(f, text)
			if err != nil {
				return t.request.blame(f, i, err)
			}
			if t.rules == nil {
				t.rules = map[Field][]filler{}
			}
			t.rules[f], t.rulesUse = append(t.rules[f], scope), t.rulesUse|scope.Uses()
		}
	}
	for i, text := range t.request[BlockEdge] {
		points := strings.Split(textio.Fold(text), ":")
		if len(points) > 2 && strings.Contains(text, ";") {
			return t.request.blame(BlockEdge, i,
				fault.Invalidf("give each edge its own flag, as in --block-edge 0,0:0,1 --block-edge 1,1:2,1"))
		}
		if len(points) != 2 {
			return t.request.blame(BlockEdge, i, fault.Invalidf("expected two points with a colon between them, as in 0,0:0,1"))
		}
		for _, point := range points {
			list, err := expr.ParseList(point)
			if err != nil {
				return t.request.blame(BlockEdge, i, fault.Within("the point "+fault.Quote(point), err))
			}
			t.lists[BlockEdge] = append(t.lists[BlockEdge], list)
		}
	}
	return nil
}

func (t *Template) parseRule(f Field, text string) (filler, error) {
	if f == Stat && strings.TrimSpace(text) == "cell" { // as a pattern of four steps, it would hide the map's values
		return nil, fault.Invalidf("this is a value, with no pattern")
	}
	if f == Weight || f == Stat {
		return pattern.ParseScore(text, f == Stat)
	}
	if f == Forbid || f == Require {
		parsed, err := pattern.Parse(text)
		if err == nil && parsed.Uses()&expr.UsesTerm == 0 { // in a sequence, the library can't tell R{0} from R{n}
			err = parsed.CheckNotInEveryPath(false)
		}
		if err != nil {
			return nil, err
		}
		return parsed.Scope, nil
	}
	if _, err := expr.Parse(text); err != nil { // which refuses a family too
		return nil, err
	}
	scope, body, _ := expr.NewScope(text)
	_, err := scope.Parse(0, len(body))
	return scope, err
}

func (t *Template) setRules(p *lattice.Problem) error {
	texts := func(f Field) (filled []string) {
		if t.rulesUse&expr.UsesTerm == 0 {
			return t.request[f]
		}
		for _, scope := range t.rules[f] {
			filled = append(filled, scope.Fill(t.vars))
		}
		return filled
	}
	p.End, p.Stop, p.Forbid, p.Require = texts(End), strings.Join(texts(Stop), ""), texts(Forbid), texts(Require)
	p.Start, p.Weights, p.Stats = texts(Start), texts(Weight), texts(Stat)
	for i, list := range t.lists[BlockEdge] { // which has two for each edge
		point, err := list.Vector(t.vars)
		if err == nil {
			point, err = t.fit(point)
		}
		if err != nil {
			return t.request.blame(BlockEdge, i/2, err)
		}
		if i%2 == 0 {
			p.BlockedEdges = append(p.BlockedEdges, [2][]int{})
		}
		p.BlockedEdges[i/2][i%2] = point
	}
	if p.StepBox == nil && slices.ContainsFunc(t.steps, stepItem.isBare) {
		p.BlockedEdges = slices.DeleteFunc(p.BlockedEdges, func(edge [2][]int) bool { return onStillAxis(edge, p.Steps) })
	}
	return nil
}

// onStillAxis reports whether an edge joins neighbours along an axis on which no step
// moves. The set unit would have such a step but for the target, as at n = 0 in a sequence.
func onStillAxis(edge [2][]int, steps [][]int) bool {
	move, still := vec.Difference(edge[0], edge[1]), false
	for axis, x := range move {
		still = still || x != 0 && !slices.ContainsFunc(steps, func(step []int) bool { return step[axis] != 0 })
	}
	return still && slices.Min(move) >= -1 && slices.Max(move) <= 1
}

// Spec returns a problem in the form that the internal packages take. It copies every
// field by its name, so that it can't fall behind the library.
func Spec(p lattice.Problem) *problem.Spec {
	spec := new(problem.Spec)
	for field, value := range reflect.ValueOf(p).Fields() {
		if own := reflect.ValueOf(spec).Elem().FieldByName(field.Name); field.IsExported() && field.Name != "To" {
			own.Set(value.Convert(own.Type()))
		}
	}
	if p.To != nil {
		spec.SetTarget(p.To)
	}
	spec.SetDefaultSteps()
	return spec
}

// parseStatIs parses K, A..B, A.. or ..B, min or max, or a condition on s.
func (t *Template) parseStatIs() (err error) {
	if !t.request.has(StatIs) || t.request.is(StatIs, problem.Min) || t.request.is(StatIs, problem.Max) {
		return nil
	}
	text := t.request[StatIs][0]
	isCondition := expr.IsConditionOnStatistic(text)
	if isCondition {
		_, t.statTest, err = expr.ParseOnStatistic(text)
	} else {
		t.statIs, err = expr.ParseRange(text)
	}
	isNoRange := strings.ContainsAny(text, "<>=≤≥,") || !strings.ContainsFunc(text, unicode.IsDigit)
	if err != nil && isNoRange && !statisticName.MatchString(text) {
		err = fault.Invalidf("expected a number, a range such as 2..5, 2.. or ..5, min or max, " +
			"or a condition on s such as s%%2=0 or s<=5")
	}
	return t.request.blame(StatIs, 0, err)
}

var statisticName = regexp.MustCompile(`(^|[^A-Za-z])[sS]\b`)

// setStatIs gives whole bounds as MinStat and MaxStat, since terms of a sequence that differ
// only in those can share a pass.
func (t *Template) setStatIs(p *lattice.Problem) error {
	switch {
	case t.statTest != nil:
		p.StatIs = t.statTest.Fill(t.vars)
	case t.request.is(StatIs, problem.Min):
		p.StatIs = problem.Min
	case t.request.is(StatIs, problem.Max):
		p.StatIs = problem.Max
	}
	if t.statIs == nil {
		return nil
	}
	lo, hi, err := t.statIs.Fractions(t.vars)
	if err != nil {
		return t.request.blame(StatIs, 0, err)
	}
	var whole [2]*int
	for i, bound := range [2]*big.Rat{lo, hi} {
		if bound == nil {
			continue
		}
		if bound.Num().CmpAbs(new(big.Int).Mul(bound.Denom(), big.NewInt(fault.MaxCoordinate))) > 0 {
			return t.request.blame(StatIs, 0, fault.Limitf("this is beyond the limit of ±10^18 on a statistic"))
		}
		if bound.IsInt() {
			whole[i] = new(int(bound.Num().Int64()))
		}
	}
	text := func(bound *big.Rat) string {
		if bound == nil {
			return ""
		}
		return bound.RatString()
	}
	switch {
	case (lo == nil || lo.IsInt()) && (hi == nil || hi.IsInt()):
		p.MinStat, p.MaxStat = whole[0], whole[1]
	case lo != nil && hi != nil && lo.Cmp(hi) > 0: // no value at all, at the edge of a sequence
		p.MinStat, p.MaxStat = new(1), new(0)
	default:
		p.StatIs = text(lo) + ".." + text(hi)
	}
	return nil
}
