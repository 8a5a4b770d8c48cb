package textio

import (
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
)

// AppendInts appends the integers of a line. Spaces, commas, semicolons,
// brackets and quotes part them, and # starts a comment. With an error it
// returns the numbers that stand before the bad one.
func AppendInts(dst []int, line []byte) ([]int, error) {
	if plain, ok := AppendPlainInts(dst, line); ok {
		return plain, nil
	}
	return appendSpelledInts(dst, Fold(string(line)))
}

// AppendPlainInts is the fast path for lines that programs write: digits with
// an optional minus sign, parted throughout by the same comma, semicolon, tab
// or space, and perhaps further spaces. For any other line it returns dst, false.
func AppendPlainInts(dst []int, line []byte) ([]int, bool) {
	out := dst
	var separator byte
	for i := 0; i < len(line); {
		sign := 1
		if line[i] == '-' {
			sign = -1
			i++
		}
		first, value := i, 0
		for ; i < len(line) && line[i]-'0' <= 9; i++ {
			value = value*10 + int(line[i]-'0')
		}
		if uint(i-first-1) >= safeDigits {
			return dst, false
		}
		out = append(out, sign*value)
		if i == len(line) {
			break
		}
		if c := line[i]; c != separator || c == 0 {
			if separator != 0 || !isSeparator(c) {
				return dst, false
			}
			separator = c
		}
		i++
		for i < len(line) && line[i] == ' ' {
			i++
		}
	}
	return out, true
}

func appendSpelledInts(dst []int, line string) ([]int, error) {
	filled, gap := false, false // whether this cell has a value, and whether an earlier one had none
	for i := 0; i < len(line); i++ {
		switch line[i] {
		case '#':
			if IsSheetError(line[i:]) {
				return dst, fault.Invalidf("%s has a spreadsheet's error; correct or remove the row", fault.Quote(line))
			}
			return dst, nil
		case ' ', '\t', '\r', '\n', '\v', '\f', '\'', '(', '[', '{':
		case ')', ']', '}':
			filled = true
		case ',', ';':
			filled, gap = false, gap || !filled
		case '"':
			if cell := quotedCommaNumber(line, i); cell != "" {
				return dst, CommaError(cell)
			}
		default:
			if gap {
				return dst, fault.Invalidf("%s has an empty cell; fill it, or remove the extra separator", fault.Quote(line))
			}
			end := i + 1
			for end < len(line) && !endsNumber(line[end]) {
				end++
			}
			value, err := ParseInt(line[i:end])
			if err != nil {
				return dst, err
			}
			dst, filled, i = append(dst, value), true, end-1
		}
	}
	return dst, nil
}

// IsSheetError reports whether text starts with what a spreadsheet shows for a
// failed cell, in any language, rather than with a comment: #N/A, #DIV/0!, #ZAHL!,
// or the #### of a narrow column.
func IsSheetError(text string) bool {
	end := strings.IndexAny(text+" ", " \t,;\"")
	cell, more := text[:end], strings.IndexAny(text[end:], ",;\t") == 0
	code := strings.TrimLeft(cell, "#")
	switch code {
	case cell:
		return false
	case "":
		return len(cell) > 2 && more
	}
	return code == strings.ToUpper(code) && code != strings.ToLower(code) && strings.ContainsAny(code[len(code)-1:], "!?") ||
		slices.Contains([]string{"N/A", "N/D", "N/B", "NV"}, code)
}

func endsNumber(c byte) bool {
	switch c {
	case ' ', '\t', '\r', '\n', '\v', '\f', ',', ';', '(', ')', '[', ']', '{', '}', '"', '\'', '#':
		return true
	}
	return false
}

// quotedCommaNumber returns a cell such as "1,000" or "2,5" that opens at
// line[i] and is one of several, so that its commas don't part numbers.
func quotedCommaNumber(line string, i int) string {
	cell, rest, closed := strings.Cut(line[i+1:], `"`)
	if !closed || !IsCommaNumber(cell) || (strings.TrimSpace(line[:i]) == "" && strings.Trim(rest, " \t,;") == "") {
		return ""
	}
	return cell
}

// IsCommaNumber reports whether a cell is digits with commas between them.
func IsCommaNumber(cell string) bool {
	if !strings.Contains(cell, ",") {
		return false
	}
	for part := range strings.SplitSeq(cell, ",") {
		if !IsNumber(part) {
			return false
		}
	}
	return true
}

// CommaError is the error for a cell that IsCommaNumber.
func CommaError(cell string) error {
	return fault.Invalidf("the comma in %s could mark decimals, thousands or two numbers; write plain integers, with one kind of separator",
		fault.Quote(cell))
}
