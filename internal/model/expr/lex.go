package expr

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/textio"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenNumber
	tokenName
	tokenQuoted // a symbol of a map
	tokenSymbol // punctuation, and the words and, or, not, if and for
)

type token struct {
	span
	kind tokenKind
	text string // in lower case, with one spelling for each operator
}

// lex splits a text into tokens, the last of which is a tokenEnd. Only brackets
// make the parser recurse, so the limit on nesting is enforced here.
func lex(text string) (source, []token, error) {
	if len(text) > maxBytes {
		return nil, nil, fault.Limitf("the expression has %d bytes, and the limit is 64 KiB", len(text))
	}
	s := source(textio.Fold(text))
	tokens := make([]token, 0, min(len(s)+1, 16))
	depth := 0
	for at := 0; at < len(s); {
		if unicode.IsSpace(s[at]) {
			at++
			continue
		}
		t, err := s.scanToken(at)
		if err != nil {
			return nil, nil, err
		}
		depth += t.nesting()
		if depth > maxNesting {
			return nil, nil, limitAt(at, "brackets are nested deeper than the limit of %d", maxNesting)
		}
		tokens = append(tokens, t)
		at = t.end
	}
	return s, append(tokens, token{span: span{len(s), len(s)}}), nil
}

// nesting is 1 for an opening bracket and -1 for a closing one.
func (t token) nesting() int {
	switch t.text {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// scanToken reads the token that begins at start.
func (s source) scanToken(start int) (token, error) {
	switch first := s[start]; {
	case first == '.' && s.at(start+1) == '.' && s.at(start+2) == '.': // else 0...5 would end at 0.5
		return token{}, invalidAt(start, `a range has two dots, as in 0..5`)
	case isDigit(first), first == '.' && isDigit(s.at(start+1)):
		at := span{start, s.numberEnd(start)}
		return token{at, tokenNumber, strings.ToLower(s.text(at))}, nil
	case first == '\'' || first == '"':
		return s.scanSymbol(start)
	case isLetter(first):
		at := span{start, start}
		for isLetter(s.at(at.end)) || isDigit(s.at(at.end)) {
			at.end++
		}
		word := strings.ToLower(s.text(at))
		if word == "and" || word == "or" || word == "not" || word == "if" || word == "for" {
			return token{at, tokenSymbol, word}, nil
		}
		return token{at, tokenName, word}, nil
	}
	// Try two characters before one, so that <= is not read as < and then =.
	for end := min(start+2, len(s)); end > start; end-- {
		at := span{start, end}
		if symbol := symbolFor(s.text(at)); symbol != "" {
			return token{at, tokenSymbol, symbol}, nil
		}
		if advice, found := foreignOperators[s.text(at)]; found {
			return token{}, invalidAt(start, "%s is not an operator; write %s", s.quote(at), advice)
		}
	}
	return token{}, invalidAt(start, "unexpected character %s", s.quote(span{start, start + 1}))
}

// symbolFor returns the parser's one spelling of an operator or a punctuation mark, or ""
// for other text.
func symbolFor(spelling string) string {
	switch spelling {
	case "+", "-", "*", "/", "//", "%", "^", "(", ")", "[", "]", "{", "}", ",", ";", "..", "<", "<=", "=", "!=", ">=", ">":
		return spelling
	}
	return synonyms[spelling]
}

// synonyms holds the other spellings that an operator may have.
var synonyms = map[string]string{"==": "=", "≤": "<=", "≥": ">=", "≠": "!=", "&&": "and", "||": "or", "!": "not"}

// foreignOperators says what to write in place of other languages' operators.
var foreignOperators = map[string]string{
	"**": `"^"`,
	"÷":  `"/"`,
	"×":  `"*"`,
	"·":  `"*"`,
	"=<": `"<="`,
	"=>": `">="`,
	"<>": `"!="`,
	"&":  `"and"`,
	"|":  `"or", or "abs(…)" for an absolute value`,
	":":  `".." for a range`,
	"±":  bothSigns,
}

// bothSigns says what to write in place of ±.
const bothSigns = `one sign, or in a condition "abs(x)=3" for both`

// numberEnd finds the end of digits[.digits][e[sign]digits].
func (s source) numberEnd(at int) int {
	at = s.digitsEnd(at)
	if s.at(at) == '.' && s.at(at+1) != '.' {
		at = s.digitsEnd(at + 1)
	}
	if s.at(at) != 'e' && s.at(at) != 'E' {
		return at
	}
	exponent := at + 1
	if s.at(exponent) == '+' || s.at(exponent) == '-' {
		exponent++
	}
	if !isDigit(s.at(exponent)) {
		return at
	}
	return s.digitsEnd(exponent)
}

func (s source) digitsEnd(at int) int {
	for isDigit(s.at(at)) {
		at++
	}
	return at
}

// at returns the character at an offset, or 0 past the end.
func (s source) at(offset int) rune {
	if offset >= len(s) {
		return 0
	}
	return s[offset]
}

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_' }

// literal reads a number token exactly, as digits times a power of ten: 1.20e3 is 12 ×
// 10^2. If that power's exponent is negative, the result is a quotient: 0.25 is 25/100.
func (p *parser) literal(t token) (*node, error) {
	number := func(value *big.Int) *node { return &node{span: t.span, op: opConst, value: value} }
	if small, err := strconv.ParseInt(t.text, 10, 64); err == nil {
		return number(big.NewInt(small)), nil
	}
	mantissa, exponentText, _ := strings.Cut(t.text, "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimRight(whole+fraction, "0")
	if digits == "" {
		return number(new(big.Int)), nil
	}
	// The error can be ignored. ParseInt gives 0 for a missing exponent, which is right,
	// and the nearest int32 for an enormous one, which is refused below.
	exponent, _ := strconv.ParseInt(exponentText, 10, 32)
	exponent += int64(len(whole) - len(digits))
	scale, err := p.powers.raise(big.NewInt(10), big.NewInt(max(exponent, -exponent)), t.start)
	if err != nil {
		return nil, err
	}
	value, _ := new(big.Int).SetString(digits, 10)
	if exponent < 0 {
		return combine(opRatio, number(value), number(scale)), nil
	}
	return number(value), checkSize(value.Mul(value, scale), t.start)
}

// checkThousands refuses 1,000,000, which would otherwise be read as three numbers. What
// gives it away is a group with a leading zero. So 1,500 passes, since it may well be a
// point.
func checkThousands(tokens []token) error {
	for i := 0; i < len(tokens); i++ {
		if !tokens[i].isDigits() || len(tokens[i].text) > 3 || tokens[i].text[0] == '0' {
			continue
		}
		first, padded := i, false
		for continuesThousands(tokens[i:]) {
			i += 2
			padded = padded || tokens[i].text[0] == '0'
		}
		if padded {
			return thousandsError(tokens[first : i+1])
		}
	}
	return nil
}

// continuesThousands reports whether a comma and three digits follow the first token with no spaces.
func continuesThousands(t []token) bool {
	return len(t) > 2 && t[1].text == "," && t[2].start == t[0].end+1 && len(t[2].text) == 3 && t[2].isDigits()
}

func thousandsError(tokens []token) error {
	var groups, numbers []string
	for i := 0; i < len(tokens); i += 2 {
		number, _ := strconv.Atoi(tokens[i].text)
		groups = append(groups, tokens[i].text)
		numbers = append(numbers, strconv.Itoa(number))
	}
	return invalidAt(tokens[0].start, "%s looks like thousands, but commas separate numbers; "+
		"write %s for one number or %s for %d",
		fault.Quote(strings.Join(groups, ",")), fault.Quote(strings.Join(groups, "")),
		fault.Quote(strings.Join(numbers, ",")), len(numbers))
}

func (t token) isDigits() bool { return t.kind == tokenNumber && !strings.ContainsAny(t.text, ".e") }

// scanSymbol reads a character in quotes, which begins at start.
func (s source) scanSymbol(start int) (token, error) {
	if start+2 >= len(s) || s[start+2] != s[start] {
		return token{}, invalidAt(start, "a symbol is one character in quotes, as in cell='M'")
	}
	return token{span: span{start, start + 3}, kind: tokenQuoted, text: "'"}, nil
}

// Unquoted returns a folded text with each quoted symbol blanked out. A ] or a colon in the result is punctuation.
func Unquoted(text []rune) []rune {
	text = slices.Clone(text)
	for i := 0; i+2 < len(text); i++ {
		if (text[i] == '\'' || text[i] == '"') && text[i+2] == text[i] {
			text[i+1] = ' '
			i += 2
		}
	}
	return text
}
