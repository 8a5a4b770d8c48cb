package pathtext

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// Parser reads one problem's paths, in any format. It is immutable.
type Parser struct {
	from  []int
	index map[string]problem.StepIndex
}

// NewParser returns a parser of paths from a start with the given steps.
func NewParser(from []int, steps [][]int) *Parser {
	p := &Parser{from, make(map[string]problem.StepIndex, len(steps))}
	for i, step := range steps {
		p.index[string(problem.AppendKey(nil, step))] = problem.StepIndex(i)
	}
	return p
}

// Parse returns the steps of a path. On an error, it returns those before it.
func (p *Parser) Parse(text string) ([]problem.StepIndex, error) {
	text = strings.Trim(textio.Fold(text), " \t\r\n,;\"")
	switch {
	case strings.HasPrefix(text, "{"):
		var object struct{ Points json.RawMessage }
		if err := json.Unmarshal([]byte(text), &object); err != nil || !strings.HasPrefix(string(object.Points), "[") {
			return nil, fault.Invalidf(`%s is not a JSON object with a list of "points"`, fault.Quote(text))
		}
		return p.parseTuples(string(object.Points[1:len(object.Points)-1]), true)
	case strings.HasPrefix(text, "["):
		inner := strings.TrimSpace(text[1:])
		if strings.HasSuffix(inner, "]") && strings.IndexAny(inner, "[(") == 0 { // a list of points
			return p.parseTuples(inner[:len(inner)-1], true)
		}
		return p.parseTuples(text, false)
	case strings.HasPrefix(text, "("):
		return p.parseTuples(text, true)
	}
	return p.parseSymbols(text)
}

func (p *Parser) add(steps []problem.StepIndex, step []int, text string) ([]problem.StepIndex, error) {
	var key [32]byte
	i, found := p.index[string(problem.AppendKey(key[:0], step))]
	if !found || len(step) != len(p.from) {
		return steps, fault.Invalidf("step %d, %s, is not one of the problem's steps", len(steps)+1, fault.Quote(text))
	}
	return append(steps, i), nil
}

func (p *Parser) parseSymbols(text string) (steps []problem.StepIndex, err error) {
	symbols := slices.Concat(alphabet(Letters), alphabet(Chinese), alphabet(Arrows))
	step := make([]int, 2)
	for _, symbol := range text {
		if unicode.IsSpace(symbol) || symbol == ',' {
			continue
		}
		i := slices.Index(symbols, unicode.ToUpper(symbol))
		if i < 0 {
			return steps, fault.Invalidf("step %d, %s, is not a step: write letters (RRD), vectors ([1,0][0,1]) or points ((0,0) (1,0))", len(steps)+1, fault.Quote(string(symbol)))
		}
		axis := i / 2 % 2
		step[axis], step[1-axis] = 1-i%2*2, 0
		if steps, err = p.add(steps, step[:max(axis+1, min(len(p.from), 2))], string(symbol)); err != nil {
			return steps, err
		}
	}
	return steps, nil
}

// parseTuples reads bracketed vectors, which are either the steps or the points.
func (p *Parser) parseTuples(text string, arePoints bool) (steps []problem.StepIndex, err error) {
	const between = " \t\r\n,;"
	var previous, tuple []int
	for text = strings.TrimLeft(text, between); text != ""; text = strings.TrimLeft(text, between) {
		end := strings.IndexAny(text, ")]")
		if end < 0 || strings.LastIndexAny(text[:end], "([") != 0 {
			return steps, fault.Invalidf("step %d: expected numbers in brackets at %s", len(steps)+1, fault.Quote(text))
		}
		word := text[:end+1]
		text = text[end+1:]
		if tuple, err = textio.AppendInts(tuple[:0], []byte(word[1:end])); err != nil {
			return steps, fmt.Errorf("step %d: %w", len(steps)+1, err)
		}
		switch {
		case len(tuple) != len(p.from) || strings.Contains(word, "#"):
			err = fault.Invalidf("step %d: %s is not %d numbers, one for each axis", len(steps)+1, fault.Quote(word), len(p.from))
		case !arePoints:
			steps, err = p.add(steps, tuple, word)
		case previous != nil:
			steps, err = p.add(steps, problem.Difference(tuple, previous), "to "+word)
		case !slices.Equal(tuple, p.from):
			err = fault.Invalidf("the path starts at %s, but the problem's start is %s", problem.Format(tuple), problem.Format(p.from))
		}
		if err != nil {
			return steps, err
		}
		previous = append(previous[:0], tuple...)
	}
	if previous == nil {
		return nil, fault.Invalidf("the path has no points, not even its start")
	}
	return steps, nil
}
