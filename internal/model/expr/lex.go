package expr

import (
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
}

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
