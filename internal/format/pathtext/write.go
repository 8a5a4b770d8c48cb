// Package pathtext writes paths as text, and reads them back.
package pathtext

import (
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// The formats.
const (
	Letters = "letters"
	Chinese = "chinese"
	Arrows  = "arrows"
	Vectors = "vectors"
	Points  = "points"
	JSON    = "json"
)

// alphabet returns a format's symbols for +x, −x, +y and −y, if it has any.
func alphabet(format string) []rune {
	switch format {
	case Letters:
		return []rune("RLDU")
	case Chinese:
		return []rune("右左下上")
	case Arrows:
		return []rune("→←↓↑")
	}
	return nil
}

// Notation writes one problem's paths in one format. A path's text is Start, a
// token for each step, and End. It is safe for concurrent use.
type Notation struct {
	Start, End string
	// Ranked is true if the format can lead with the path's rank: then RankOpen,
	// the rank and RankClose stand for the first byte of Start.
	Ranked bool

	From   []int
	Steps  [][]int
	tokens []string // of each step, unless the format shows points
	before string   // a point
	after  byte

	other  atomic.Pointer[Notation] // the last that In made
	format string
}

// The text round a rank.
const (
	RankOpen  = `{"rank":"`
	RankClose = `",`
)

// New returns the notation of a format; "" is letters if they fit, else vectors.
func New(format string, from []int, steps [][]int) (*Notation, error) {
	n := &Notation{From: from, Steps: steps, format: format}
	planar := len(from) <= 2 && !slices.ContainsFunc(steps, func(step []int) bool {
		_, isUnit := problem.AsUnitStep(step)
		return !isUnit
	})
	if format == "" && planar {
		format = Letters
	}
	switch symbols := alphabet(format); {
	case symbols != nil && !planar:
		return nil, fault.Invalidf("the %s format needs at most 2 axes and steps of ±1 on one of them; use vectors, points or json", format)
	case symbols != nil:
		for _, step := range steps {
			unit, _ := problem.AsUnitStep(step)
			n.tokens = append(n.tokens, string(symbols[2*unit.Axis+(1-unit.Sign)/2]))
		}
	case format == Vectors || format == "":
		for _, step := range steps {
			n.tokens = append(n.tokens, string(appendTuple([]byte("["), step, ']')))
		}
	case format == Points:
		n.Start, n.before, n.after = string(appendTuple([]byte("("), from, ')')), " (", ')'
	case format == JSON:
		n.Start, n.End, n.before, n.after = string(appendTuple([]byte(`{"points":[[`), from, ']')), "]}", ",[", ']'
		n.Ranked = true
	default:
		return nil, fault.Invalidf("%s is not a format for paths; use letters, chinese, arrows, vectors, points or json", fault.Quote(format))
	}
	return n, nil
}

// In returns the notation of the same problem in another format.
func (n *Notation) In(format string) (*Notation, error) {
	if format == n.format {
		return n, nil
	}
	if other := n.other.Load(); other != nil && other.format == format {
		return other, nil
	}
	other, err := New(format, n.From, n.Steps)
	n.other.Store(other)
	return other, err
}

func appendTuple(dst []byte, v []int, closing byte) []byte {
	for _, x := range v {
		dst = append(strconv.AppendInt(dst, int64(x), 10), ',')
	}
	dst[len(dst)-1] = closing
	return dst
}

// AppendToken appends the text of a step that lands on a point.
func (n *Notation) AppendToken(dst []byte, step problem.StepIndex, point []int) []byte {
	if n.tokens != nil {
		return append(dst, n.tokens[step]...)
	}
	return appendTuple(append(dst, n.before...), point, n.after)
}

// AppendSteps appends the tokens of some steps, and moves point along them.
func (n *Notation) AppendSteps(dst []byte, steps []problem.StepIndex, point []int) []byte {
	for _, step := range steps {
		for axis, x := range n.Steps[step] {
			point[axis] += x
		}
		dst = n.AppendToken(dst, step, point)
	}
	return dst
}

// AppendPath appends a whole path, without a rank.
func (n *Notation) AppendPath(dst []byte, steps []problem.StepIndex) []byte {
	return append(n.AppendSteps(append(dst, n.Start...), steps, slices.Clone(n.From)), n.End...)
}

// TokenBytes estimates the length of a token.
func (n *Notation) TokenBytes() int {
	const coordinateBytes = 8
	if len(n.tokens) == 0 {
		return 3 + coordinateBytes*len(n.From)
	}
	return len(slices.MaxFunc(n.tokens, func(a, b string) int { return len(a) - len(b) }))
}
