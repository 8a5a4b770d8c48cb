package boardfile

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// This file reads the cells that the options name. An option is a list split by commas, and each item is a cell of
// the map, or else one symbol after another. So "-1,99" names two cells, and "SE" two as well.

// namedCells has the keys of the cells that each option names.
type namedCells struct{ walls, open, markers []string }

// names splits the options into the cells that they name. has reports whether the map has a cell, and
// hasLongCells is true if some cell is longer than one character.
func (o MapOptions) names(has func(key string) bool, hasLongCells bool) (n namedCells, err error) {
	split := func(text string, isMarkers bool) (keys []string) {
		items := strings.FieldsFunc(text, isSeparator)
		isWhole := hasLongCells // whether a number is one cell, even if the map lacks it or spells it otherwise
		if isMarkers {
			isWhole = len(items) > 1
		}
		for _, item := range items {
			symbols, isNumber := strings.Split(item, ""), isExactNumber(item)
			isPadded := isNumber && item[0] == '0' && strings.Trim(item, "0123456789") == "" // as 01 is for 0 and 1
			// Nobody lists a symbol twice, or a sign that the map lacks. So 99 and -1 are numbers, on the map or not.
			isOdd := o.Values && len(slices.Compact(slices.Sorted(slices.Values(symbols)))) < len(symbols) ||
				slices.ContainsFunc(symbols, func(s string) bool { return strings.ContainsAny(s, "+-./") && !has(s) })
			switch {
			case has(keyOf(item)) && !isPadded, isNumber && (isOdd || isWhole):
				symbols = []string{keyOf(item)}
			case hasLongCells && !isNumber && strings.ContainsAny(item, "0123456789"):
				err = fault.Invalidf("%s is neither a cell of the map nor a number; list the cells, as in -1,99, "+
					"or keep paths off them by a condition on cell", fault.Quote(item))
			}
			keys = append(keys, symbols...)
		}
		return keys
	}
	n = namedCells{split(o.Walls, false), split(o.Open, false), split(o.Markers, true)}
	shares := func(a, b []string) bool {
		return slices.ContainsFunc(a, func(key string) bool { return slices.Contains(b, key) })
	}
	switch {
	case err != nil:
	case shares(n.open, n.walls) || shares(n.open, n.markers):
		err = errOpenShared
	case shares(n.walls, n.markers):
		err = errWallsShared
	case o.Markers != "" && (len(n.markers) == 0 || len(n.markers) > 2 || shares(n.markers[:1], n.markers[1:])):
		err = errMarkers(o.Markers)
	}
	return n, err
}

var (
	errOpenShared = fault.Invalidf("MapOptions.Open shares a symbol with MapOptions.Walls or MapOptions.Markers; " +
		"give each symbol one meaning")
	errWallsShared = fault.Invalidf("MapOptions.Walls and MapOptions.Markers share a symbol; give each symbol one meaning")
)

func errMarkers(text string) error {
	return fault.Invalidf("MapOptions.Markers is %s; give the start's symbol and then any other for the target, "+
		"as in S, SG or 10,20", fault.Quote(text))
}

func errNoMarker(name string, end meaning) error {
	return fault.Invalidf("the map has no %s; mark its %s, or correct MapOptions.Markers",
		fault.Quote(name), endNames[end])
}

// A map of walls has one symbol for each cell. So there, each long cell that an option names gets a stand-in, from
// the characters that Unicode leaves for private use.
const firstStandIn = '\U000F0000'

// standIns has the stand-in for each such cell's key.
type standIns map[string]string

// withStandIns returns the options of a map of walls with a symbol for each cell that they name.
func withStandIns(src *source, o MapOptions) (MapOptions, standIns, error) {
	if markers := []rune(o.Markers); len(markers) == 3 && markers[1] == ',' {
		o.Markers = string(markers[0]) + string(markers[2])
	}
	keys := splitCellKeys(src, o)
	if keys == nil {
		return o, nil, nil
	}
	isLong := func(key string) bool { return utf8.RuneCountInString(key) > 1 }
	names, err := o.names(func(key string) bool { return keys[key] }, false)
	stand := standIns{}
	join := func(keys []string) (symbols string) {
		for _, key := range keys {
			if isLong(key) && stand[key] == "" {
				stand[key] = string(firstStandIn + rune(len(stand)))
			}
			symbols += cmp.Or(stand[key], key)
		}
		return symbols
	}
	walls, open, markers := join(names.walls), join(names.open), join(names.markers)
	if len(stand) == 0 && !slices.ContainsFunc(strings.Split(o.Walls+","+o.Open+","+o.Markers, ","), isDecimal) {
		return o, nil, nil // each symbol stands for itself, even a separator
	}
	o.Walls, o.Open, o.Markers = walls, open, markers
	return o, stand, err
}

// isDecimal reports whether an item of an option is a number such as 1.0, which names the cell 1.
func isDecimal(item string) bool {
	return textio.IsNumber(item) && strings.Contains(strings.Trim(item, "."), ".")
}

// splitCellKeys returns the keys of all a map's cells, for which it reads the whole file into the
// look-ahead. It does so only if separators split the rows, and an option may name a cell of several
// characters. Otherwise it returns nil.
func splitCellKeys(src *source, o MapOptions) (keys map[string]bool) {
	isPunctuation := func(r rune) bool { return isSeparator(r) || strings.ContainsRune(openers+closers+`"'`, r) }
	mayBeLong := func(item string) bool {
		isWord := len(item) > 1 && !strings.ContainsFunc(item, func(r rune) bool { return !unicode.IsLetter(r) })
		return isWord || len(item) > 1 && isExactNumber(item)
	}
	isSplit := func(row line) bool { return strings.ContainsAny(textio.TrimBlanks(row.text), separators) }
	rows := nonBlank(src.ahead)
	namesSpace := strings.Contains(strings.ReplaceAll(o.Walls+o.Open, ", ", ","), " ") // which is then no separator
	if !slices.ContainsFunc(strings.FieldsFunc(o.Walls+","+o.Open+","+o.Markers, isSeparator), mayBeLong) ||
		!slices.ContainsFunc(rows[min(1, len(rows)-1):], isSplit) || namesSpace {
		return nil
	}
	var all []line
	texts, bytes := map[string]bool{}, 0
	for next, ok := src.next(); ok && src.afford(bytes/8); next, ok = src.next() {
		all, bytes = append(all, next), bytes+len(next.text)
		for cell := range strings.FieldsFuncSeq(next.text, isPunctuation) {
			texts[cell] = true
		}
	}
	src.ahead, keys = all, map[string]bool{}
	for text := range texts {
		keys[keyOf(text)] = true
	}
	return keys
}

// symbolOf returns the one symbol of a longer cell: its stand-in, or the digit of a number such as 1.0.
func (s standIns) symbolOf(cell string) (symbol string, found bool) {
	if len(s) > 0 && s[keyOf(cell)] != "" {
		return s[keyOf(cell)], true
	}
	digit, found := floatDigit(cell)
	return string(rune(digit)), found
}

// spell rewrites an error so that it quotes the cells themselves, and not their stand-ins.
func (s standIns) spell(err error) error {
	if err == nil || len(s) == 0 || !errors.Is(err, fault.ErrInvalid) {
		return err
	}
	text := err.Error()
	for key, symbol := range s {
		text = strings.ReplaceAll(text, strings.Trim(strconv.Quote(symbol), `"`), key)
	}
	return fault.Invalidf("%s", text)
}
