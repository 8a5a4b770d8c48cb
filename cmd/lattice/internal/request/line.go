package request

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

// A Line is a line of a batch, with each value turned into the text of its flag.
// So {"dims":[8,4],"horse":[[3,3]]} becomes --dims 8,4 --horse 3,3.
type Line struct {
	Request                     Request
	ID                          json.RawMessage // part of the line's text; nil if it has none
	Mod, Method, Measure, Among []string
}

// ParseLine reads a JSON object. Even with an error, it sets the ID if it can.
func (l *Line) ParseLine(text []byte) error {
	text = bytes.TrimSpace(text)
	if !json.Valid(text) {
		return fault.Invalidf("this is not JSON: %v", json.Unmarshal(text, new(json.RawMessage)))
	}
	if !utf8.Valid(text) {
		return fault.Invalidf("this is not UTF-8; save the file as UTF-8")
	}
	if text[0] != '{' {
		return fault.Invalidf(`expected an object, such as {"dims":[8,4]}`)
	}
	var firstErr error
	for members := elements(text); len(members) > 0; members = members[2:] {
		firstErr = cmp.Or(firstErr, l.set(unquote(members[0]), members[1]))
	}
	return firstErr
}

// elements splits a valid array or object into its values, keys included. Unlike
// decoding, this keeps numbers exact and shows a repeated key.
func elements(container []byte) [][]byte {
	parts := make([][]byte, 0, 8)
	depth, start := 0, 1
	for i := 1; i < len(container); i++ {
		switch c := container[i]; {
		case c == '"':
			for i++; container[i] != '"'; i++ {
				if container[i] == '\\' {
					i++
				}
			}
		case c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ']' || c == '}'):
			depth--
		case depth == 0 && (c == ',' || c == ':' || c == ']' || c == '}'):
			if part := bytes.TrimSpace(container[start:i]); len(part) > 0 {
				parts = append(parts, part)
			}
			start = i + 1
		}
	}
	return parts
}

// unquote decodes a valid JSON string.
func unquote(quoted []byte) string {
	if !slices.Contains(quoted, '\\') {
		return string(quoted[1 : len(quoted)-1])
	}
	var unescaped string
	_ = json.Unmarshal(quoted, &unescaped) // the line is valid
	return unescaped
}

// set stores the value of one key. A null counts as not given.
func (l *Line) set(key string, value []byte) error {
	var texts *[]string
	isList, isSwitch := false, false
	switch key {
	case "id":
		if l.ID != nil {
			return fault.Invalidf(`the key "id" is given twice`)
		}
		l.ID = value
		return nil
	case "mod":
		texts = &l.Mod
	case "method":
		texts = &l.Method
	case "measure":
		texts = &l.Measure
	case "among":
		texts = &l.Among
	}
	for f := range Fields {
		if Fields[f].Name == key {
			texts, isList = &l.Request[f], Fields[f].Repeatable || Field(f) == Steps
			isSwitch = Field(f).IsSwitch()
		}
	}
	switch {
	case texts == nil:
		return fault.Invalidf("unknown key %s; the keys are id, mod, method, measure, "+
			"among and the names of the problem's flags, such as dims and block-file", fault.Quote(key))
	case *texts != nil:
		return fault.Invalidf("the key %s is given twice", fault.Quote(key))
	case string(value) == "null":
		return nil
	case isSwitch && string(value) != "true" && string(value) != "false":
		return fault.Invalidf("%s: %s is neither true nor false, written without quotes",
			fault.Quote(key), fault.Quote(string(value)))
	case isSwitch:
		*texts = []string{string(value)}
		return nil
	}
	if number := roundedNumber(value); number != nil {
		return fault.Invalidf("%s: %s is too large for a float to hold exactly, so it may have been rounded; "+
			`write it as an integer, or as a text such as "1e18+9"`, fault.Quote(key), fault.Quote(string(number)))
	}
	values := [][]byte{value}
	if isList && value[0] == '[' {
		values = elements(value)
		if key == Fields[Horse].Name && len(values) == 2 && !bytes.ContainsAny(value[1:], `["`) {
			return fault.Invalidf(`"horse" takes a list of points, as in [%s]`, value)
		}
	}
	separator := ","
	switch key {
	case Fields[Walls].Name, Fields[Open].Name, Fields[Markers].Name:
		if !hasLongCell(value) { // a comma would be one more symbol
			separator = ""
		}
	case Fields[BlockRandom].Name: // where [0,5] has no decimal comma
		separator = ", "
	}
	*texts = make([]string, len(values))
	for i, value := range values {
		text, ok := flagText(value, separator)
		if !ok && key == Fields[BlockEdge].Name {
			text, ok = edgeText(value)
		}
		if !ok {
			return fault.Invalidf("%s: %s is not a text, a number or a list of them",
				fault.Quote(key), fault.Quote(string(value)))
		}
		(*texts)[i] = text
	}
	if key == Fields[Steps].Name {
		*texts = []string{strings.Join(*texts, ";")}
	}
	return nil
}

// hasLongCell reports whether a list of a map's cells would lose its meaning without commas, as [1,0] and ["NA","#"]
// would.
func hasLongCell(value []byte) bool {
	if value[0] != '[' {
		return false
	}
	text, _ := flagText(value, "")
	return textio.IsNumber(text) || slices.ContainsFunc(elements(value), func(item []byte) bool {
		text, _ := itemText(item)
		return len(text) > 1 && wordOrNumber.MatchString(text)
	})
}

var wordOrNumber = regexp.MustCompile(`^[-./\w]+$`)

// roundedNumber returns a number in a value that is written as a float, and is so large that
// floats skip integers there. It returns nil if there is none.
func roundedNumber(value []byte) []byte {
	if value[0] == '"' || !bytes.ContainsAny(value, ".eE") {
		return nil
	}
	if value[0] == '[' {
		for _, item := range elements(value) {
			if number := roundedNumber(item); number != nil {
				return number
			}
		}
	} else if size, _ := strconv.ParseFloat(string(value), 64); math.Abs(size) >= 1<<53 {
		return value
	}
	return nil
}

// flagText returns a value as it would be typed after its flag, with a separator between the items of a list.
func flagText(value []byte, separator string) (string, bool) {
	if value[0] != '[' {
		return itemText(value)
	}
	items := elements(value)
	texts := make([]string, len(items))
	for i, item := range items {
		var ok bool
		if texts[i], ok = itemText(item); !ok {
			return "", false
		}
	}
	return strings.Join(texts, separator), true
}

// itemText returns the text of a string or a number.
func itemText(value []byte) (string, bool) {
	if value[0] == '"' {
		return unquote(value), true
	}
	return string(value), value[0] == '-' || '0' <= value[0] && value[0] <= '9'
}

// edgeText returns a pair of points, [[0,0],[0,1]], as 0,0:0,1.
func edgeText(value []byte) (string, bool) {
	if value[0] != '[' || len(elements(value)) != 2 {
		return "", false
	}
	p, pOK := flagText(elements(value)[0], ",")
	q, qOK := flagText(elements(value)[1], ",")
	return p + ":" + q, pOK && qOK
}
