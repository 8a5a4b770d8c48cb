package model

import "slices"

// Listable returns why the problem is not an open box with a list of blocked
// points, or "" if it is one.
func (p *Problem) Listable() string {
	switch {
	case !p.Independent && !p.Unreachable || p.Steps.timed && !p.Boxed():
		return "it needs a target, and steps that are linearly independent"
	case len(p.Region.Fences) > 0 || !p.Region.Listable():
		return "it needs what is blocked as a list of points, not as a rule"
	}
	return ""
}

func (p *Problem) corner() []int {
	if p.Boxed() {
		return p.From
	}
	return nil
}

// ListLength estimates how many points List returns.
func (p *Problem) ListLength() float64 { return p.Region.ListLength(p.corner()) }

// MovingSides returns the Sides that aren't 0.
func (p *Problem) MovingSides() []int {
	return slices.DeleteFunc(slices.Clone(p.Sides), func(side int) bool { return side == 0 })
}

// List returns the blocked points of a Listable problem that isn't Hopeless, flat,
// each as the numbers of steps along MovingSides that lead to it.
func (p *Problem) List() []int {
	points := p.Region.List(p.corner())
	list, counts := make([]int, 0, len(points)), make([]int, 0, len(p.Sides))
	for point := range slices.Chunk(points, len(p.From)) {
		counts, onPath := p.stepCounts(counts, point)
		onPath = onPath && counts != nil
		for i, count := range counts {
			onPath = onPath && count <= p.Sides[i]
		}
		for i, count := range counts {
			if onPath && p.Sides[i] > 0 {
				list = append(list, count)
			}
		}
	}
	return list
}
