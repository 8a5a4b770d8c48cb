package textio

import (
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// Quoting says how a line's double quotes pair up.
type Quoting int

const (
	// Paired quotes enclose whole cells.
	Paired Quoting = iota
	// Stray text follows a closing quote. Its cell is returned as it stands.
	Stray
	// Unclosed means that the last cell's quote is still open at the line's end.
	Unclosed
)

// Dialect says how a line splits into cells.
type Dialect struct {
	Separator byte // a space stands for any run of spaces and tabs
	Comments  bool // # outside quotes ends the line
}

// Detect returns d with the separator that a folded line uses. A semicolon or a
// tab wins over a comma, since the comma may then be part of a number or a note.
// A tab that only pads a comma or the line doesn't count.
func (d Dialect) Detect(line string) Dialect {
	d.Separator = ' '
	quoted := false
	tab := false      // a tab stands between the last value and here
	last := byte(',') // the last byte that is not blank
	for i := range len(line) {
		c := line[i]
		switch {
		case c == ' ':
			continue
		case quoted:
		case c == '\t':
			tab = last != ','
			continue
		case d.isComment(c):
			return d
		case c == ';':
			d.Separator = ';'
			return d
		case c == ',' && d.Separator == ' ':
			d.Separator = ','
		case c != ',' && tab:
			d.Separator = '\t'
		}
		last, tab = c, false
		quoted = quoted != (c == '"')
	}
	return d
}

// AppendCells appends the cells of a folded line, without their padding and
// quotes. A trailing separator gives an empty last cell. Unlike encoding/csv, it
// takes runs of spaces as a separator, and comments after the cells.
func (d Dialect) AppendCells(cells []string, line string) ([]string, Quoting) {
	quoting := Paired
	for {
		for line != "" && (line[0] == ' ' || (line[0] == '\t' && d.Separator != '\t')) {
			line = line[1:]
		}
		if d.Separator == ' ' && (line == "" || d.isComment(line[0])) {
			return cells, quoting
		}
		quotedEnd := 0
		if strings.HasPrefix(line, `"`) {
			quotedEnd = closingQuote(line) + 1
			if quotedEnd == 0 {
				return append(cells, line), Unclosed
			}
		}
		end := quotedEnd
		for end < len(line) && !d.separates(line[end]) && !d.isComment(line[end]) {
			end++
		}
		cell := TrimBlanks(line[:end])
		switch {
		case quotedEnd > 0 && quotedEnd < len(cell):
			quoting = Stray
		case quotedEnd > 0, len(cell) > 2 && cell[0] == '\'' && cell[len(cell)-1] == '\'':
			cell = TrimBlanks(cell[1 : len(cell)-1])
		}
		cells = append(cells, cell)
		if end == len(line) || d.isComment(line[end]) {
			return cells, quoting
		}
		line = line[end+1:]
	}
}

func (d Dialect) isComment(c byte) bool { return c == '#' && d.Comments }

func (d Dialect) separates(c byte) bool { return c == d.Separator || (c == '\t' && d.Separator == ' ') }

// closingQuote finds the end of the quote that opens line, or returns -1. A
// doubled quote stands for one.
func closingQuote(line string) int {
	for i := 1; i < len(line); i++ {
		if strings.HasPrefix(line[i:], `""`) {
			i++
		} else if line[i] == '"' {
			return i
		}
	}
	return -1
}

// TrimBlanks removes the spaces and tabs around text.
func TrimBlanks[T string | []byte](text T) T {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	for n := len(text); n > 0 && (text[n-1] == ' ' || text[n-1] == '\t'); n-- {
		text = text[:n-1]
	}
	return text
}

// TrimEmpty removes the empty cells that trailing separators leave.
func TrimEmpty(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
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
