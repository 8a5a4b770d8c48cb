package region

import (
	"slices"
	"unsafe"
)

// A Memo remembers the values of some functions of the point, along the rows that it is asked about. A walk whose
// steps can return comes to the same rows on level after level, and each time the rows are a little longer. A key of
// the type K names a function, and each function is always read in the same direction. The zero Memo is ready.
type Memo[K comparable, T uint8 | int64] struct {
	lines  map[lineOf[K]]*line[T]
	held   int // bytes
	missed int // bytes of rows that found no room
	row    []T
	point  []int
}

type lineOf[K comparable] struct {
	function K
	hash     uint64
}

// A line holds a function's values along part of a line of points, from the place lo on.
type line[T any] struct {
	point   []int // at the place lo
	lo      int
	values  []T // within storage, which has room at both ends
	storage []T
}

// MemoBytes is the most that a memo holds. Tests force it to extremes.
var MemoBytes = 6 << 20

// Row returns a function's values at the n points p, p+direction, p+2·direction, and so on. The direction must not be
// zero. The values are valid until the next call.
//
// Row calls evaluate for the values that it doesn't know, which may include those in a gap between this row and an
// earlier one. Evaluate may overwrite its point.
func (m *Memo[K, T]) Row(function K, p, direction []int, n int, evaluate func(p []int, values []T)) []T {
	const lineBytes, patience = 200, 64
	at := locate(p, direction, pivotOf(direction))
	key, size := lineOf[K]{function, at.line}, int(unsafe.Sizeof(T(0)))
	fill := func(values []T, place int) {
		m.point = append(m.point[:0], p...)
		for axis, x := range direction {
			m.point[axis] += (place - at.place) * x
		}
		evaluate(m.point, values)
	}
	l := m.lines[key]
	if l == nil || !l.isNear(p, direction, at.place, n) {
		l = &line[T]{lo: at.place}
	}
	before, after := max(l.lo-at.place, 0), max(at.place+n-l.lo-len(l.values), 0)
	if start := cap(l.storage) - cap(l.values); before > start || after > cap(l.values)-len(l.values) {
		length := before + len(l.values) + after
		if m.held+lineBytes+size*(length*3/2-len(l.storage)) > MemoBytes {
			// If most rows find no room, the walk has probably moved on from those that did.
			if m.missed += size * n; m.missed > patience*MemoBytes {
				m.lines, m.held, m.missed = nil, 0, 0
			}
			m.row = slices.Grow(m.row[:0], n)[:n]
			fill(m.row, at.place)
			return m.row
		}
		if m.held += size * (length*3/2 - len(l.storage)); l.point == nil {
			m.add(key, l, p)
			m.held += lineBytes
		}
		l.storage = make([]T, length*3/2)
		l.values = append(l.storage[length/4+before:][:0], l.values...)
	}
	if before > 0 {
		l.values = l.storage[cap(l.storage)-cap(l.values)-before:][:before+len(l.values)]
		l.lo, l.point = at.place, append(l.point[:0], p...)
		fill(l.values[:before], l.lo)
	}
	if known := len(l.values); after > 0 {
		l.values = l.values[:known+after]
		fill(l.values[known:], l.lo+known)
	}
	return l.values[at.place-l.lo:][:n]
}

func (m *Memo[K, T]) add(key lineOf[K], l *line[T], p []int) {
	if m.lines == nil {
		m.lines = map[lineOf[K]]*line[T]{}
	}
	m.lines[key], l.point = l, slices.Clone(p)
}

// isNear reports whether a row of n points is on the line, and not far from the values that are known. The row begins
// at p, which is at the given place. Equal hashes don't prove that two lines are the same, so isNear compares their
// points.
func (l *line[T]) isNear(p, direction []int, place, n int) bool {
	for axis, x := range direction {
		if l.point[axis]+(place-l.lo)*x != p[axis] {
			return false
		}
	}
	return l.lo-2*n <= place && place <= l.lo+len(l.values)+n
}
