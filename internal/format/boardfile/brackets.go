package boardfile

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

const (
	openers = "[({"
	closers = "])}"
)

// A group is what an innermost pair of brackets holds: a point, or a row of a map.
type group struct {
	cells  []string
	lines  []int    // where each cell stands
	keys   []string // each cell's name, in an object
	text   string   // from its opening bracket to its closing one, if those are on one line
	quoted bool     // some cell is a string
	nested bool     // other brackets enclose it
}

// A list reads brackets, at most two deep, as JSON, Python, numpy and people
// write them. For [[1, 2], (3 4)] it calls each with the groups 1,2 and 3,4. No
// one grammar covers all those, so encoding/json only decodes escapes.
type list struct {
	src      *source
	comments bool // # starts a comment; in a map it is a wall
	each     func(*group) error

	open      []byte // the closers awaited
	inArray   bool   // within numpy's array(…)
	hasGroups bool   // the innermost open bracket holds groups, not cells
	filled    bool   // a value came after the last separator
	separator byte   // what separates the cells of this group
	group     group
}

// declaration matches what stands before the braces of an array in C or Java, as "int a[2][3] = " does.
var declaration = regexp.MustCompile(`^[\w:<>\[\]]+ [\w \[\]]+= *$`)

// listStart returns text from its first bracket, if it begins a list such as
// (1, 2), [[1, 2]], rocks = [(1, 2)] or array([[1, 2]]).
func listStart(text string) (rest string, inArray, ok bool) {
	text = textio.TrimBlanks(text)
	if at := strings.IndexByte(text[:min(len(text), glance)], '{'); at > 0 && declaration.MatchString(text[:at]) {
		text = text[at:]
	}
	at := strings.IndexAny(text, openers)
	if at <= 0 {
		return text, false, at == 0
	}
	prefix, rest := text[:at], text[at:]
	name, value, assigned := strings.Cut(prefix, "=")
	if assigned && isName(textio.TrimBlanks(name)) {
		prefix = textio.TrimBlanks(value)
	}
	inArray = rest[0] == '(' && strings.TrimPrefix(prefix, "np.") == "array"
	if inArray {
		prefix, rest = "", textio.TrimBlanks(rest[1:])
	}
	if prefix != "" || !opens(rest) {
		return "", false, false
	}
	// After a name, a single group is more likely a remark: size = (3, 2).
	inner := textio.TrimBlanks(rest[1:])
	return rest, inArray, inArray || inner == "" || opens(inner) || strings.IndexByte(`]"'`, inner[0]) >= 0
}

func opens(text string) bool { return text != "" && strings.IndexByte(openers, text[0]) >= 0 }

func isName(text string) bool {
	return text != "" &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

// read passes on the groups in text, and in as many further lines as it takes
// to close its brackets.
func (l *list) read(text string, inArray bool) error {
	l.inArray = inArray
	for first := l.src.number; ; {
		if err := l.scan(text); err != nil || len(l.open) == 0 {
			return err
		}
		next, ok := l.src.next()
		if !ok {
			return fault.AtLine(first, fault.Invalidf("a bracket opens here and never closes; the file may be cut short"))
		}
		text = next.text
	}
}

// scan reads one line of a list.
func (l *list) scan(text string) (err error) {
	g := &l.group
	opened := "" // the line from its latest opening bracket on
	for text != "" && err == nil {
		size := 1
		switch c := text[0]; {
		case c == ' ' || c == '\t':
		case c == '#' && l.comments:
			return nil
		case c == '[' || c == '(' || c == '{':
			if len(l.open) == 2 || (len(l.open) == 1 && len(g.cells)+len(g.keys) > 0) {
				return l.errorAt(text, outOfPlace)
			}
			l.open = append(l.open, closers[strings.IndexByte(openers, c)])
			l.hasGroups, l.filled, l.separator, opened = false, false, 0, text
		case c == ']' || c == ')' || c == '}':
			if opened != "" {
				g.text, opened = opened[:len(opened)-len(text)+1], ""
			}
			err = l.closeGroup(text)
			if l.inArray && len(l.open) == 0 && !strings.Contains(text, "[") && strings.Contains(text, ")") {
				return err // only numpy's dtype follows
			}
		case c == ',' || c == ';':
			err = l.separate(c, text)
		case c == ':' && l.filled && len(l.open) > 0 && len(g.cells) == 1+len(g.keys):
			last := len(g.keys) // the last cell was a key
			g.keys, g.cells, g.lines = append(g.keys, g.cells[last]), g.cells[:last], g.lines[:last]
			l.filled = false
		default:
			size, err = l.value(text)
		}
		text = text[size:]
	}
	return err
}

const outOfPlace = "is out of place in a list; write it as [[1, 2], [3, 4]]"

// errorAt reports the rest of a line, from where it went wrong.
func (l *list) errorAt(text, cause string) error {
	if strings.HasPrefix(text, "...") && l.comments {
		cause = "stands for rows that were left out; save the whole array"
	}
	return line{text: text, number: l.src.number}.errorf("%s", cause)
}

// closeGroup takes the closing bracket that text starts with.
func (l *list) closeGroup(text string) (err error) {
	g, depth := &l.group, len(l.open)
	if depth == 0 || l.open[depth-1] != text[0] || (len(g.keys) > 0 && len(g.keys) != len(g.cells)) {
		return l.errorAt(text, outOfPlace)
	}
	g.nested = depth > 1
	if g.nested || len(g.cells) > 0 {
		err = l.each(g)
	}
	*g = group{cells: g.cells[:0], lines: g.lines[:0], keys: g.keys[:0]}
	l.open, l.hasGroups, l.filled = l.open[:depth-1], true, true
	return err
}

// separate takes a separator. A group keeps to one kind, since [1 2; 3 4] and
// (1,0; 2,0) are not four numbers.
func (l *list) separate(separator byte, text string) error {
	switch {
	case !l.filled && len(l.open) > 0:
		return l.errorAt(text, "follows an empty cell; fill it, or remove the extra separator")
	case !l.hasGroups && l.separator != 0 && l.separator != separator:
		return l.errorAt(text, "changes the separator; use one kind within brackets")
	}
	l.filled, l.separator = false, separator
	return nil
}

// value adds the cell that text starts with, and returns its length there.
func (l *list) value(text string) (size int, err error) {
	if l.hasGroups {
		return 0, l.errorAt(text, outOfPlace)
	}
	if l.filled {
		err = l.separate(' ', text)
	}
	for size = 1; size < len(text) && !l.endsValue(text[size]); {
		size++
	}
	cell := text[:size]
	if text[0] == '"' || text[0] == '\'' {
		cell, size = cutString(text)
		l.group.quoted = true
	}
	if size == 0 {
		return 0, l.errorAt(text, "is a string that is damaged or never closes")
	}
	l.group.cells = append(l.group.cells, cell)
	l.group.lines = append(l.group.lines, l.src.number)
	l.filled = true
	return size, err
}

func (l *list) endsValue(c byte) bool {
	switch c {
	case ' ', '\t', ',', ';', ':', '[', ']', '(', ')', '{', '}':
		return true
	}
	return c == '#' && l.comments
}

// cutString returns the string that text starts with and its length there, or 0.
func cutString(text string) (value string, size int) {
	escaped := false
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			escaped = true
			i++
		case text[i] != text[0]:
		case !escaped:
			return text[1:i], i + 1
		case json.Unmarshal([]byte(`"`+text[1:i]+`"`), &value) != nil:
			return "", 0
		default:
			return textio.Fold(value), i + 1
		}
	}
	return "", 0
}

// readBrackets reads a map's rows from [[0, 1], [0, 0]], or from a row such as [0, 1] on each line,
// and calls add for each. A flat list of strings, such as [".#", ".."], is not added: each string is
// like a line of a file, so readBrackets returns a source of those lines. For any other list, that
// source is empty.
func readBrackets(src *source, add func(cells []string, quoted bool, row line) error) (*source, error) {
	var held group // a first flat list of strings; it is all the rows, or just one if more lists follow
	isFirst, nested := true, false
	brackets := list{src: src, each: func(g *group) (err error) {
		wasFirst := isFirst
		isFirst, nested = false, g.nested
		switch {
		case len(g.keys) > 0:
			return line{text: g.keys[0], number: src.number}.errorf("is a key, but a map in JSON is just an array of rows")
		case wasFirst && g.quoted && !g.nested:
			held, *g = *g, group{}
			return nil
		case held.cells != nil:
			err, held = add(held.cells, true, held.row(src.number)), group{}
		}
		if err != nil {
			return err
		}
		return add(g.cells, g.quoted, g.row(src.number))
	}}
	for next, ok := src.next(); ok; next, ok = src.next() {
		if next.isBlank() {
			continue
		}
		rest, inArray, isList := listStart(next.text)
		if !isList || nested {
			return nil, next.errorf("stands after the list of rows; remove it")
		}
		if err := brackets.read(rest, inArray); err != nil {
			return nil, err
		}
	}
	lines := &source{maxBytes: src.maxBytes}
	for i, text := range held.cells {
		if text == "" {
			return nil, fault.AtLine(held.lines[i], fault.Invalidf("row %d of the list is empty; fill or remove it", i+1))
		}
		lines.ahead = append(lines.ahead, line{text: text, number: held.lines[i]})
	}
	return lines, nil
}

// row returns a group as an error quotes it: as the file has it, unless that is on several lines.
func (g *group) row(number int) line {
	if g.text != "" {
		return line{text: g.text, number: number}
	}
	return line{text: "[" + strings.Join(g.cells[:min(len(g.cells), glance)], ", ") + "]", number: number}
}
