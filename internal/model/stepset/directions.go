package stepset

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/vec"
)

// A Progression is Count numbers from First on, each Stride above the one before.
type Progression struct{ First, Stride, Count int }

// ShortestRay is the fewest evenly spaced steps for which a running sum is quicker than adding each.
const ShortestRay = 12

// Progressions cuts an ascending list into arithmetic progressions of at least ShortestRay numbers, and single
// numbers.
func Progressions(numbers []int) (all []Progression) {
	for len(numbers) > 0 {
		p := Progression{First: numbers[0], Count: 1}
		for p.Count < len(numbers) && numbers[1] > numbers[0] &&
			numbers[p.Count]-numbers[p.Count-1] == numbers[1]-numbers[0] {
			p.Stride, p.Count = numbers[1]-numbers[0], p.Count+1
		}
		if p.Count < ShortestRay {
			p.Count = 1
		}
		all, numbers = append(all, p), numbers[p.Count:]
	}
	return all
}

// A Direction is the steps that are some multiples of a vector.
type Direction struct {
	Vector    []int
	Multiples []int
	Steps     []int // the place of each multiple in the list of steps
}

// Times returns n times the vector.
func (d *Direction) Times(n int) []int {
	step := slices.Clone(d.Vector)
	for axis := range step {
		step[axis] *= n
	}
	return step
}

// Directions sorts the steps by their direction.
func (s *Set) Directions() (directions []*Direction) {
	var distinct vec.Index
	for i, step := range s.Vectors() {
		vector, multiple := vec.Primitive(step)
		number, isNew := distinct.Add(vector)
		if isNew {
			directions = append(directions, &Direction{Vector: vector})
		}
		d := directions[number]
		d.Multiples, d.Steps = append(d.Multiples, multiple), append(d.Steps, i)
	}
	return directions
}
