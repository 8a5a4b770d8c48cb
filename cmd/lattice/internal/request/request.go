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
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/expr"
)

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

// is reports whether a field was given as a word, such as any.
func (r *Request) is(f Field, word string) bool {
	return r.has(f) && strings.EqualFold(strings.TrimSpace(textio.Fold(r[f][0])), word)
}

// on reports whether a switch is set.
func (r *Request) on(f Field) bool {
	if !r.has(f) {
		return false // ParseBool would allocate an error, on every line of a batch
	}
	on, _ := strconv.ParseBool(strings.Join(r[f], ""))
	return on
}

// avoids reports whether paths must keep off their own points or edges.
func (r *Request) avoids() bool { return r.on(SelfAvoiding) || r.on(Hamiltonian) || r.on(Trail) }

// startsAnywhere reports whether the starts are all the points of the map or of --within, or some of those.
func (r *Request) startsAnywhere() bool { return r.is(From, anywhere) || r.has(Start) && !r.has(From) }

// hasSome reports whether one of the fields was given.
func (r *Request) hasSome(fields ...Field) bool { return slices.ContainsFunc(fields, r.has) }

// check refuses flags that don't go together, and a request that gives no problem.
func (r *Request) check() error {
	switch {
	case r.has(Dims) && r.has(To):
		return fault.Invalidf("--dims and --to both give the target; keep one")
	case r.has(StatIs) && !r.has(Stat):
		return fault.Invalidf("--stat-is needs a statistic; give one with --stat")
	case r.has(Columns) && !r.has(BlockFile):
		return fault.Invalidf("--columns describes a file of points; give one with --block-file")
	case !r.has(Map) && r.hasSome(Walls, Open, Markers, MapFormat):
		return fault.Invalidf("--walls, --open, --markers and --map-format describe a map; give one with --map")
	case r.has(Walls) && r[Walls][0] == "":
		return fault.Invalidf("--walls is empty; list the symbols that are walls")
	case r.has(Open) && r[Open][0] == "":
		return fault.Invalidf("--open is empty; list the symbols that are open cells")
	case r.has(Markers) && r[Markers][0] == "":
		return fault.Invalidf("--markers is empty; give the start's symbol and then the target's, as in SG")
	case r.has(LongSteps) && !r.is(LongSteps, "jump") && !r.is(LongSteps, "slide"):
		return r.blame(LongSteps, 0, fault.Invalidf("use jump or slide"))
	case r.is(From, anywhere) && !r.hasSome(Map, Within):
		return fault.Invalidf("--from any needs a board to start on; " +
			"give --map or --within, or a box such as --from 0..7,0..7")
	case r.has(Start) && !r.hasSome(From, Map, Within):
		return fault.Invalidf("--start needs points to pick from; give --map or --within, or a box such as --from 0..7,0..7")
	case r.is(Length, shortest) && !r.hasSome(End, Stop) && r.is(To, anywhere):
		return fault.Invalidf("with --to any the shortest path has no steps; give a point or a box in its place, or --end")
	case r.is(Length, shortest) && !r.hasSome(End, Stop, Dims, To, Map):
		return fault.Invalidf("--length shortest needs an end; give --to, --end or --map")
	case !r.hasSome(Dims, To, Map, End, Stop, Length) && r.avoids():
		return fault.Invalidf("the paths have no end and no length; give --to any to let them end anywhere, " +
			"or a target with --to or --dims, or --length")
	case !r.hasSome(Dims, To, Map, End, Stop, Length):
		return fault.Invalidf("no problem is given; use --dims 8,4, or --to, --end, --map or --length")
	}
	return nil
}

// Restricts reports whether the request has an obstacle, or a rule that leaves out some paths.
func (r *Request) Restricts() bool {
	return r.avoids() ||
		r.hasSome(Via, Forbid, Require, StatIs, Block, BlockFile, BlockRandom, BlockEdge, Horse, Within, Where, Map)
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

// lostCaret matches what is left of 10^9+7 or 2^61-1 when cmd.exe drops the ^, or when a
// superscript is pasted as plain text.
var lostCaret = regexp.MustCompile(`^\s*\d{1,4}\s*[-+]\s*\d+\s*$`)

// Modulus evaluates the text of --mod.
func Modulus(text string) (uint64, error) {
	if strings.ContainsAny(text, "+-＋－−") && lostCaret.MatchString(textio.Fold(text)) {
		return 0, Blame("mod", text, fault.Invalidf(
			`this may be a power that has lost its ^; write it as in 1e9+7 or "2^61-1", or write a small modulus as one number`))
	}
	m, err := Number("mod", text)
	if err != nil {
		return 0, err
	}
	if m.Sign() <= 0 || m.BitLen() > 63 {
		return 0, Blame("mod", text, fault.Invalidf("the modulus must be from 1 to 2^63-1"))
	}
	return m.Uint64(), nil
}

// Field is one of the flags that describe a problem.
type Field int

// The fields, in the order of the help.
const (
	Dims Field = iota
	From
	Start
	To
	End
	Stop
	Via
	Length
	Steps
	LongSteps
	Forbid
	Require
	SelfAvoiding
	Hamiltonian
	Trail
	Weight
	Stat
	StatIs
	Block
	BlockFile
	Columns
	BlockRandom
	BlockEdge
	Horse
	Within
	Where
	Map
	Walls
	Open
	Markers
	MapFormat
	fieldCount
)

// IsSwitch reports whether the field's flag needs no value. Its text is true or false.
func (f Field) IsSwitch() bool { return f == SelfAvoiding || f == Hamiltonian || f == Trail }

// The groups of the help.
const (
	endsGroup      = "Where paths start and end"
	stepsGroup     = "Steps and patterns"
	scoresGroup    = "Weights and statistics"
	obstaclesGroup = "Obstacles"
)

// How often a flag may be given.
const once, repeatable = false, true

// Fields describes each Field. The word in back quotes stands for its value in the help.
var Fields = [fieldCount]struct {
	Name, Group string
	Repeatable  bool
	Usage       string
}{
	Dims: {"dims", endsGroup, once,
		"the signed displacement from start to target, a `vector` such as 8,4 or '{4}^6'"},
	From: {"from", endsGroup, once,
		"the start `point`, a box of them such as 0..3,0, or any (default: the origin)"},
	Start: {"start", endsGroup, repeatable,
		"start at any point of --from, the map or --within where a `condition` holds ('cell=0'); repeatable"},
	To: {"to", endsGroup, once,
		"the target `point`, a box of them, or any, in place of --dims"},
	End: {"end", endsGroup, repeatable,
		"end at any point where a `condition` holds ('x+y=9'); repeatable, and then all must hold"},
	Stop: {"stop", endsGroup, once,
		"end at the first point where a `condition` holds, as a game does; a path may pass --to or --end and go on"},
	Via: {"via", endsGroup, repeatable,
		"land on a `point`; repeatable"},
	Length: {"length", endsGroup, once,
		"the `number` of steps, a range such as 0..8 or 8.., or shortest; with no target, the end is free"},
	Steps: {"steps", stepsGroup, once,
		"the `steps`, split by ';': vectors (U=1,1), sets (unit, delannoy, simple, king, knight) " +
			"and families ('i*unit for i=1..3')"},
	LongSteps: {"long-steps", stepsGroup, once,
		"the `way` that a long step meets obstacles: jump over them (the default), or slide like a rook"},
	Forbid: {"forbid", stepsGroup, repeatable,
		"no stretch of a path matches a `pattern` (RRR, 'U[x%2=0]D'); repeatable"},
	Require: {"require", stepsGroup, repeatable,
		"some stretch of a path matches a `pattern`; repeatable"},
	SelfAvoiding: {"self-avoiding", stepsGroup, once,
		"land on no point twice; the default steps are then simple"},
	Hamiltonian: {"hamiltonian", stepsGroup, once,
		"land on every open point just once; the default steps are then simple"},
	Trail: {"trail", stepsGroup, once,
		"use no edge twice, in either direction; the default steps are then simple"},
	Weight: {"weight", scoresGroup, repeatable,
		"multiply a path's weight wherever a pattern ends: `pattern:value`, as in 'R: 1/3'; repeatable"},
	Stat: {"stat", scoresGroup, repeatable,
		"add 1 or a value to a path's statistic wherever a pattern ends: `pattern[:value]`, as in 'R: y'; repeatable"},
	StatIs: {"stat-is", scoresGroup, once,
		"keep the paths whose statistic is a number, in a `range` (2..5, 2..), the min or the max, " +
			"or meets a condition ('s%3=0')"},
	Block: {"block", obstaclesGroup, repeatable,
		"block a point (1,2) or a `box` (3..4,0..9); repeatable"},
	BlockFile: {"block-file", obstaclesGroup, repeatable,
		"block the points and boxes in a `file`, or - for standard input; repeatable"},
	Columns: {"columns", obstaclesGroup, once,
		"the `axes` that are the columns of those files, with - for one to ignore: -,y,x"},
	BlockRandom: {"block-random", obstaclesGroup, once,
		"block each point but the start and target at random: `probability,seed`"},
	BlockEdge: {"block-edge", obstaclesGroup, repeatable,
		"close the `edge` between two points (0,0:0,1), both ways; repeatable"},
	Horse: {"horse", obstaclesGroup, repeatable,
		"block a horse's `point` and the eight a knight's move away; repeatable"},
	Within: {"within", obstaclesGroup, once,
		"block all that is outside a `box` (0..8,0..4)"},
	Where: {"where", obstaclesGroup, repeatable,
		"land only where a `condition` holds ('y<=x'); repeatable"},
	Map: {"map", obstaclesGroup, once,
		"read a 2D board from a `file`, or - for standard input; a maze needs --steps simple --length shortest, " +
			"and conditions and values read its numbers or letters as cell"},
	Walls: {"walls", obstaclesGroup, once,
		"the `symbols` that are walls in the map, or its cells split by commas (-1,99)"},
	Open: {"open", obstaclesGroup, once,
		"the `symbols` that are open cells in the map"},
	Markers: {"markers", obstaclesGroup, once,
		"the `symbols` that mark the start and any target in the map, such as S, SG or 10,20"},
	MapFormat: {"map-format", obstaclesGroup, once,
		"the map's `format`: drawn, listed or movingai (default: by its content)"},
}
