package request

import (
	"io"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/lattice"
	"github.com/latticepath/latticepath/obstacles"
)

// Template is a parsed request, whose numbers may depend on n and k. Problems
// with the same obstacles get the same Set, which lets a sequence share a pass.
type Template struct {
	// Board is the map, if there is one.
	Board *obstacles.Map

	request *Request
	files   files
	lists   [fieldCount][]*expr.List
	exprs   [fieldCount][]*expr.Expr
	steps   []stepTerm
	random  *randomTerm

	blockedUses, stepsUses expr.Uses
	blocked, withRandom    memo[obstacles.Set]
	stepSet                memo[[][]int]

	vars   expr.Vars
	axes   int
	target []int // the value of --dims or --to
}

// memo holds the last value, and the numbers that it depends on.
type memo[T any] struct {
	key   []int
	value T
}

func (m *memo[T]) get(key []int, compute func() (T, error)) (value T, err error) {
	if m.key == nil || !slices.Equal(key, m.key) {
		if value, err = compute(); err != nil {
			return value, err
		}
		m.key, m.value = key, value
	}
	return m.value, nil
}

func (t *Template) key(uses expr.Uses) []int {
	key := []int{t.axes, 0, 0}
	if uses&expr.UsesN != 0 {
		key[1] = t.vars.N
	}
	if uses&expr.UsesK != 0 {
		key[2] = t.vars.K
	}
	return key
}

// Parse parses a request and reads its map. Stdin is nil if it is in other
// use. No file may take more than maxBytes of memory, unless that is 0.
func Parse(r *Request, stdin io.Reader, maxBytes int64) (*Template, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	t := &Template{request: r, files: files{stdin: stdin, maxBytes: float64(maxBytes)}}
	for _, f := range [...]Field{Dims, From, To, Block, Horse, Within, Via} {
		for i, text := range r[f] {
			list, err := expr.ParseList(text)
			if err == nil && f == Dims {
				err = list.CheckNotPower()
			}
			if err != nil {
				return nil, r.blame(f, i, err)
			}
			if t.lists[f] = append(t.lists[f], list); f == Block || f == Horse || f == Within {
				t.blockedUses |= list.Uses()
			}
		}
	}
	for _, f := range [...]Field{Where, Length} {
		for i, text := range r[f] {
			e, err := expr.Parse(text)
			if err != nil {
				return nil, r.blame(f, i, err)
			}
			if t.exprs[f] = append(t.exprs[f], e); f == Where {
				t.blockedUses |= e.Uses()
			}
		}
	}
	for _, parse := range [...]func() error{t.parseSteps, t.parseRandom, t.readMap} {
		if err := parse(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// Problem returns the problem for some values of n and k. One with no axes at
// all, as in {2}^0, is given one along which it stands still.
func (t *Template) Problem(vars expr.Vars) (p lattice.Problem, err error) {
	t.vars = vars
	if t.axes, err = t.countAxes(); err != nil {
		return p, err
	}
	if t.request.has(Length) {
		if p.Length, err = t.length(); err != nil {
			return p, err
		}
	}
	var to []int
	if p.From, to, err = t.ends(); err != nil {
		return p, err
	}
	if p.FreeEnd = to == nil; !p.FreeEnd {
		p.Dims = problem.Difference(to, p.From)
	}
	for i := range t.lists[Via] {
		via, err := t.point(Via, i)
		if err != nil {
			return p, err
		}
		p.Via = append(p.Via, via)
	}
	if p.Steps, err = t.stepsFor(p.Dims); err != nil {
		return p, err
	}
	p.Blocked, err = t.blockedFor(p.From, to)
	return p, err
}

func (t *Template) countAxes() (int, error) {
	for _, f := range [...]Field{Dims, To} {
		if t.request.has(f) {
			var err error
			if t.target, err = t.lists[f][0].Vector(t.vars); err != nil || t.Board == nil {
				return len(t.target), t.request.blame(f, 0, err)
			}
		}
	}
	if t.Board != nil {
		return 2, nil
	}
	for _, f := range [...]Field{From, Within, Block, Horse} {
		if len(t.lists[f]) > 0 {
			lo, _, _, err := t.lists[f][0].Box(t.vars)
			return len(lo), t.request.blame(f, 0, err)
		}
	}
	for _, term := range t.steps {
		if term.vector != nil {
			step, err := term.vector.Vector(t.vars)
			return len(step), t.request.blame(Steps, 0, err)
		} else if term.name == "knight" {
			return 2, nil
		}
	}
	return 0, fault.Invalidf("nothing says how many axes there are; give the start, as in --from 0,0")
}

// fit checks a vector's number of axes.
func (t *Template) fit(v []int) ([]int, error) {
	if len(v) != t.axes {
		return nil, fault.Invalidf("this has %s, but the problem has %d", axesText(len(v)), t.axes)
	}
	if t.axes == 0 {
		return []int{0}, nil
	}
	return v, nil
}

func (t *Template) vector(f Field, i int) ([]int, error) {
	v, err := t.lists[f][i].Vector(t.vars)
	if err == nil {
		v, err = t.fit(v)
	}
	return v, t.request.blame(f, i, err)
}

// point is a vector that must be on the map, if there is one.
func (t *Template) point(f Field, i int) ([]int, error) {
	p, err := t.vector(f, i)
	if err != nil {
		return nil, err
	}
	return p, t.request.blame(f, i, t.checkOnBoard(p))
}

func (t *Template) checkOnBoard(p []int) error {
	if b := t.Board; b != nil && (p[0] < 0 || p[0] >= b.Width || p[1] < 0 || p[1] >= b.Height) {
		return fault.Invalidf("%s is off the map; points are x,y from 0, so its corners are (0,0) and (%d,%d)", problem.Format(p), b.Width-1, b.Height-1)
	}
	return nil
}

// ends returns the start, and the target unless the end is free.
func (t *Template) ends() (from, to []int, err error) {
	r := t.request
	switch {
	case r.has(From):
		if from, err = t.point(From, 0); err != nil {
			return nil, nil, err
		}
	case t.Board != nil && t.Board.Start != nil:
		from = t.Board.Start
	default:
		from = make([]int, max(t.axes, 1))
	}
	switch {
	case r.has(To) || r.has(Dims):
		f := To
		if to, err = t.fit(t.target); r.has(Dims) {
			f, to = Dims, slices.Clone(to)
			for axis := range to {
				to[axis] += from[axis]
			}
		}
		if err == nil {
			err = t.checkOnBoard(to)
		}
		err = r.blame(f, 0, err)
	case t.Board != nil && t.Board.Target != nil:
		to = t.Board.Target
	case t.Board != nil && !r.has(Length):
		to = []int{t.Board.Width - 1, t.Board.Height - 1}
	}
	return from, to, err
}

func (t *Template) length() (*int, error) {
	n, err := t.exprs[Length][0].Int(t.vars)
	switch {
	case err != nil:
	case n.Sign() < 0:
		err = fault.Invalidf("a length can't be negative")
	case !n.IsInt64() || n.Int64() > fault.MaxCoordinate:
		err = fault.Limitf("the length is over the limit of 10^18")
	default:
		return new(int(n.Int64())), nil
	}
	return nil, t.request.blame(Length, 0, err)
}

// Horses returns the horses' own points in the last problem.
func (t *Template) Horses() (horses [][]int) {
	for i := range t.lists[Horse] {
		horse, _ := t.vector(Horse, i) // Problem has reported any error
		horses = append(horses, horse)
	}
	return horses
}
