package polytope

import "slices"

// MaxCoordinate bounds the size of a box's corners, so that the sum or difference of two
// fits an int.
const MaxCoordinate = 1 << 61

// Box is the points from Lo to Hi, both included.
type Box struct{ Lo, Hi []int }

// Clone returns a copy that shares nothing with b.
func (b Box) Clone() Box { return Box{slices.Clone(b.Lo), slices.Clone(b.Hi)} }

// Contains reports whether the box holds u, which may lack its last coordinates.
func (b Box) Contains(u []int) bool {
	for axis, x := range u {
		if x < b.Lo[axis] || x > b.Hi[axis] {
			return false
		}
	}
	return true
}

// Equal reports whether two boxes have the same corners.
func (b Box) Equal(other Box) bool {
	return slices.Equal(b.Lo, other.Lo) && slices.Equal(b.Hi, other.Hi)
}

// IsEmpty reports whether Lo exceeds Hi on some axis.
func (b Box) IsEmpty() bool {
	for axis, lo := range b.Lo {
		if lo > b.Hi[axis] {
			return true
		}
	}
	return false
}

// Include grows the box, in place, to hold a point.
func (b Box) Include(point []int) {
	for axis, x := range point {
		b.Lo[axis], b.Hi[axis] = min(b.Lo[axis], x), max(b.Hi[axis], x)
	}
}

// Intersect returns the points in both boxes, and whether there are any.
func (b Box) Intersect(other Box) (Box, bool) {
	both := b.Clone()
	for axis := range both.Lo {
		both.Lo[axis], both.Hi[axis] = max(b.Lo[axis], other.Lo[axis]), min(b.Hi[axis], other.Hi[axis])
		if both.Lo[axis] > both.Hi[axis] {
			return both, false
		}
	}
	return both, true
}

// Meets reports whether two boxes share a point. Unlike Intersect, it allocates nothing.
func (b Box) Meets(other Box) bool {
	for axis := range b.Lo {
		if max(b.Lo[axis], other.Lo[axis]) > min(b.Hi[axis], other.Hi[axis]) {
			return false
		}
	}
	return true
}

// Fences returns a fence for each of the box's faces.
func (b Box) Fences() (fences []Fence) {
	for axis, lo := range b.Lo {
		fences = append(fences, AtLeast(axis, lo), AtMost(axis, b.Hi[axis]))
	}
	return fences
}

// Volume returns the number of points, rounded, since it may be far beyond an int.
func (b Box) Volume() float64 {
	volume := 1.0
	for axis := range b.Lo {
		volume *= float64(b.Hi[axis] - b.Lo[axis] + 1)
	}
	return volume
}

// Next moves u to the next point of the box, the last axis fastest. From the
// last point it wraps round to the first and returns false.
func (b Box) Next(u []int) bool {
	for axis := len(u) - 1; axis >= 0; axis-- {
		if u[axis] < b.Hi[axis] {
			u[axis]++
			return true
		}
		u[axis] = b.Lo[axis]
	}
	return false
}

// Cube returns the box of the points whose coordinates are all from −radius to radius.
func Cube(axes, radius int) Box {
	return Box{slices.Repeat([]int{-radius}, axes), slices.Repeat([]int{radius}, axes)}
}
