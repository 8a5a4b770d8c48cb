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
	"errors"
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

// Blame puts a flag and its text in front of an error, unless that is nil. If the text is a known slip, the advice
// on that takes the error's place.
func Blame(flag, text string, err error) error {
	if err == nil {
		return nil
	}
	if advice, isSlip := adviceOnSlip(flag, text); isSlip && !errors.Is(err, fault.ErrLimit) {
		err = fault.Invalidf("%s", advice)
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
