package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A draft is a random problem as it is being drawn. No choice depends on the size, so the
// same seed gives the same kind of problem at every size.
type draft struct {
	*rand.Rand
	size  float64 // about the length of a side
	flags []string

	axes      int
	square    bool  // the sides are equal, as most formulas need
	sides     []int // of the box that the obstacles are placed in
	hasLength bool

	file     input // writes the file that a flag names, unless it is nil
	fileName string
	tooLarge bool // for its file to be written
}

// drawProblem returns the flags of count for the problem with a number, at a size. It
// writes the file that they name, if there is one. They are empty if that would be too large.
func (b *bench) drawProblem(number int, size float64) (string, error) {
	d := draft{Rand: rand.New(rand.NewPCG(b.seed, uint64(number))), size: size, fileName: fmt.Sprintf("input-%d", number)}
	d.axes, d.square = oneOf(&d, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 8, 12, 20, 100), d.chance(0.5)
	d.square = d.square && d.axes <= 6 // with more, the next larger cube is far costlier
	d.sides = d.amounts(d.axes)
	oneOf(&d, d.unitSteps, d.unitSteps, d.unitSteps, d.namedSteps, d.namedSteps, d.longStep, d.customSteps)()
	obstacles := []func(){d.fence, d.band, d.costlyTest, d.box, d.listedPoints, d.randomPoints, d.boardOrBounds}
	for _, i := range d.Perm(len(obstacles))[:oneOf(&d, 0, 1, 1, 1, 1, 2, 2, 3)] {
		obstacles[i]()
	}
	d.rules()
	if d.chance(0.4) {
		d.add("--mod %s", oneOf(&d, "1e9+7", "998244353", "1e18+9", "1e6"))
	}
	if d.tooLarge {
		return "", nil
	}
	var err error
	if d.file != nil {
		err = b.write(d.fileName, d.file, d.sides...)
	}
	return strings.Join(d.flags, " "), err
}

func oneOf[T any](d *draft, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d *draft) chance(p float64) bool { return d.Float64() < p }

// between returns a number whose logarithm is uniform.
func between(random *rand.Rand, least, most float64) float64 {
	return least * math.Pow(most/least, random.Float64())
}

func (d *draft) add(format string, args ...any) {
	d.flags = append(d.flags, fmt.Sprintf(format, args...))
}

// amounts returns n numbers that grow with the size.
func (d *draft) amounts(n int) []int {
	amounts := make([]int, n)
	for i := range amounts {
		amounts[i] = int(d.size)
		if !d.square {
			amounts[i] = int(d.size * between(d.Rand, 0.5, 2))
		}
	}
	return amounts
}

// eachSide writes a vector or a box, with a text for each side.
func (d *draft) eachSide(text func(side int) string) string {
	texts := make([]string, d.axes)
	for axis, side := range d.sides {
		texts[axis] = text(side)
	}
	if d.axes > 2 && len(slices.Compact(slices.Clone(texts))) == 1 {
		return fmt.Sprintf("{%s}^%d", texts[0], d.axes)
	}
	return strings.Join(texts, ",")
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func (d *draft) toCorner() { d.add("--to %s", d.eachSide(strconv.Itoa)) }

// walk gives the paths a length, and either the far corner or a free end.
func (d *draft) walk(length int) {
	if d.chance(0.5) {
		d.toCorner()
	} else {
		d.add("--from {0}^%d", d.axes)
	}
	d.add("--length %d", length)
	d.hasLength = true
}

func (d *draft) unitSteps() {
	switch d.IntN(8) {
	case 0:
		d.walk(sum(d.sides))
	case 1:
		d.add("--from {0}^%d --stop sum(*)>=%d", d.axes, sum(d.sides))
	default:
		d.toCorner()
	}
}

func (d *draft) namedSteps() {
	names := []string{"simple"}
	if d.axes >= 2 && d.axes <= 6 {
		names = append(names, "delannoy", "king")
	}
	if d.axes == 2 {
		names = append(names, "knight")
	}
	name := oneOf(d, names...)
	d.add("--steps %s", name)
	switch {
	case name == "delannoy":
		d.toCorner()
	case d.chance(0.15):
		d.toCorner()
		d.add("--length shortest --where min(*)>=0")
		d.hasLength = true
	case d.chance(0.2): // a long walk in a small room
		d.sides = slices.Repeat([]int{2 * (1 + d.IntN(8))}, d.axes)
		d.walk(2 * int(d.size))
		d.add("--where min(*)>=0&&max(*)<=%d", d.sides[0])
	case d.axes > 6: // only a few steps are affordable
		d.sides = make([]int, d.axes)
		d.walk(int(d.size))
	default:
		d.walk(3 * sum(d.sides)) // an odd multiple, so that the corner can be reached
	}
}

func (d *draft) longStep() {
	long := int(between(d.Rand, 5, 10_000))
	d.add("--steps +unit;%d%s", long, strings.Repeat(",1", d.axes-1))
	d.sides[0] += long
	d.square = false
	d.toCorner()
}

// customSteps draws a few short vectors, and a target that they reach.
func (d *draft) customSteps() {
	least := oneOf(d, 0, -1) // coordinate of a step
	counts := d.amounts(2 + d.IntN(5))
	var steps []string
	d.sides, d.square = make([]int, d.axes), false
	for _, count := range counts {
		texts := make([]string, d.axes)
		for axis := range texts {
			x := least + d.IntN(4)
			texts[axis] = strconv.Itoa(x)
			d.sides[axis] += count * x
		}
		steps = append(steps, strings.Join(texts, ","))
	}
	slices.Sort(steps)
	d.add("--steps %s", strings.Join(slices.Compact(steps), ";"))
	if least < 0 || slices.Contains(steps, "0"+strings.Repeat(",0", d.axes-1)) {
		d.walk(sum(counts))
	} else {
		d.toCorner()
	}
	for axis, side := range d.sides {
		d.sides[axis] = max(side, 0)
	}
}

// second is the name of the second axis, or of the first if there is no other.
func (d *draft) second() string { return "x" + strconv.Itoa(min(2, d.axes)) }

// offDiagonal returns an expression that is 0 on the line to the corner, as seen in the
// first two axes, and the most by which a unit step changes it.
func (d *draft) offDiagonal() (string, int) {
	switch {
	case d.axes == 1:
		return "x1", 1
	case d.square:
		return "x1-x2", 1
	}
	return fmt.Sprintf("%d*x1-%d*x2", d.sides[1], d.sides[0]), max(d.sides[0], d.sides[1])
}

func (d *draft) fence() {
	off, _ := d.offDiagonal()
	fences := []string{off + ">=0"}
	if d.hasLength {
		fences = append(fences, "min(*)>=0")
	}
	if d.square {
		fences = append(fences, "sorted(*)")
	}
	d.add("--where %s", oneOf(d, fences...))
}

func (d *draft) band() {
	width := int(between(d.Rand, 2, 200))
	if off, step := d.offDiagonal(); d.square && d.chance(0.5) {
		d.add("--where max(*)-min(*)<=%d", width)
	} else {
		d.add("--where abs(%s)<=%d", off, width*step)
	}
}

// costlyTest adds a condition that must be tested point by point.
func (d *draft) costlyTest() {
	y, side := d.second(), d.sides[0]
	d.add("--where %s", oneOf(d,
		fmt.Sprintf("(x1^%d+%s^7)%%1009!=5", 2+d.IntN(40), y),
		fmt.Sprintf("gcd(x1+1,%s+2)!=7", y),
		fmt.Sprintf("(x1-%d)^2+(%s-%[1]d)^2>=%[3]d^2", side/2, y, side/8),
		fmt.Sprintf("(x1-%s)^2<=%d^2", y, 5+d.IntN(50)),
		fmt.Sprintf("x1%%7!=3||%s%%5!=2", y)))
}

func (d *draft) box() {
	from, to := between(d.Rand, 0.1, 0.5), between(d.Rand, 0.5, 0.9)
	d.add("--block %s", d.eachSide(func(side int) string {
		lo := int(math.Ceil(from * float64(side)))
		return fmt.Sprintf("%d..%d", lo, max(lo, int(to*float64(side))))
	}))
}

func (d *draft) listedPoints() {
	count, volume := between(d.Rand, 3, 30_000), 1.0
	if d.file != nil {
		return
	}
	for _, side := range d.sides {
		volume *= float64(side + 1)
	}
	if sum(d.sides) < 16 { // there is no room away from the ends
		count = 0
	}
	d.file = points(int(min(count, volume/20)))
	d.add("--block-file %s", d.fileName)
}

func (d *draft) randomPoints() {
	d.add("--block-random %.4f,%d", between(d.Rand, 0.0001, 0.1), d.IntN(100))
}

// boardOrBounds keeps the paths in the box: by a map with walls, if there are two axes.
func (d *draft) boardOrBounds() {
	if d.axes != 2 || d.file != nil {
		d.add("--within %s", d.eachSide(func(side int) string { return fmt.Sprintf("0..%d", side) }))
		return
	}
	const mostCells = 50e6
	d.file, d.tooLarge = boardTo, float64(d.sides[0]+1)*float64(d.sides[1]+1) > mostCells
	d.add("--map %s", d.fileName)
}

// rules adds via points, patterns, weights and statistics. Steps are told by their direction,
// since most have no names.
func (d *draft) rules() {
	if !d.hasLength && d.chance(0.15) {
		d.add("--via %s", d.eachSide(func(side int) string { return strconv.Itoa(side / 2) }))
	}
	y := d.second()
	if d.chance(0.2) {
		d.add("%s", oneOf(d,
			fmt.Sprintf("--forbid [dx1>0]{%d}", 3+d.IntN(20)),
			fmt.Sprintf("--forbid [dx1>0][x1%%3=0][d%s>0]", y),
			fmt.Sprintf("--require [dx1>0].{%d}[d%s>0]", 1+d.IntN(6), y),
			fmt.Sprintf("--require [x1-%s>=%d]", y, d.sides[0]/8)))
	}
	if d.chance(0.15) {
		d.add("--weight %s", oneOf(d, "[dx1>0]:2", "[dx1>0]:1/3", ".:abs(x1)+1", "[x1%2=0]:3"))
	}
	if d.chance(0.15) {
		d.add("--stat %s %s", oneOf(d, "[dx1>0]:"+y, "[dx1>0][dx1<=0]", ".[x1%2=0]"),
			oneOf(d, "--measure sum", "--measure mean", fmt.Sprintf("--stat-is %d..", d.sides[0]/3)))
	}
}
