// Package pathtext writes paths as text, and reads them back. One path across a
// 2×1 board, in each format:
//
//	letters   RDR                        chinese   右下右
//	vectors   [1,0][0,1][1,0]            arrows    →↓→
//	points    (0,0) (1,0) (1,1) (2,1)    json      {"points":[[0,0],[1,0],[1,1],[2,1]]}
//
// The reader tells the format by the first character. Both take time in proportion to the text.
package pathtext

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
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

// symbolsOf returns a format's symbols for +x, −x, +y and −y, if it has any.
func symbolsOf(format string) []rune {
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

// Notation writes one problem's paths in one format. A path's text is its start, a
// token for each step, and its end. It is safe for concurrent use.
type Notation struct {
	// End is the same for every path, unless the notation is Worded.
	End string
	// Worded is true if a path's end spells its steps' names.
	Worded bool
	// Ranked is true if the format can lead with the path's rank: then RankOpen,
	// the rank and RankClose stand for the first byte of the start.
	Ranked bool

	Alphabet
	tokens []string // of each step, unless the format shows points
	first  string   // before the first point
	before string   // any other
	after  byte

	other  atomic.Pointer[Notation] // the last that In made
	format string
}

// Alphabet is what the text of a path depends on in its problem.
type Alphabet struct {
	Axes   int
	From   []int // nil if there are several starts
	Steps  [][]int
	Names  string // a byte for each step; empty unless names were given
	planar bool
}

// AlphabetOf returns a graph's alphabet.
func AlphabetOf(g *graph.Graph) Alphabet {
	steps := g.Steps
	a := Alphabet{Axes: g.Axes(), Steps: steps.Vectors(), planar: steps.Planar()}
	if starts := g.Starts(); slices.Equal(starts.Lo, starts.Hi) {
		a.From = starts.Lo
	}
	if steps.Named() {
		a.Names = steps.Names()[:steps.Len()]
	}
	return a
}

// allNamed reports whether every step has a name, and whether each has one of its own.
func (a *Alphabet) allNamed() (named, distinct bool) {
	named = a.Names != "" && !strings.ContainsRune(a.Names, stepset.Unnamed)
	return named, named && len(slices.Compact(slices.Sorted(slices.Values([]byte(a.Names))))) == len(a.Names)
}

// The text round a rank.
const (
	RankOpen  = `{"rank":"`
	RankClose = `",`
)

// New returns the notation of a format. The format "" is letters if they fit, else
// vectors, or points if those would not show the start.
func New(format string, a Alphabet) (*Notation, error) {
	n := &Notation{Alphabet: a, format: format}
	named, distinct := a.allNamed()
	switch {
	case format != "":
	case a.From == nil:
		format = Points
	case distinct || a.planar && a.Names == "":
		format = Letters
	default:
		format = Vectors
	}
	switch symbols := symbolsOf(format); {
	case a.From == nil && (symbols != nil || format == Vectors):
		return nil, fault.Invalidf("the %s format doesn't show where a path starts, and there are several starts; "+
			"use points or json", format)
	case format == Letters && distinct:
		n.tokens = strings.Split(a.Names, "")
	case format == Letters && a.Names != "":
		return nil, fault.Invalidf("the letters format needs every step to have a name of its own; " +
			"use vectors, points or json")
	case symbols != nil && !a.planar:
		return nil, fault.Invalidf("the %s format needs at most 2 axes and steps of ±1 on one of them; "+
			"use vectors, points or json", format)
	case symbols != nil:
		for _, step := range a.Steps {
			unit, _ := stepset.AsUnitStep(step)
			n.tokens = append(n.tokens, string(symbols[2*unit.Axis+(1-unit.Sign)/2]))
		}
	case format == Vectors:
		for _, step := range a.Steps {
			n.tokens = append(n.tokens, string(appendTuple([]byte("["), step, ']')))
		}
	case format == Points:
		n.first, n.before, n.after = "(", " (", ')'
	case format == JSON:
		n.first, n.End, n.before, n.after = `{"points":[[`, "]}", ",[", ']'
		n.Ranked, n.Worded = true, named
	default:
		return nil, fault.Invalidf("%s is not a format for paths; "+
			"use letters, chinese, arrows, vectors, points or json", fault.Quote(format))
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
	other, err := New(format, n.Alphabet)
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
func (n *Notation) AppendToken(dst []byte, step stepset.Index, point []int) []byte {
	if n.tokens != nil {
		return append(dst, n.tokens[step]...)
	}
	return appendTuple(append(dst, n.before...), point, n.after)
}

// AppendSteps appends the tokens of some steps, and moves point along them.
func (n *Notation) AppendSteps(dst []byte, steps []stepset.Index, point []int) []byte {
	for _, step := range steps {
		for axis, x := range n.Steps[step] {
			point[axis] += x
		}
		dst = n.AppendToken(dst, step, point)
	}
	return dst
}

// AppendStart appends what stands before the first step of a path from a point.
func (n *Notation) AppendStart(dst []byte, from []int) []byte {
	if n.first == "" {
		return dst
	}
	return appendTuple(append(dst, n.first...), from, n.after)
}

// AppendEnd appends what stands after the last of a path's steps.
func (n *Notation) AppendEnd(dst []byte, steps []stepset.Index) []byte {
	if !n.Worded {
		return append(dst, n.End...)
	}
	dst = append(dst, `],"word":"`...)
	for _, step := range steps {
		dst = append(dst, n.Names[step])
	}
	return append(dst, `"}`...)
}

// AppendPath appends a whole path, without a rank.
func (n *Notation) AppendPath(dst []byte, path graph.Path) []byte {
	return n.AppendEnd(n.AppendSteps(n.AppendStart(dst, path.From), path.Steps, slices.Clone(path.From)), path.Steps)
}

// TokenBytes estimates the length of a token.
func (n *Notation) TokenBytes() int {
	const coordinateBytes = 8
	if len(n.tokens) == 0 {
		return 3 + coordinateBytes*n.Axes
	}
	return len(slices.MaxFunc(n.tokens, func(a, b string) int { return len(a) - len(b) }))
}
