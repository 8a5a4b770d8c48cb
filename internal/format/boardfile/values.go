package boardfile

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/valuemap"
)

// This file gives the cells of a table their meaning, as a map of values. Only # and the user's own walls are walls,
// and only the user's markers mark anything. The other cells are all numbers, or else all symbols.

// readValues reads a map of values whose sample is in the look-ahead.
func readValues(src *source, o MapOptions) (Board, error) {
	if o.Format == "listed" || o.Format == "movingai" || isMovingAI(nonBlank(src.ahead)[0]) {
		return Board{}, fault.Invalidf("a listed or MovingAI map has no values; give just the rows of cells")
	}
	if o.Walls+o.Open+o.Markers == "" {
		if digits := readDigits(src); digits != nil {
			return BoardOf(digits, nil), nil
		}
	}
	t, err := readTable(src)
	if err != nil || len(t.codes) == 0 {
		return Board{}, cmp.Or(err, errNoRows)
	}
	v := &valuer{table: t, values: make([]valuemap.Fraction, 0, len(t.texts))}
	for _, cell := range t.texts {
		number, err := parseNumber(cell.text)
		if err != nil {
			return Board{}, fault.AtLine(cell.row.number, err)
		}
		v.values = append(v.values, number)
	}
	if err := cmp.Or(v.checkNoThousands(), v.name(o)); err != nil {
		return Board{}, err
	}
	return v.board()
}

// BoardOf returns the board of a map of values, whose walls may be nil.
func BoardOf(cells *valuemap.Map, walls *shape.Grid) Board {
	board := Board{Width: cells.Width, Height: cells.Height, Blocked: walls, Cells: cells}
	if walls == nil {
		box := shape.Box{Lo: []int{0, 0}, Hi: []int{cells.Width - 1, cells.Height - 1}}
		board.Blocked = &shape.Outside{Box: box, IsMap: true}
	}
	return board
}

// A valuer knows what each of a table's cells means.
type valuer struct {
	*table
	values   []valuemap.Fraction // of each text; with no parts for one that is no number
	meanings map[int64]meaning
	markers  []string
}

// thousands matches a number whose points may group its digits, as a German spreadsheet writes 2.500.
var thousands = regexp.MustCompile(`^-?[1-9]\d{0,2}\.\d{3}$`)

// checkNoThousands refuses a map that is split by semicolons, as such a sheet is, if all its points may do that.
func (v *valuer) checkNoThousands() error {
	hasPoint := func(cell cellText) bool { return strings.Contains(cell.text, ".") }
	isDecimal := func(cell cellText) bool { return hasPoint(cell) && !thousands.MatchString(cell.text) }
	if v.separator != ';' || !slices.ContainsFunc(v.texts, hasPoint) || slices.ContainsFunc(v.texts, isDecimal) {
		return nil
	}
	cell := v.texts[slices.IndexFunc(v.texts, hasPoint)]
	return cell.row.errorf("has the cell %s, whose point could mark decimals or thousands; "+
		"for decimals split the cells by commas, and for thousands remove the points", fault.Quote(cell.text))
}

// has reports whether some cell has a name, as keyOf spells it.
func (v *valuer) has(name string) bool {
	return slices.ContainsFunc(v.codesOf(name), func(code int64) bool { return slices.Contains(v.codes, code) })
}

// codesOf returns the codes that a cell with such a name may have.
func (v *valuer) codesOf(name string) (codes []int64) {
	number, _ := parseNumber(name)
	if whole, err := strconv.ParseInt(keyOf(name), 10, 63); err == nil {
		codes = append(codes, 2*whole)
	}
	var left, right big.Int
	isEqual := func(a, b valuemap.Fraction) bool {
		return a.Over != nil && b.Over != nil && left.Mul(a.Over, b.Under).Cmp(right.Mul(b.Over, a.Under)) == 0
	}
	for i, cell := range v.texts {
		if cell.text == name || isEqual(number, v.values[i]) {
			codes = append(codes, 2*int64(i)+1)
		}
	}
	return codes
}

// name gives a meaning to the cells that the options name, and to #.
func (v *valuer) name(o MapOptions) error {
	isLong := slices.ContainsFunc(v.texts, func(cell cellText) bool { return utf8.RuneCountInString(cell.text) > 1 }) ||
		slices.ContainsFunc(v.codes, func(code int64) bool { return code%2 == 0 && (code < 0 || code > 2*9) })
	names, err := o.names(v.has, isLong)
	v.meanings, v.markers = map[int64]meaning{}, names.markers
	give := func(m meaning, names ...string) {
		for _, name := range names {
			for _, code := range v.codesOf(name) {
				v.meanings[code] = m
			}
		}
	}
	give(wall, append(names.walls, string(valuemap.Wall))...)
	give(open, names.open...)
	for i, marker := range names.markers {
		give(start+meaning(i), marker)
	}
	return err
}

// board finds the walls and the markers, and turns the cells into values.
func (v *valuer) board() (Board, error) {
	stride := (v.width + 63) / 64
	var walls *shape.Grid
	var ends [target + 1][]int
	for i := 0; i < len(v.codes) && len(v.meanings) > 0; i++ {
		switch m, x, y := v.meanings[v.codes[i]], i%v.width, i/v.width; {
		case m == wall:
			if walls == nil {
				walls = &shape.Grid{Width: v.width, Height: v.height(), Stride: stride, Bits: make([]uint64, stride*v.height())}
			}
			walls.Bits[y*stride+x/64] |= 1 << (x % 64)
		case m == unknown || m == open:
		case ends[m] != nil:
			return Board{}, fault.Invalidf("the map has a second %s at %d,%d, after the one at %d,%d; keep one, "+
				"or correct MapOptions.Markers", endNames[m], x, y, ends[m][0], ends[m][1])
		default:
			ends[m] = []int{x, y}
		}
	}
	for i, marker := range v.markers {
		if end := start + meaning(i); ends[end] == nil {
			return Board{}, errNoMarker(marker, end)
		}
	}
	cells, err := v.cellValues()
	if err != nil {
		return Board{}, err
	}
	board := BoardOf(cells, walls)
	board.Start, board.Target = ends[start], ends[target]
	return board, nil
}

// isValue reports whether cells with a code are neither walls nor markers.
func (v *valuer) isValue(code int64) bool {
	return v.meanings[code] == unknown || v.meanings[code] == open
}

func (v *valuer) cellValues() (*valuemap.Map, error) {
	var strays []cellText // that should be numbers, and aren't
	for i, cell := range v.texts {
		if v.values[i].Over == nil && v.isValue(2*int64(i)+1) {
			strays = append(strays, cell)
		}
	}
	if strays != nil {
		return v.symbolValues(strays)
	}
	for i := 0; i < len(v.codes) && len(v.meanings) > 0; i++ {
		if !v.isValue(v.codes[i]) {
			v.codes[i] = 0
		}
	}
	isNoWord := func(n valuemap.Fraction) bool { return n.Over != nil && (n.Under != one || n.Over.BitLen() > 63) }
	if !slices.ContainsFunc(v.values, isNoWord) {
		for i, code := range v.codes {
			if v.codes[i] = code >> 1; code&1 != 0 {
				v.codes[i] = v.values[code>>1].Over.Int64()
			}
		}
		return valuemap.OfWords(v.width, v.codes), nil
	}
	fractions := make([]valuemap.Fraction, len(v.codes))
	for i, code := range v.codes {
		if code&1 != 0 {
			fractions[i] = v.values[code>>1]
		} else {
			fractions[i] = valuemap.Fraction{Over: big.NewInt(code >> 1), Under: one}
		}
	}
	return valuemap.OfFractions(v.width, fractions, v.src.maxBytes)
}

// symbolValues makes a map of symbols, given the open cells that are no numbers.
func (v *valuer) symbolValues(strays []cellText) (*valuemap.Map, error) {
	for _, cell := range strays {
		if textio.IsCommaNumber(cell.text) {
			return nil, cell.row.errorf("has the cell %s, whose comma could mark decimals, thousands or two numbers; "+
				"write a decimal point and no thousands, with one kind of separator", fault.Quote(cell.text))
		}
		if utf8.RuneCountInString(cell.text) > 1 {
			return nil, cell.row.errorf("has %s at %d,%d, which is neither a number nor one character; correct it, "+
				"name it in MapOptions.Walls, or remove the line if it is a header", fault.Quote(cell.text), cell.x, cell.y)
		}
	}
	first := slices.MinFunc(strays, func(a, b cellText) int { return cmp.Or(a.y-b.y, a.x-b.x) })
	about := valuemap.Symbols{
		First: fmt.Sprintf("%s at %d,%d (line %d)", fault.Quote(first.text), first.x, first.y, first.row.number),
	}
	symbols, times := make([]rune, len(v.texts)), make([]int, len(v.texts))
	for i, cell := range v.texts {
		if symbol, size := utf8.DecodeRuneInString(cell.text); size == len(cell.text) {
			symbols[i] = symbol
		}
	}
	for i, code := range v.codes {
		var symbol rune
		if code&1 != 0 {
			symbol = symbols[code>>1]
			times[code>>1]++
		} else if 0 <= code && code <= 2*9 {
			symbol, about.HasDigits = '0'+rune(code>>1), about.HasDigits || v.isValue(code)
		}
		if symbol == 0 && v.meanings[code] != wall {
			return nil, first.row.errorf("has %s at %d,%d, which is no number, among numbers of several characters; "+
				"correct it, or name it in MapOptions.Walls or MapOptions.Markers", fault.Quote(first.text), first.x, first.y)
		}
		v.codes[i] = int64(cmp.Or(symbol, valuemap.Wall))
	}
	isLone := func(text string) bool {
		place, found := v.place[text]
		return found && times[place] == 1 && v.meanings[2*int64(place)+1] == unknown
	}
	about.LoneS, about.LoneE = isLone("S"), isLone("E")
	return valuemap.OfSymbols(v.width, v.codes, about), nil
}
