package request

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/obstacles"
)

// A randomTerm is the value of --block-random. Only the seed may depend on n and k.
type randomTerm struct {
	probability float64
	seed        *expr.Expr
}

// decimalComma matches 0,05, which is more likely a probability than a 0 and a seed.
var decimalComma = regexp.MustCompile(`^\s*0,(\d+)\s*(?:[,;]|$)`)

func (t *Template) parseRandom() error {
	if !t.request.has(BlockRandom) {
		return nil
	}
	if found := decimalComma.FindStringSubmatch(textio.Fold(t.request[BlockRandom][0])); found != nil {
		return t.request.blame(BlockRandom, 0, fault.Invalidf(
			"this looks like a decimal comma; write a point and then a seed, as in 0.%[1]s,7, "+
				"or 0.0,%[1]s for the probability 0", found[1]))
	}
	text, seedText, hasSeed := strings.Cut(textio.Fold(t.request[BlockRandom][0]), ",")
	text = strings.TrimSpace(text)
	// The range is checked with 200 bits, about 60 digits, because a float64 would round a
	// number that is just above 1 down to 1.
	probability, _, err := big.ParseFloat(text, 10, 200, big.ToNearestEven)
	if !hasSeed || !textio.IsNumber(text) || err != nil || probability.Sign() < 0 || probability.Cmp(big.NewFloat(1)) > 0 {
		return t.request.blame(BlockRandom, 0,
			fault.Invalidf("expected a plain decimal from 0 to 1 and a seed, as in 0.05,7"))
	}
	t.random = new(randomTerm)
	t.random.probability, _ = probability.Float64()
	if t.random.seed, err = expr.Parse(seedText); err != nil {
		return t.request.blame(BlockRandom, 0, fault.Within("the seed", err))
	}
	return nil
}

// blockedFor returns all that is blocked in the current problem. Random obstacles spare the
// start and the target, each of which is nil unless it is one point.
func (t *Template) blockedFor(from, to []int) (obstacles.Set, error) {
	fixed, err := t.blocked.get(t.key(t.blockedUses), t.buildBlocked)
	if err != nil || t.random == nil {
		return fixed, err
	}
	seed, err := t.random.seed.Int(t.vars)
	if err == nil && !seed.IsInt64() {
		err = fault.Invalidf("the seed must be from -2^63 to 2^63-1")
	}
	if err != nil {
		return nil, t.request.blame(BlockRandom, 0, fault.Within("the seed", err))
	}
	spared := slices.DeleteFunc([][]int{from, to}, func(point []int) bool { return point == nil })
	key := slices.Concat(t.key(t.blockedUses), []int{int(seed.Int64())}, from, to)
	return t.withRandom.get(key, func() (obstacles.Set, error) {
		return obstacles.Union(fixed, obstacles.Random(t.random.probability, seed.Int64(), spared...)), nil
	})
}

// buildBlocked returns all the obstacles but the random ones, or nil if there are none.
func (t *Template) buildBlocked() (obstacles.Set, error) {
	var sets []obstacles.Set
	if t.Board != nil {
		sets = append(sets, t.Board.Blocked)
	}
	for _, f := range [...]Field{Block, Within, Horse, Where, BlockFile} {
		for i := range t.request[f] {
			set, err := t.buildSet(f, i)
			if err != nil {
				return nil, err
			}
			if set != nil {
				sets = append(sets, set)
			}
		}
	}
	switch len(sets) {
	case 0:
		return nil, nil
	case 1:
		return sets[0], nil
	}
	return obstacles.Union(sets...), nil
}

// buildSet returns what the text with the index i of a field blocks, or nil for nothing.
func (t *Template) buildSet(f Field, i int) (obstacles.Set, error) {
	switch f {
	case Horse:
		if t.axes != 2 {
			return nil, t.request.blame(f, i, fault.Invalidf("a horse needs 2 axes, but the problem has %d", t.axes))
		}
		horse, err := t.vector(f, i)
		if err != nil {
			return nil, err
		}
		return obstacles.Horse(horse[0], horse[1]), nil
	case Where:
		where := &shape.Where{Expr: t.wheres[i], Vars: t.vars}
		_, err := where.Condition(max(t.axes, 1))
		return where, t.request.blame(f, i, err)
	case BlockFile:
		if columns := t.files.columns; columns != nil && columns.Axes() != max(t.axes, 1) {
			return nil, t.request.blame(Columns, 0, fault.Invalidf("this names %s, but the problem has %d",
				axesText(columns.Axes()), t.axes))
		}
		return t.files.readPoints(t.request[f][i], max(t.axes, 1))
	}
	box, err := t.box(f, i)
	switch {
	case err != nil, box.IsEmpty() && f == Block:
		return nil, err
	case box.IsEmpty(): // no point is within an empty box, so block them all
		return obstacles.Where("0 > 0")
	case f == Block:
		return obstacles.Box(box.Lo, box.Hi), nil
	}
	return obstacles.Outside(box.Lo, box.Hi), nil
}
