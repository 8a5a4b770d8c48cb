package oracle

import (
	"cmp"
	"fmt"
	"slices"
)

// walked is a whole path: its points, and the vector and the name of each step.
type walked struct {
	points, steps [][]int
	names         []byte
}

// A matcher takes a set of places in a path, as bits, and returns those at which a
// stretch that begins at one of them and matches can end. It is made along with its
// pattern's text, so it shares nothing with the parser or the automaton.
type matcher func(w *walked, places uint64) uint64

func (match matcher) finds(w *walked) bool { return match(w, 1<<len(w.points)-1) != 0 }

// atPlaces returns the matcher that moves on by 0 or 1 steps to a place that passes a test.
func atPlaces(steps int, test func(w *walked, place int) bool) matcher {
	return func(w *walked, places uint64) (after uint64) {
		for place := steps; place < len(w.points); place++ {
			if places>>(place-steps)&1 != 0 && test(w, place) {
				after |= 1 << place
			}
		}
		return after
	}
}

// condition returns a random condition on a point, near the one given.
func (m *maker) condition(near []int) (string, func(p []int) bool) {
	a, b := m.IntN(len(near)), m.IntN(len(near))
	x, y, c := fmt.Sprint("x", a+1), fmt.Sprint("x", b+1), near[a]+m.between(-1, 1)
	switch m.IntN(6) {
	case 0:
		return fmt.Sprintf("%s<%d", x, c), func(p []int) bool { return p[a] < c }
	case 1:
		return fmt.Sprintf("(%s+%d)%%2=0", x, c), func(p []int) bool { return (p[a]+c)%2 == 0 }
	case 2:
		return fmt.Sprintf("%s//2>=%s or %s=%d", x, y, x, c), func(p []int) bool { return p[a]>>1 >= p[b] || p[a] == c }
	case 3:
		return fmt.Sprintf("%s!=%d", x, c), func(p []int) bool { return p[a] != c }
	}
	return fmt.Sprintf("%s=%d", x, c), func(p []int) bool { return p[a] == c }
}

// pattern returns a random pattern over some names.
func (m *maker) pattern(names string, depth int) (string, matcher) {
	if depth == 0 || m.IntN(5) == 0 {
		return m.atom(names)
	}
	text, first := m.pattern(names, depth-1)
	if m.IntN(cmp.Or(m.repeatOdds, 4)) == 0 {
		return m.repeat("("+text+")", first)
	}
	other, second := m.pattern(names, depth-1)
	if m.IntN(4) == 0 {
		return "(" + text + "|" + other + ")", func(w *walked, places uint64) uint64 { return first(w, places) | second(w, places) }
	}
	return text + other, func(w *walked, places uint64) uint64 { return second(w, first(w, places)) }
}

func (m *maker) repeat(text string, once matcher) (string, matcher) {
	const endless = 64
	least, most := m.between(-1, 3), m.between(0, 4)
	switch m.IntN(9) {
	case 6, 7, 8: // the kind whose copies are told apart the most
		least = m.between(2, 3)
		text, most = fmt.Sprintf("%s{%d}", text, least), least
	case 0:
		text, least, most = text+"*", 0, endless
	case 1:
		text, least, most = text+"+", 1, endless
	case 2:
		text, most = fmt.Sprintf("%s{%d,}", text, least), endless
	case 3:
		text, least = fmt.Sprintf("%s{%d}", text, most), most
	default:
		text = fmt.Sprintf("%s{%d,%d}", text, least, most)
	}
	return text, func(w *walked, places uint64) (after uint64) {
		for times := 0; times <= min(most, 4+len(w.points)); times, places = times+1, once(w, places) {
			if times >= least {
				after |= places
			}
		}
		return after
	}
}

func (m *maker) atom(names string) (string, matcher) {
	axis, c := m.IntN(len(m.path[0])), m.between(0, 3)
	switch kind := m.IntN(16); {
	case kind == 0:
		return "^", atPlaces(0, func(_ *walked, place int) bool { return place == 0 })
	case kind == 1:
		return "$", atPlaces(0, func(w *walked, place int) bool { return place == len(w.steps) })
	case kind == 2:
		return fmt.Sprintf("[t=%d or t>4]", c), atPlaces(0, func(_ *walked, t int) bool { return t == c || t > 4 })
	case kind == 3:
		return fmt.Sprintf("[dx%d>x1%%2]", axis+1), atPlaces(1, func(w *walked, place int) bool { return w.steps[place-1][axis] > w.points[place][0]&1 })
	case kind <= 7:
		text, holds := m.condition(m.path[m.IntN(len(m.path))])
		return "[" + text + "]", atPlaces(0, func(w *walked, place int) bool { return holds(w.points[place]) })
	case kind == 8:
		return ".", atPlaces(1, func(*walked, int) bool { return true })
	case names == "":
		return fmt.Sprintf("[dx%d=%d]", axis+1, c%2), atPlaces(1, func(w *walked, place int) bool { return w.steps[place-1][axis] == c%2 })
	}
	name, other := names[m.IntN(len(names))], names[m.IntN(len(names))]
	switch m.IntN(6) {
	case 0:
		return fmt.Sprintf("[^%c]", name), atPlaces(1, func(w *walked, place int) bool { return w.names[place-1] != name })
	case 1:
		return "[" + string(slices.Compact([]byte{name, other})) + "]",
			atPlaces(1, func(w *walked, place int) bool { return w.names[place-1] == name || w.names[place-1] == other })
	}
	return string(name), atPlaces(1, func(w *walked, place int) bool { return w.names[place-1] == name })
}
