package region

import (
	"encoding/binary"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
)

// This file applies a region's tests to a row of a view.

// A test is an obstacle that can only be asked about points.
type test struct {
	blocks      func(p []int) bool
	blocksAlong func(*expr.Row) uint64 // bit i is set if the test blocks point i of the row
}

type tests []test

// block reports whether any of the tests blocks a point.
func (all tests) block(p []int) bool {
	return slices.ContainsFunc(all, func(t test) bool { return t.blocks(p) })
}

// ShortestRow is the fewest points for which tests go a row at a time. Tests force it to extremes.
var ShortestRow = 8

// findRemembered prepares the view to remember the outcomes of its tests, if it will meet the same points again.
func (v *View) findRemembered(r *Region) {
	if len(r.tests) == 0 {
		return
	}
	isRead := make([]bool, len(v.direction))
	for axis := range isRead {
		isRead[axis] = r.testsMayRead(axis)
	}
	if !v.frame.Revisits(func(axis int) bool { return isRead[axis] }) {
		return
	}
	v.remembered, v.anchor = slices.Clone(v.direction), r.Box.Lo
	for axis, read := range isRead {
		if !read {
			v.remembered[axis], v.unread = 0, append(v.unread, axis)
		}
	}
}

// addTested sets bit i of a mask if a test blocks point i of the n points of a row from p on. It overwrites p.
func (v *View) addTested(s *Scratch, mask []uint64, p []int, n int) {
	const shortestRemembered = 3 // times the ShortestRow
	switch {
	case n < ShortestRow:
		for i := range n {
			if v.tests.block(p) {
				mask[i>>6] |= 1 << (i & 63)
			}
			for _, t := range v.along {
				p[t.axis] += t.value
			}
		}
	case v.remembered == nil || n < shortestRemembered*ShortestRow:
		v.eachWord(s, p, v.direction, n, func(i int, word uint64) { mask[i] |= word })
	default:
		for _, axis := range v.unread { // so that rows which differ only there are one
			p[axis] = v.anchor[axis]
		}
		pack(mask, s.memo.Row(v, p, v.remembered, n, func(p []int, outcomes []uint8) {
			v.eachWord(s, p, v.remembered, len(outcomes), func(i int, word uint64) {
				for bit := range min(len(outcomes)-64*i, 64) {
					outcomes[64*i+bit] = uint8(word >> bit & 1)
				}
			})
		}))
	}
}

// eachWord visits each word of the tests' mask for n points from p on. It overwrites p.
func (v *View) eachWord(s *Scratch, p, direction []int, n int, visit func(i int, word uint64)) {
	row := &s.row
	row.First, row.Along = p, direction
	for i := 0; i*expr.RowLength < n; i++ {
		row.N = min(n-i*expr.RowLength, expr.RowLength)
		var word uint64
		for _, test := range v.tests {
			word |= test.blocksAlong(row)
		}
		visit(i, word)
		row.Advance()
	}
}

// pack sets bit i of a mask if byte i is 1. Every byte must be 0 or 1.
func pack(mask []uint64, bytes []uint8) {
	const gather = 0x0102040810204080 // a product with this has the low bit of each of eight bytes in its top byte
	i := 0
	for ; i+8 <= len(bytes); i += 8 {
		mask[i>>6] |= binary.LittleEndian.Uint64(bytes[i:]) * gather >> 56 << (i & 63)
	}
	for ; i < len(bytes); i++ {
		mask[i>>6] |= uint64(bytes[i]) << (i & 63)
	}
}
