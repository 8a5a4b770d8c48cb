package symmetry

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file proves that some axes are interchangeable: that exchanging them leaves the graph as it is.
//
// It takes the graph apart into facts, such as "this is a step with these arcs" or "this box is blocked".
// Two axes are interchangeable if exchanging them turns each fact into a fact. If x and y are, and y and z,
// then so are x and z. So the axes fall into groups, within which they may be put in any order.
// Facts are compared as text, so it may miss a symmetry, but never sees one that isn't there.

// A fact writes its text, with the axes renamed.
type fact func(rename func(axis int) int) string

// facts holds all the facts of a graph.
type facts struct {
	known  map[string]bool
	about  [][]fact        // for each axis and then for t, those that mention it
	points []*shape.Points // each a set that must stay as it is; they may be too many for text
	work   int             // bytes of text written, and coordinates read
}

// mostFactWork is about half a second's. Axes that are left by then are taken not to be interchangeable.
const mostFactWork = 1 << 26

func (f *facts) add(axes []int, write fact) {
	f.known[write(func(axis int) int { return axis })] = true
	for _, axis := range axes {
		f.about[axis] = append(f.about[axis], write)
	}
}

// An entry is what a fact says of one axis.
type entry struct {
	axis int
	text string
}

// addEntries adds a fact of some kind that says something of some axes.
func (f *facts) addEntries(kind string, entries []entry) {
	axes := make([]int, len(entries))
	for i, e := range entries {
		axes[i] = e.axis
	}
	f.add(axes, func(rename func(int) int) string {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(rename(a.axis), rename(b.axis)) })
		var text strings.Builder
		text.WriteString(kind)
		for _, e := range entries {
			text.WriteString(" " + strconv.Itoa(rename(e.axis)) + "=" + e.text)
		}
		return text.String()
	})
}

func (f *facts) addCondition(kind string, c *expr.Condition) {
	f.add(c.Reads(), func(rename func(int) int) string { return kind + " " + c.Form(rename) })
}

// addRegion adds the facts of a region, which may be nil. It returns false if they don't tell all that is blocked.
func (f *facts) addRegion(kind string, r *region.Region) bool {
	if r == nil {
		return true
	}
	for _, fence := range r.Fences {
		var entries []entry
		for _, term := range fence.Terms {
			entries = append(entries, entry{term.Axis, term.Coef.String()})
		}
		f.addEntries(kind+" fence "+fence.Max.String(), entries)
	}
	for _, box := range r.Boxes {
		var entries []entry
		for axis, lo := range box.Lo {
			if hi := box.Hi[axis]; lo > r.Box.Lo[axis] || hi < r.Box.Hi[axis] {
				entries = append(entries, entry{axis, strconv.Itoa(lo) + ".." + strconv.Itoa(hi)})
			}
		}
		f.addEntries(kind+" box", entries)
	}
	for _, condition := range r.Conditions {
		f.addCondition(kind, condition)
	}
	tabulated, explained := r.Tabulated()
	for i, condition := range tabulated { // a table may tell these apart, so each must stay as it is
		f.addCondition(kind+" input "+strconv.Itoa(i), condition)
	}
	if len(r.Points) > 0 {
		f.points = append(f.points, &shape.Points{Axes: len(r.Box.Lo), Coords: r.Points})
	}
	return explained
}

// hold reports whether the facts are the same with two axes exchanged.
func (f *facts) hold(a, b int) bool {
	exchange := func(axis int) int {
		if axis == a || axis == b {
			return a + b - axis
		}
		return axis
	}
	for _, about := range [][]fact{f.about[a], f.about[b]} {
		for _, write := range about {
			const factWork = 32
			text := write(exchange)
			f.work += factWork + len(text)
			if !f.known[text] {
				return false
			}
		}
	}
	other := make([]int, len(f.about))
	for _, set := range f.points {
		for point := range slices.Chunk(set.Coords, set.Axes) {
			f.work += copy(other, point)
			other[a], other[b] = point[b], point[a]
			if point[a] != point[b] && !set.Contains(other[:set.Axes]) {
				return false
			}
		}
	}
	return true
}

// groupBy cuts each group into smaller groups, whose axes are interchangeable by a given test.
func groupBy(groups [][]int, interchangeable func(a, b int) bool) (finer [][]int) {
	for _, group := range groups {
		first := len(finer)
		for _, axis := range group {
			i := len(finer) - 1 // such axes tend to be neighbours
			for i >= first && !interchangeable(finer[i][0], axis) {
				i--
			}
			if i < first {
				i, finer = len(finer), append(finer, nil)
			}
			finer[i] = append(finer[i], axis)
		}
	}
	return finer
}

// groupsByCorners groups the axes by what is quick to compare, such as the starts and the ends.
func groupsByCorners(g *graph.Graph, ends []stepset.End) [][]int {
	points := [][]int{g.Starts().Lo, g.Starts().Hi, g.Region.Box.Lo, g.Region.Box.Hi, g.To}
	if g.Steps.Unlisted != nil {
		points = append(points, g.Steps.Unlisted.Lo, g.Steps.Unlisted.Hi)
	}
	for _, end := range ends {
		points = append(points, end.To)
	}
	const manyCoordinates = 1 << 14 // which take long to sort, and seldom have the same sums by chance
	if len(g.Region.Points) > manyCoordinates {
		sums := make([]int, g.Axes())
		for point := range slices.Chunk(g.Region.Points, len(sums)) {
			for axis, x := range point {
				sums[axis] += x
			}
		}
		points = append(points, sums)
	}
	return groupBy([][]int{vec.UpTo(g.Axes())}, func(a, b int) bool {
		return !slices.ContainsFunc(points, func(point []int) bool { return point != nil && point[a] != point[b] })
	})
}

// stepClasses numbers the steps so that two have one number only if they have the same arcs in every mode.
// A vector that is there twice gets two numbers, so that neither copy is taken for the other.
func stepClasses(g *graph.Graph) (classes []int) {
	arcs, weights := make([][]byte, g.Steps.Len()), weightClasses(g)
	for from, mode := range g.Modes {
		for _, arc := range mode.Arcs {
			arcs[arc.Step] = vec.AppendKey(arcs[arc.Step], []int{from, int(arc.To), weights[arc.Effect]})
		}
	}
	numbers, copies := map[string]int{}, map[string]int{}
	for step, vector := range g.Steps.Vectors() {
		whole := string(vec.AppendKey(nil, vector)) + string(arcs[step])
		key := strconv.Itoa(copies[whole]) + " " + string(arcs[step])
		if _, known := numbers[key]; !known {
			numbers[key] = len(numbers)
		}
		copies[whole]++
		classes = append(classes, numbers[key])
	}
	return classes
}

// weightClasses gives each effect the number of the first one whose weight has the same text.
func weightClasses(g *graph.Graph) (classes []int) {
	first := map[string]int{}
	for i, e := range g.Effects {
		form := e.Weight.Form(func(axis int) int { return axis })
		if _, known := first[form]; !known {
			first[form] = i
		}
		classes = append(classes, first[form])
	}
	return append(classes, 0) // for a graph with no effects
}

// groupsByRules cuts those groups by the steps and their classes, the obstacles, the ends, the zones and the weights.
// It returns nil if it can't see into one of those.
func groupsByRules(g *graph.Graph, classes []int, groups [][]int) [][]int {
	f := &facts{known: map[string]bool{}, about: make([][]fact, g.Axes()+1)}
	explained := f.addRegion("blocked", &g.Region) && (g.Spread == nil || f.addRegion("end", &g.Spread.Ends))
	for i, zone := range g.Zones {
		name := strconv.Itoa(i)
		explained = explained && f.addRegion("guard "+name, zone.Guard) && f.addRegion("closed "+name, zone.Closed)
	}
	for i, class := range weightClasses(g)[:len(g.Effects)] {
		if weight, kind := g.Effects[i].Weight, "weight "+strconv.Itoa(i); class == i {
			f.add(weight.Reads(), func(rename func(int) int) string { return kind + " " + weight.Form(rename) })
		}
	}
	listed := g.Steps.Listed()
	// The stand-ins of Unlisted steps can stand for all of those only if the arcs don't tell them apart.
	if !explained || len(slices.Compact(slices.Clone(classes[len(listed):]))) > 1 {
		return nil
	}
	box := polytope.Box{Lo: make([]int, g.Axes()), Hi: make([]int, g.Axes())} // the least that holds 0 and the steps
	for _, step := range listed {
		box.Include(step)
	}
	if g.Steps.Unlisted == nil && vec.IsZero(classes) && g.Steps.AreBox(box) { // then the box says it all
		listed = nil
		groups = groupBy(groups, func(a, b int) bool { return box.Lo[a] == box.Lo[b] && box.Hi[a] == box.Hi[b] })
	}
	for i, step := range listed {
		var entries []entry
		for axis, x := range step {
			if x != 0 {
				entries = append(entries, entry{axis, strconv.Itoa(x)})
			}
		}
		f.addEntries("step "+strconv.Itoa(classes[i]), entries)
	}
	return groupBy(groups, func(a, b int) bool { return f.work < mostFactWork && f.hold(a, b) })
}
