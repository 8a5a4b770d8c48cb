// Package request turns the text of a problem, from flags or from a line of JSON, into a
// lattice.Problem. Its errors name the flag and its text, which the library's errors never
// do.
//
// There are two stages, because the seq command asks for many problems from one text.
// [Parse] makes a [Template] of a [Request], once. [Template.Problem] then evaluates it for
// given values of n and k:
//
//	Request    --dims n,2n --block 1,1
//	Template   the syntax trees of "n,2n" and "1,1"
//	Problem    for n = 3: From (0,0), Dims (3,6), and the point (1,1) blocked
//
// A template remembers its last obstacles and steps, and builds them again only if
// something that they depend on has changed. So a further problem usually costs a few small
// evaluations, however large the files are.
package request

import (
	"fmt"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/expr"
)

// Field is one of the flags that describe a problem.
type Field int

// The fields, in the order of the help.
const (
	Dims Field = iota
	From
	To
	End
	Stop
	Via
	Length
	Steps
	Forbid
	Require
	Weight
	Stat
	StatIs
	Block
	BlockFile
	BlockRandom
	BlockEdge
	Horse
	Within
	Where
	Map
	Walls
	Markers
	MapFormat
	fieldCount
)

// The groups of the help.
const (
	endsGroup      = "Where paths start and end"
	stepsGroup     = "Steps and patterns"
	scoresGroup    = "Weights and statistics"
	obstaclesGroup = "Obstacles"
)

// Fields describes each Field. The word in back quotes stands for its value in the help.
var Fields = [fieldCount]struct {
	Name, Group, Usage string
	Repeatable         bool
}{
	Dims:        {"dims", endsGroup, "the signed displacement from start to target, a `vector` such as 8,4 or '{4}^6'", false},
	From:        {"from", endsGroup, "the start `point`, or a box of them such as 0..3,0 (default: the origin)", false},
	To:          {"to", endsGroup, "the target `point`, or a box of them, in place of --dims", false},
	End:         {"end", endsGroup, "end at any point where a `condition` holds ('x+y=9'); repeatable", true},
	Stop:        {"stop", endsGroup, "end at the first point where a `condition` holds", false},
	Via:         {"via", endsGroup, "land on a `point`; repeatable", true},
	Length:      {"length", endsGroup, "the `number` of steps, a range such as 0..8, or shortest; with no target, the end is free", false},
	Steps:       {"steps", stepsGroup, "the `steps`, split by ';': vectors (U=1,1), sets (unit, delannoy, simple, king, knight) and families ('i*unit for i=1..3')", false},
	Forbid:      {"forbid", stepsGroup, "no stretch of a path matches a `pattern` (RRR, 'U[x%2=0]D'); repeatable", true},
	Require:     {"require", stepsGroup, "some stretch of a path matches a `pattern`; repeatable", true},
	Weight:      {"weight", scoresGroup, "multiply a path's weight wherever a pattern ends: `pattern:value`, as in 'R: 1/3'; repeatable", true},
	Stat:        {"stat", scoresGroup, "add 1 or a value to a path's statistic wherever a pattern ends: `pattern[:value]`, as in 'R: y'; repeatable", true},
	StatIs:      {"stat-is", scoresGroup, "keep the paths whose statistic is a number, or in a `range` such as 2..5 or 2..", false},
	Block:       {"block", obstaclesGroup, "block a point (1,2) or a `box` (3..4,0..9); repeatable", true},
	BlockFile:   {"block-file", obstaclesGroup, "block the points and boxes in a `file`, or - for standard input; repeatable", true},
	BlockRandom: {"block-random", obstaclesGroup, "block each point but the start and target at random: `probability,seed`", false},
	BlockEdge:   {"block-edge", obstaclesGroup, "close the `edge` between two points (0,0:0,1), both ways; repeatable", true},
	Horse:       {"horse", obstaclesGroup, "block a horse's `point` and the eight a knight's move away; repeatable", true},
	Within:      {"within", obstaclesGroup, "block all that is outside a `box` (0..8,0..4)", false},
	Where:       {"where", obstaclesGroup, "land only where a `condition` holds ('y<=x'); repeatable", true},
	Map:         {"map", obstaclesGroup, "read a 2D board from a `file`, or - for standard input", false},
	Walls:       {"walls", obstaclesGroup, "the `symbols` that are walls in the map", false},
	Markers:     {"markers", obstaclesGroup, "the two `symbols` that mark the start and the target in the map, such as SG", false},
	MapFormat:   {"map-format", obstaclesGroup, "the map's `format`: drawn, listed or movingai (default: by its content)", false},
}

// Request holds the texts that were given for each field.
type Request [fieldCount][]string

// has reports whether a field was given.
func (r *Request) has(f Field) bool { return len(r[f]) > 0 }

// Blame puts a flag and its text in front of an error, unless that is nil.
func Blame(flag, text string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("--%s %s: %w", flag, fault.Quote(text), err)
}

// blame is Blame for the text with the index i of a field.
func (r *Request) blame(f Field, i int, err error) error { return Blame(Fields[f].Name, r[f][i], err) }

// check refuses flags that don't go together, and a request that gives no problem.
func (r *Request) check() error {
	switch {
	case r.has(Dims) && r.has(To):
		return fault.Invalidf("--dims and --to both give the target; keep one")
	case r.has(Via) && r.has(Length):
		return fault.Invalidf("--via doesn't go with --length; drop one")
	case r.has(StatIs) && !r.has(Stat):
		return fault.Invalidf("--stat-is needs a statistic; give one with --stat")
	case !r.has(Map) && (r.has(Walls) || r.has(Markers) || r.has(MapFormat)):
		return fault.Invalidf("--walls, --markers and --map-format describe a map; give one with --map")
	case r.has(Walls) && r[Walls][0] == "":
		return fault.Invalidf("--walls is empty; list the symbols that are walls")
	case r.has(Markers) && r[Markers][0] == "":
		return fault.Invalidf("--markers is empty; give the start's symbol and then the target's, as in SG")
	case !r.has(Dims) && !r.has(To) && !r.has(Map) && !r.has(End) && !r.has(Stop) && (!r.has(Length) || r.isShortest()):
		if r.isShortest() {
			return fault.Invalidf("--length shortest needs an end; give --to, --end or --map")
		}
		return fault.Invalidf("no problem is given; use --dims 8,4, or --to, --end, --map or --length")
	}
	return nil
}

// Number evaluates a flag's text as a constant expression. A plain integer is read
// directly, since a rank may have more digits than an expression is allowed.
func Number(flag, text string) (*big.Int, error) {
	if n, isPlain := new(big.Int).SetString(text, 10); isPlain {
		return n, nil
	}
	e, err := expr.Parse(text)
	if err != nil {
		return nil, Blame(flag, text, err)
	}
	n, err := e.Int(expr.Vars{})
	return n, Blame(flag, text, err)
}

// Modulus evaluates the text of --mod.
func Modulus(text string) (uint64, error) {
	m, err := Number("mod", text)
	if err != nil {
		return 0, err
	}
	if m.Sign() <= 0 || m.BitLen() > 63 {
		return 0, Blame("mod", text, fault.Invalidf("the modulus must be from 1 to 2^63-1"))
	}
	return m.Uint64(), nil
}
