// Package oracle is for tests only: random problems, and answers to them by means
// that are too simple to be wrong. Listing by brute force checks the plain DP,
// and that checks everything else.
package oracle

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math/big"
	"os"
	"slices"
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/obstacles"
)

// Main runs a package's tests with a fixed seed, unless -rapid.seed gives another.
func Main(m *testing.M) {
	must(cmp.Or(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")))
	os.Exit(m.Run())
}

// Set gives a variable a value until the test ends.
func Set[T any](t interface{ Cleanup(func()) }, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
}

// SkipIfShort leaves a slow test out of a short run.
func SkipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
}

// Few returns a number of random problems to try, or a tenth of it in a short run.
func Few(problems int) int {
	if testing.Short() {
		return problems / 10
	}
	return problems
}

// Case is a problem, with what the oracle needs to know that paths end.
type Case struct {
	problem.Spec
	Grade     []int  // without a length, its product with every step is positive
	Obstacles string // in words, for a failure's report
}

// GoString describes the case in a failure's report.
func (c Case) GoString() string {
	length := stepset.AnyLength
	if c.Length != nil {
		length = *c.Length
	}
	return fmt.Sprintf("from %v dims %v length %d steps %v via %v blocked:%s", c.From, c.Dims, length, c.Steps, c.Via, c.Obstacles)
}

// Program returns the compiled problem.
func (c Case) Program() *compile.Program {
	program, err := compile.New(context.Background(), &c.Spec, compile.ForPaths, new(work.Limits))
	must(err)
	return program
}

// Graph returns the problem's graph.
func (c Case) Graph() *graph.Graph { return &c.Program().Graph }

// Space returns the space of the problem, which is not Unreachable.
func (c Case) Space() *graph.Space {
	space, err := c.Graph().Space(context.Background())
	must(err)
	return space
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Job returns a job with no limits.
func Job(threads int) work.Job { return work.New(context.Background()).WithThreads(threads) }

// Vectors returns the steps in order.
func (c Case) Vectors() [][]int {
	if c.Steps != nil {
		return c.Steps
	}
	var steps [][]int
	for axis := range c.From {
		step := make([]int, len(c.From))
		if step[axis] = 1; !c.FreeEnd {
			step[axis] = cmp.Compare(c.Dims[axis], 0)
		}
		if step[axis] != 0 {
			steps = append(steps, step)
		}
	}
	return steps
}

// Add returns a + b.
func Add(a, b []int) []int {
	sum := slices.Clone(a)
	for i := range b {
		sum[i] += b[i]
	}
	return sum
}

func dot(a, b []int) (sum int) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// judge says whether a path that has come to a point counts, and whether it may go on.
func (c Case) judge(point []int, taken, stops int) (counts, goesOn bool) {
	if c.Blocked != nil && c.Blocked.Contains(point) {
		return false, false
	}
	if c.FreeEnd {
		return taken == *c.Length, taken < *c.Length
	}
	to := Add(c.From, c.Dims)
	counts = slices.Equal(point, to) && stops == len(c.Via)
	if c.Length != nil {
		return counts && taken == *c.Length, taken < *c.Length
	}
	for axis := range point {
		if c.Steps == nil && (to[axis]-point[axis])*c.Dims[axis] < 0 {
			return false, false
		}
	}
	return counts, dot(c.Grade, point) < dot(c.Grade, to)
}

func (c Case) stopsAt(point []int) (n int) {
	for _, via := range c.Via {
		if slices.Equal(via, point) {
			n++
		}
	}
	return n
}

// List returns every path, in order, by trying every sequence of steps.
func (c Case) List() [][]stepset.Index {
	var paths [][]stepset.Index
	steps := c.Vectors()
	var extend func(path []stepset.Index, point []int, stops int)
	extend = func(path []stepset.Index, point []int, stops int) {
		stops += c.stopsAt(point)
		counts, goesOn := c.judge(point, len(path), stops)
		if counts {
			paths = append(paths, append([]stepset.Index{}, path...))
		}
		for i := 0; goesOn && i < len(steps); i++ {
			extend(append(path, stepset.Index(i)), Add(point, steps[i]), stops)
		}
	}
	extend(nil, c.From, 0)
	return paths
}

// Count returns the number of paths, by a DP on big.Int, modulo modulus unless that is 0.
func (c Case) Count(modulus uint64) *big.Int {
	steps, known := c.Vectors(), map[string]*big.Int{}
	var ways func(point []int, taken, stops int) *big.Int
	ways = func(point []int, taken, stops int) *big.Int {
		if stops += c.stopsAt(point); c.Length == nil {
			taken = 0
		}
		key := string(vec.AppendKey(vec.AppendKey(nil, point), []int{taken, stops}))
		if known[key] == nil {
			sum := new(big.Int)
			counts, goesOn := c.judge(point, taken, stops)
			if counts {
				sum.SetInt64(1)
			}
			for i := 0; goesOn && i < len(steps); i++ {
				if !c.MayObstruct() && c.BlockedEdges == nil || c.Passes(point, steps[i]) {
					sum.Add(sum, ways(Add(point, steps[i]), taken+1, stops))
				}
			}
			known[key] = sum
		}
		return known[key]
	}
	count := ways(c.From, 0, 0)
	if modulus != 0 {
		count.Mod(count, new(big.Int).SetUint64(modulus))
	}
	return count
}

// Points returns the points that a path lands on.
func (c Case) Points(path []stepset.Index) [][]int {
	points, steps := [][]int{c.From}, c.Vectors()
	for i, step := range path {
		points = append(points, Add(points[i], steps[step]))
	}
	return points
}

// Landings counts the paths through each point, by listing them. A key is
// fmt.Sprint of the number of steps, or 0 unless byStep, and the point.
func (c Case) Landings(byStep bool) map[string]int {
	through := map[string]int{}
	for _, path := range c.List() {
		for step, point := range c.Points(path) {
			if !byStep {
				step = 0
			}
			through[fmt.Sprint(step, point)]++
		}
	}
	return through
}

// Ask returns a method's count of a problem, or else why the method doesn't fit. The problem has a path,
// and no feature that the method doesn't know.
func Ask(m *method.Method, spec problem.Spec, modulus uint64) string {
	offer := m.Plan(Job(2), &method.Request{Graph: Case{Spec: spec}.Graph(), Want: method.Total, Modulus: modulus})
	if !offer.Fits() {
		return offer.How
	}
	answer, err := offer.Run(Job(2))
	must(err)
	return answer.Total.Sum().String()
}

// Where returns the points at which a well-formed condition fails.
func Where(condition string) obstacles.Set {
	set, err := obstacles.Where(condition)
	must(err)
	return set
}
