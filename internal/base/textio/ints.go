package textio

import (
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// AppendInts appends the integers of a line. Spaces, commas, semicolons,
// brackets and quotes separate them, and # starts a comment. With an error it
// returns the numbers that stand before the bad one.
func AppendInts(dst []int, line []byte) ([]int, error) {
	const room = 4 // for a horse's question; a caller that reuses dst keeps the room for more
	if plain, ok := AppendPlainInts(slices.Grow(dst, room), line); ok {
		return plain, nil
	}
	return appendSpelledInts(dst, Fold(string(line)))
}

// appendSpelledInts is AppendInts for any folded line.
func appendSpelledInts(dst []int, line string) ([]int, error) {
	filled := false // this cell has a value
	gap := false    // an earlier cell had none
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '#':
			return dst, CheckComment(line[i:])
		case c == ')' || c == ']' || c == '}':
			filled = true
		case c == ',' || c == ';':
			gap = gap || !filled
			filled = false
		case c == '"':
			// "6,6" alone is a quoted point. Beside other cells it may be 6.6.
			cell, rest, closed := strings.Cut(line[i+1:], `"`)
			if closed && IsCommaNumber(cell) && (strings.TrimSpace(line[:i]) != "" || strings.Trim(rest, " \t,;") != "") {
				return dst, CommaError(cell)
			}
		case endsNumber(c):
		case gap:
			return dst, fault.Invalidf("%s has an empty cell; fill it, or remove the extra separator", fault.Quote(line))
		default:
			first := i
			for i+1 < len(line) && !endsNumber(line[i+1]) {
				i++
			}
			value, err := ParseInt(line[first : i+1])
			if err != nil {
				return dst, err
			}
			dst = append(dst, value)
			filled = true
		}
	}
	return dst, nil
}

func endsNumber(c byte) bool {
	return c-'0' > 9 && strings.IndexByte(" \t\r\n\v\f,;()[]{}\"'#", c) >= 0
}

// sheetErrors are what spreadsheets show in a failed cell, in English and some
// other languages.
var sheetErrors = strings.Fields(`#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR!
	#NV #BEZUG! #WERT! #ZAHL! #VALEUR! #NOM? #NOMBRE! #N/D #¡REF! #¡VALOR! #¡DIV/0! #¡NUM! #¿NOMBRE?
	#VALOR! #NOME? #NÚM! #RIF! #VALORE! #N/B #VERW! #WAARDE! #NAAM? #GETAL! #ССЫЛКА! #ЗНАЧ! #ДЕЛ/0! #ИМЯ? #ЧИСЛО!`)

// CheckComment refuses text that starts with # but is a spreadsheet's failed
// cell, since skipping it as a comment would lose data. That is one of the
// sheetErrors, or else a cell of their shape (#ARG!, or the #### of a narrow
// column) in a row that goes on to a number or to the same cell again. So #TODO!
// is a comment.
func CheckComment(text string) error {
	end := strings.IndexAny(text+" ", " \t,;\"")
	cell, rest := text[:end], text[end:]
	failed := slices.Contains(sheetErrors, cell)
	if !failed && strings.IndexAny(rest, ",;\t") == 0 {
		shouted := cell == strings.ToUpper(cell) && cell != strings.ToLower(cell) && strings.ContainsAny(cell[end-1:], "!?")
		narrow := end > 2 && strings.Trim(cell, "#") == ""
		others, _ := Dialect{Separator: rest[0]}.AppendCells(nil, rest)
		failed = (shouted || narrow) && (slices.ContainsFunc(others, IsNumber) || slices.Contains(others, cell))
	}
	if failed {
		return fault.Invalidf("%s is a spreadsheet's error; correct or remove the row", fault.Quote(cell))
	}
	return nil
}

// IsCommaNumber reports whether a cell is numbers with commas between them, as
// 1,000 and 2,5 are.
func IsCommaNumber(cell string) bool {
	return strings.Contains(cell, ",") && !slices.ContainsFunc(strings.Split(cell, ","), func(part string) bool { return !IsNumber(part) })
}

// CommaError is the error for a cell that IsCommaNumber.
func CommaError(cell string) error {
	return fault.Invalidf("the comma in %s could mark decimals, thousands or two numbers; write plain integers, with one kind of separator", fault.Quote(cell))
}
