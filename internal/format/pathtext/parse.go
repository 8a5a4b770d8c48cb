package pathtext

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Parser reads one problem's paths, in any format. It is immutable.
type Parser struct {
	Alphabet
	graph    *graph.Graph
	byVector map[string][]stepset.Index
	distinct bool // each step has a name of its own
}

// NewParser returns a parser of a graph's paths.
func NewParser(g *graph.Graph) *Parser {
	p := &Parser{Alphabet: AlphabetOf(g), graph: g, byVector: map[string][]stepset.Index{}}
	_, p.distinct = p.allNamed()
	for i, step := range p.Steps {
		key := string(vec.AppendKey(nil, step))
		p.byVector[key] = append(p.byVector[key], stepset.Index(i))
	}
	return p
}

// reading is a path as far as it has been read.
type reading struct {
	*Parser
	graph.Path
	word    string // the names of all the steps, if the text gives them beside the points
	inDoubt bool   // some step is known only by a vector that others share
}

// Parse reads one of the graph's paths. For any other text, the error says at
// which step it goes wrong, counted from 1.
func (p *Parser) Parse(text string) (graph.Path, error) {
	r := &reading{Parser: p, Path: graph.Path{From: p.From}}
	textErr := r.read(strings.Trim(textio.Fold(text), " \t\r\n,;\""))
	if r.From == nil {
		return graph.Path{}, cmp.Or(textErr, fault.Invalidf("there are several starts, "+
			"so write the path as its points, as in (0,0) (1,0)"))
	}
	if r.inDoubt {
		textErr = cmp.Or(textErr, p.graph.Settle(r.Path, func(step stepset.Index) []stepset.Index {
			return p.stepsWith(p.Steps[step])
		}))
	}
	err := p.graph.Follow(r.Path)
	// If the path breaks a rule before the place where its text is bad, that earlier mistake is reported.
	if textErr != nil && (err == nil || errors.Is(err, graph.ErrUnfinished)) {
		err = textErr
	}
	return r.Path, err
}

// stepsWith returns the steps that have a given vector. Steps with different names may share one.
func (p *Parser) stepsWith(vector []int) []stepset.Index {
	var key [32]byte
	return p.byVector[string(vec.AppendKey(key[:0], vector))]
}

func (r *reading) read(text string) error {
	switch {
	case strings.HasPrefix(text, "{"):
		var object struct {
			Points json.RawMessage
			Word   json.RawMessage
		}
		if err := json.Unmarshal([]byte(text), &object); err != nil || !strings.HasPrefix(string(object.Points), "[") {
			return fault.Invalidf(`%s is not a JSON object with a list of "points"`, fault.Quote(text))
		}
		if r.Names != "" {
			r.word = strings.Trim(string(object.Word), `"`)
		}
		err := r.readTuples(string(object.Points[1:len(object.Points)-1]), true)
		if err == nil && r.word != "" && len(r.word) != len(r.Steps) {
			err = fault.Invalidf("the word %s doesn't have a letter for each of the %d steps",
				fault.Quote(r.word), len(r.Steps))
		}
		return err
	case strings.HasPrefix(text, "["):
		inner := strings.TrimSpace(text[1:])
		if strings.HasSuffix(inner, "]") && strings.IndexAny(inner, "[(") == 0 { // a list of points
			return r.readTuples(inner[:len(inner)-1], true)
		}
		return r.readTuples(text, false)
	case strings.HasPrefix(text, "("):
		return r.readTuples(text, true)
	}
	return r.readSymbols(text)
}

// errorf reports a mistake in the next step.
func (r *reading) errorf(text, cause string) error {
	return fault.Invalidf("step %d, %s, %s", len(r.Steps)+1, fault.Quote(text), cause)
}

// add adds the step that has a vector.
func (r *reading) add(vector []int, text string) error {
	steps, next := r.stepsWith(vector), len(r.Steps)
	if next < len(r.word) {
		text += " named " + r.word[next:next+1]
		steps = slices.DeleteFunc(slices.Clone(steps), func(step stepset.Index) bool { return r.Names[step] != r.word[next] })
	}
	if len(steps) == 0 || len(vector) != r.Axes {
		return r.errorf(text, "is not one of the problem's steps")
	}
	r.Steps, r.inDoubt = append(r.Steps, steps[0]), r.inDoubt || len(steps) > 1
	return nil
}

func (r *reading) readSymbols(text string) error {
	symbols := slices.Concat(symbolsOf(Letters), symbolsOf(Chinese), symbolsOf(Arrows))
	vector := make([]int, 2)
	for _, symbol := range text {
		i, isName := slices.Index(symbols, unicode.ToUpper(symbol)), r.Names != "" && pattern.IsName(symbol)
		switch {
		case unicode.IsSpace(symbol) || symbol == ',':
		case isName && !r.distinct:
			return r.errorf(string(symbol), "is a letter, but not every step has a name of its own; write vectors or points")
		case isName && !strings.ContainsRune(r.Names, symbol):
			return r.errorf(string(symbol), "names no step; the names are "+strings.Join(strings.Split(r.Names, ""), ", "))
		case isName:
			r.Steps = append(r.Steps, stepset.Index(strings.IndexRune(r.Names, symbol)))
		case i < 0:
			return r.errorf(string(symbol), "is not a step: write letters (RRD), vectors ([1,0][0,1]) or points ((0,0) (1,0))")
		default:
			axis := i / 2 % 2
			vector[axis], vector[1-axis] = 1-i%2*2, 0
			if err := r.add(vector[:max(axis+1, min(r.Axes, 2))], string(symbol)); err != nil {
				return err
			}
		}
	}
	return nil
}

// readTuples reads bracketed vectors, which are either the steps or the points.
func (r *reading) readTuples(text string, arePoints bool) (err error) {
	const between = " \t\r\n,;"
	var previous, tuple []int
	for text = strings.TrimLeft(text, between); text != ""; text = strings.TrimLeft(text, between) {
		number, end := len(r.Steps)+1, strings.IndexAny(text, ")]")
		if end < 0 || strings.LastIndexAny(text[:end], "([") != 0 {
			return fault.Invalidf("step %d: expected numbers in brackets at %s", number, fault.Quote(text))
		}
		word := text[:end+1]
		text = text[end+1:]
		tuple, err = textio.AppendInts(tuple[:0], []byte(word[1:end]))
		switch {
		case err != nil:
			err = fmt.Errorf("step %d: %w", number, err)
		case len(tuple) != r.Axes || strings.Contains(word, "#"):
			err = fault.Invalidf("step %d: %s is not %d numbers, one for each axis", number, fault.Quote(word), r.Axes)
		case !arePoints:
			err = r.add(tuple, word)
		case previous != nil:
			err = r.add(vec.Difference(tuple, previous), "to "+word)
		default:
			r.From = slices.Clone(tuple)
		}
		if err != nil {
			return err
		}
		previous = append(previous[:0], tuple...)
	}
	if previous == nil {
		return fault.Invalidf("the path has no points, not even its start")
	}
	return nil
}
