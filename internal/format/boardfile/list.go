package boardfile

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

const (
	openers = "[({"
	closers = "])}"
)

// group is what an innermost pair of brackets holds: a point, or a row of a map.
type group struct {
	cells  []string
	lines  []int    // where each cell stands
	keys   []string // each cell's name, in an object
	quoted bool     // some cell is a string
	nested bool     // other brackets enclose it
}

// list reads brackets as JSON, Python, numpy and people write them. No one
// grammar covers those, so encoding/json only decodes escapes.
type list struct {
	src      *source
	comments bool
	each     func(*group) error

	open      []byte // the closers awaited
	inArray   bool   // within numpy's array(…)
	hasGroups bool   // the innermost open bracket holds groups, not cells
	filled    bool   // a value came after the last separator
	separator byte   // what parts the cells of this group
	group     group
}

// listStart returns text from its first bracket, if it begins a list such as
// (1, 2), [[1, 2]], rocks = [(1, 2)] or array([[1, 2]]).
func listStart(text string) (rest string, inArray, ok bool) {
	text = textio.TrimBlanks(text)
	at := strings.IndexAny(text, openers)
	if at <= 0 {
		return text, false, at == 0
	}
	prefix, rest := text[:at], text[at:]
	if name, value, assigned := strings.Cut(prefix, "="); assigned && isName(textio.TrimBlanks(name)) {
		prefix = textio.TrimBlanks(value)
	}
	if inArray = rest[0] == '(' && strings.TrimPrefix(prefix, "np.") == "array"; inArray {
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
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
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
			return atLine(first, fault.Invalidf("a bracket opens here and never closes; the file may be cut short"))
		}
		text = textio.Fold(string(next))
	}
}

func (l *list) scan(text string) (err error) {
	for text != "" && err == nil {
		size := 1
		switch c := text[0]; {
		case c == ' ' || c == '\t':
		case c == '#' && l.comments:
			return nil
		case c == '[' || c == '(' || c == '{':
			err = l.push(text)
		case c == ']' || c == ')' || c == '}':
			err = l.pop(text)
			if l.inArray && len(l.open) == 0 && !strings.Contains(text, "[") && strings.Contains(text, ")") {
				return err // only the dtype follows
			}
		case c == ',' || c == ';':
			err = l.separate(text)
		case c == ':' && l.filled && len(l.open) > 0 && len(l.group.cells) == 1+len(l.group.keys):
			g, last := &l.group, len(l.group.keys)
			g.keys, g.cells, g.lines = append(g.keys, g.cells[last]), g.cells[:last], g.lines[:last]
			l.filled = false
		default:
			size, err = l.value(text)
		}
		text = text[size:]
	}
	return err
}

func (l *list) unexpected(text string) error {
	if strings.HasPrefix(text, "...") && l.comments {
		return l.src.errorf(`"..." stands for rows that were left out; save the whole array`)
	}
	return l.src.errorf("%s is out of place in a list; write it as [[1, 2], [3, 4]]", fault.Quote(text))
}

func (l *list) push(text string) error {
	g := &l.group
	if len(l.open) == 2 || (len(l.open) == 1 && len(g.cells)+len(g.keys) > 0) {
		return l.unexpected(text)
	}
	l.open = append(l.open, closers[strings.IndexByte(openers, text[0])])
	l.hasGroups, l.filled, l.separator = false, false, 0
	return nil
}

func (l *list) pop(text string) (err error) {
	g, depth := &l.group, len(l.open)
	if depth == 0 || l.open[depth-1] != text[0] || (len(g.keys) > 0 && len(g.keys) != len(g.cells)) {
		return l.unexpected(text)
	}
	if g.nested = depth > 1; g.nested || len(g.cells) > 0 {
		err = l.each(g)
	}
	*g = group{cells: g.cells[:0], lines: g.lines[:0], keys: g.keys[:0]}
	l.open, l.hasGroups, l.filled = l.open[:depth-1], true, true
	return err
}

func (l *list) separate(text string) error {
	if !l.filled && len(l.open) > 0 {
		return l.src.errorf("there is an empty cell before %s; fill it, or remove the extra separator", fault.Quote(text))
	}
	l.filled = false
	if l.hasGroups {
		return nil
	}
	return l.useSeparator(text[0], text)
}

// useSeparator refuses [1 2; 3 4] and (1,0; 2,0), which are not four numbers.
func (l *list) useSeparator(separator byte, text string) error {
	if l.separator != 0 && l.separator != separator {
		return l.src.errorf("the separator changes at %s; use one kind within brackets", fault.Quote(text))
	}
	l.separator = separator
	return nil
}

// value adds the cell that text starts with, and returns its length.
func (l *list) value(text string) (size int, err error) {
	if l.hasGroups {
		return 0, l.unexpected(text)
	}
	if l.filled {
		if err := l.useSeparator(' ', text); err != nil {
			return 0, err
		}
	}
	var cell string
	if text[0] == '"' || text[0] == '\'' {
		if cell, size = cutString(text); size == 0 {
			return 0, l.src.errorf("the string %s is damaged or never closes", fault.Quote(text))
		}
		l.group.quoted = true
	} else {
		for size = 1; size < len(text) && !l.endsValue(text[size]); {
			size++
		}
		cell = text[:size]
	}
	l.group.cells, l.group.lines = append(l.group.cells, cell), append(l.group.lines, l.src.number)
	l.filled = true
	return size, nil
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
