package request

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/valuemap"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/lattice"
	"github.com/latticepath/latticepath/obstacles"
)

// Template is a parsed request, whose numbers may depend on n and k. Problems
// with the same obstacles get the same Set, which lets a sequence share a pass.
type Template struct {
	// Board is the map, if there is one.
	Board *obstacles.Map

	request        *Request
	files          files
	lists          [fieldCount][]*expr.List
	wheres         []*expr.Expr
	length, statIs *expr.Range // nil unless they are given as numbers
	statTest       *expr.Scope // nil unless --stat-is is a condition
	rules          map[Field][]filler
	steps          []stepItem
	random         *randomTerm
	headings       map[int]int // for each axis, the last direction that a problem took on it
	boundsChecked  bool        // checkStop has compared the stop with the obstacles
	testsChecked   bool        // checkTestsAtStart has compared the patterns with the start

	blockedUses, stepsUses, rulesUse expr.Uses
	blocked, withRandom              memo[obstacles.Set]
	stepSet                          memo[namedSteps]

	vars expr.Vars
	axes int
	dims []int // the value of --dims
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

// Parse parses a request and reads its map. A file named "-" is read from stdin, which is nil if
// it is in other use. Any one file may take maxBytes of memory, or any amount if that is 0.
func Parse(r *Request, stdin io.Reader, maxBytes int64) (*Template, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	if err := r.afford(maxBytes); err != nil {
		return nil, err
	}
	t := &Template{request: r, files: files{stdin: stdin, maxBytes: float64(maxBytes)}}
	for _, f := range [...]Field{Dims, From, To, Block, Horse, Within, Via} {
		for i, text := range r[f] {
			if (f == From || f == To) && r.is(f, anywhere) {
				continue
			}
			list, err := expr.ParseList(text)
			if err == nil && f == Dims {
				err = cmp.Or(list.CheckNotPower(), list.CheckNotProduct())
			}
			if err != nil {
				return nil, r.blame(f, i, cmp.Or(severalInOne(f, text), err))
			}
			if f == Block {
				list = list.Fixed()
			}
			t.lists[f] = append(t.lists[f], list)
			if f == Block || f == Horse || f == Within {
				t.blockedUses |= list.Uses()
			}
		}
	}
	for i, text := range r[Where] {
		e, err := expr.Parse(text)
		if err != nil {
			return nil, r.blame(Where, i, err)
		}
		t.wheres = append(t.wheres, e)
		t.blockedUses |= e.Uses()
	}
	for _, parse := range [...]func() error{
		t.parseLength, t.checkLength, t.parseSteps, t.checkOneAxis, t.checkNotDimension,
		t.parseRules, t.parseStatIs, t.parseRandom, t.parseColumns, t.readMap,
	} {
		if err := parse(); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// afford holds the parsed form of a request to the memory limit. A line of a batch may be huge.
func (r *Request) afford(maxBytes int64) error {
	const textBytes, boxBytes, expressionBytes = 360, 16, 120 // for each text, and for each of its bytes
	bytes := 0
	for f, texts := range r {
		for _, text := range texts {
			if Field(f) == Block || Field(f) == Steps {
				bytes += textBytes + boxBytes*len(text)
			} else {
				bytes += textBytes + expressionBytes*len(text)
			}
		}
	}
	const unchecked = 1 << 20 // a tiny limit is for the count to refuse
	if bytes < unchecked {
		return nil
	}
	return work.Job{MaxBytes: float64(maxBytes)}.Afford(work.Cost{Bytes: float64(bytes)})
}

// betweenPoints matches what people write between two points: 1,1;2,2 or (1,1),(2,2) or 1,1 2,2.
var betweenPoints = regexp.MustCompile(`\s*;\s*|[)\]][\s,;]*[(\[]|\b\s+\b`)

// isPointOrBox reports whether a text is one with several axes.
func isPointOrBox(text string) bool {
	_, err := expr.ParseList(text)
	return err == nil && strings.Contains(text, ",")
}

// severalInOne returns advice on a text that isn't one point or box, if it is several.
func severalInOne(f Field, text string) error {
	var flags []string
	for _, part := range betweenPoints.Split(strings.Trim(textio.Fold(text), " ;,()[]"), 3) {
		part = strings.Join(strings.Fields(strings.Trim(part, "()[]")), "")
		if len(flags) < 2 && !isPointOrBox(part) {
			return nil
		}
		flags = append(flags, "--"+Fields[f].Name+" "+part)
	}
	switch {
	case len(flags) < 2:
		return nil
	case !Fields[f].Repeatable:
		return fault.Invalidf("these are several points or boxes, and the flag takes just one")
	}
	return fault.Invalidf("these are several points or boxes; give each its own flag, as in %s",
		fault.Quote(flags[0]+" "+flags[1]))
}

// Problem returns the problem for some values of n and k. One with no axes at
// all, as in {2}^0, is given one along which it stands still.
func (t *Template) Problem(vars expr.Vars) (p lattice.Problem, err error) {
	if t.vars = vars; t.Board != nil {
		p.Cells, t.vars.Cells = t.Board.Cells, (*valuemap.Map)(t.Board.Cells)
	}
	if t.axes, err = t.countAxes(); err != nil {
		return p, err
	}
	if err := t.setLength(&p); err != nil {
		return p, t.request.blame(Length, 0, err)
	}
	starts, targets, err := t.ends()
	if err != nil {
		return p, err
	}
	p.SelfAvoiding, p.Hamiltonian, p.Trail = t.request.on(SelfAvoiding), t.request.on(Hamiltonian), t.request.on(Trail)
	from, to := onePoint(&starts), onePoint(targets)
	p.From, p.FreeEnd = from, targets == nil
	if from == nil {
		p.Starts = (*lattice.Box)(new(starts))
	}
	if from != nil && to != nil && !t.endsAreBoxes() {
		p.Dims = vec.Difference(to, from)
	} else {
		p.Targets = (*lattice.Box)(targets)
	}
	for i := range t.lists[Via] {
		via, err := t.vector(Via, i)
		if err == nil {
			err = t.request.blame(Via, i, t.checkOnBoard(pointBox(via)))
		}
		if err != nil {
			return p, err
		}
		p.Via = append(p.Via, via)
	}
	steps, err := t.stepsFor(starts, targets)
	p.Steps, p.Names, p.StepBox = steps.vectors, steps.names, (*lattice.Box)(steps.box)
	p.Slide = t.request.is(LongSteps, "slide")
	if err == nil {
		err = t.checkStillAxes(&p, starts, targets)
	}
	if err := cmp.Or(err, t.checkNoZeroStep(&p), t.setRules(&p), t.setStatIs(&p)); err != nil {
		return p, err
	}
	if p.Blocked, err = t.blockedFor(from, to); err != nil {
		return p, err
	}
	return p, cmp.Or(t.checkWithin(from), t.checkStop(&p), t.checkTestsAtStart(&p),
		t.checkListedStart(from), t.checkNotListedMap(from, to))
}

func (t *Template) countAxes() (_ int, err error) {
	if t.request.has(Dims) {
		t.dims, err = t.lists[Dims][0].Vector(t.vars)
		if err != nil || t.Board == nil {
			return len(t.dims), t.request.blame(Dims, 0, err)
		}
	}
	if t.Board != nil {
		return 2, nil
	}
	for _, f := range [...]Field{To, From, Within, Block, Horse} {
		if len(t.lists[f]) > 0 {
			lo, _, _, err := t.lists[f][0].Box(t.vars)
			return len(lo), t.request.blame(f, 0, err)
		}
	}
	for _, item := range t.steps {
		if axes, err := item.axes(t.vars); axes > 0 || item.vector != nil {
			return axes, t.request.blame(Steps, 0, cmp.Or(err, t.checkNotOneVector(axes)))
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

// Horses returns the horses' own points in the last problem.
func (t *Template) Horses() (horses [][]int) {
	for i := range t.lists[Horse] {
		horse, _ := t.vector(Horse, i) // Problem has reported any error
		horses = append(horses, horse)
	}
	return horses
}
