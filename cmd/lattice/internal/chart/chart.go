// Package chart gathers what a picture of a problem shows: its extent, counts,
// heat, obstacles and paths, flattened onto a draw.Board.
//
// A picture has two axes, and a problem may have more, or a length. So each state,
// which here is a point followed by its number of steps, is projected onto the two
// that are shown. With x and y shown, the cell (1,2) stands for (1,2,0), (1,2,1)
// and so on, and its heat is the sum of their shares of the paths. A board that is
// too large for the medium is cut into bins of several points each.
//
// The counts come from package lattice, at the cost of a pass or two of the DP.
package chart

import (
	"context"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/cmd/lattice/internal/draw"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/lattice"
	"github.com/latticepath/latticepath/obstacles"
)

// Chart is a problem and how to show it.
type Chart struct {
	Problem lattice.Problem
	Spec    *problem.Spec  // the same
	Index   *lattice.Index // of Problem
	Total   *big.Rat       // the paths, or their weight; see AddTotal
	Options []lattice.Option
	Limits  work.Limits // for compiling the problem
	Axes    Axes
	Map     *obstacles.Map // if the problem has one
	Horses  [][]int
	Paths   []lattice.Path
}

// AddTotal sets Total, once there is an Index.
func (c *Chart) AddTotal(ctx context.Context) (err error) {
	if total := c.Index.Count(); total != nil {
		c.Total = new(big.Rat).SetInt(total)
		return nil
	}
	weighted := c.Problem
	if !c.Spec.HasRange() {
		weighted.Stats = nil
	}
	options := append(slices.Clip(c.Options), lattice.WithMeasure(lattice.MeasureCount)) // the total may count visits
	c.Total, err = lattice.CountRat(ctx, weighted, options...)
	return err
}

// AddBestPath adds the first of the best paths, if only those count and no other path is to be drawn.
func (c *Chart) AddBestPath(ctx context.Context) (err error) {
	if total := c.Index.Count(); c.Spec.KeepsBest() && len(c.Paths) == 0 && total != nil && total.Sign() > 0 {
		c.Paths, err = c.Index.Unrank(ctx, new(big.Int))
	}
	return err
}

// A charting is a Chart with what Board works out on the way to a picture.
type charting struct {
	*Chart
	stepAxis int // its place in a state, which is the number of other axes
	asked    *problem.Problem
	graph    *graph.Graph
	steps    [][]int
	marked   map[landmark][]int // the states at which paths are seen to start or end, if there are several
	extent
}

// Board returns the chart with its counts if they fit the medium, and otherwise
// with as fine a heat map as does.
func (c *Chart) Board(ctx context.Context, medium draw.Medium) (*draw.Board, error) {
	program, err := count.Compile(ctx, c.Spec, compile.ForPaths, &c.Limits)
	if err != nil {
		return nil, err
	}
	s := &charting{Chart: c, stepAxis: c.Spec.Axes(), marked: map[landmark][]int{}}
	s.asked, s.graph = &program.Problem, &program.Graph
	s.steps = append([][]int{}, s.graph.Steps.Vectors()...) // not nil, which would mean unit steps
	if err := s.measure(ctx); err != nil {
		return nil, err
	}
	detailed := s.countedBoard
	if s.showsValues() {
		detailed = s.valuedBoard
	}
	b, err := detailed(ctx, medium)
	if err == nil && b == nil {
		right, down := s.axis(0), s.axis(1)
		columns, rows := medium.MostCells(right, down)
		right.Bin, down.Bin = (right.Points-1)/columns+1, (down.Points-1)/rows+1
		if right.Points > 2*smallSide && s.chequered(right, down) { // even bins hide the pattern
			right.Bin += right.Bin % 2
		}
		if b, err = s.board(ctx, right, down); s.showsValues() {
			s.addShades(b)
		}
	}
	if err != nil {
		return nil, err
	}
	return b, s.addHeat(ctx, b)
}

func (s *charting) showsStep() bool { return s.Axes.shows(s.stepAxis) }

// shares is Index.Shares for states. The slice is reused.
func (s *charting) shares(ctx context.Context, visit func(u []int, share float64)) error {
	u := make([]int, s.stepAxis+1)
	return s.Index.Shares(ctx, func(step int, point []int, share float64) {
		u[copy(u, point)] = step
		visit(u, share)
	})
}

func state(point []int, step int) []int { return append(slices.Clip(point), step) }

// states yields the states that a path lands on.
func states(path lattice.Path) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for step, point := range path.Points() {
			if !yield(state(point, step)) {
				return
			}
		}
	}
}

// board returns a board that lacks only its counts and its heat.
func (s *charting) board(ctx context.Context, right, down draw.Axis) (*draw.Board, error) {
	b := &draw.Board{Right: right, Down: down, Total: s.Total, Summed: s.summed(), Cropped: s.cropped}
	b.Weighted = len(s.Spec.Weights) > 0
	b.Cells = make([]draw.Cell, right.Cells()*down.Cells())
	b.Revisits = len(b.Summed) > 0 && !s.showsStep()
	if best := s.graph.BestValue(); best != nil {
		b.Best = map[string]string{problem.Min: "the least", problem.Max: "the greatest"}[s.Spec.StatIs] +
			" statistic, " + best.RatString()
	}
	s.addMarks(b)
	if s.Axes.shows(0) && s.Axes.shows(1) {
		s.addHorses(b)
	}
	for _, path := range s.Paths {
		b.Trails = append(b.Trails, s.trail(b, path))
	}
	return b, s.addObstacles(ctx, b)
}

// summed names the axes that aren't shown, but along which states differ.
func (s *charting) summed() (names []string) {
	for axis := range s.stepAxis {
		moves := slices.ContainsFunc(s.steps, func(step []int) bool { return step[axis] != 0 })
		if starts := s.graph.Starts(); !s.Axes.shows(axis) && (moves || starts.Lo[axis] < starts.Hi[axis]) {
			names = append(names, axisName(axis, s.stepAxis))
		}
	}
	// From one start, default steps reach a point after one number of steps only.
	if s.Spec.IsTimed() && (s.Spec.Steps != nil || s.severalStarts()) && !s.showsStep() {
		names = append(names, draw.StepAxis)
	}
	return names
}

func (s *charting) addHorses(b *draw.Board) {
	for _, horse := range s.Horses {
		if s.Axes.cell(b, horse) != nil {
			b.Marks = append(b.Marks, draw.Mark{Role: draw.Horse, Spot: s.Axes.spot(b, horse)})
		}
		for _, move := range shape.HorseReach {
			if cell := s.Axes.cell(b, []int{horse[0] + move[0], horse[1] + move[1]}); cell != nil {
				cell.Controlled = true
			}
		}
	}
}

// trail returns the line that shows a path. It leaves out the steps that are too short to see.
func (s *charting) trail(b *draw.Board, path lattice.Path) (t draw.Trail) {
	const longestText, visibleCells = 64, 0.5
	if path.Len() <= longestText {
		if text := path.String(); len(text) <= longestText {
			t.Text = text
		}
	}
	for u := range states(path) {
		spot, last := s.Axes.spot(b, u), len(t.Spots)-1
		if last < 0 || u[s.stepAxis] == path.Len() ||
			max(math.Abs(spot.X-t.Spots[last].X), math.Abs(spot.Y-t.Spots[last].Y)) >= visibleCells {
			t.Spots = append(t.Spots, spot)
		}
	}
	return t
}

// addHeat bins the shares as they come, so its memory is only the board's.
func (s *charting) addHeat(ctx context.Context, b *draw.Board) error {
	err := s.shares(ctx, func(u []int, share float64) {
		if cell := s.Axes.cell(b, u); cell != nil {
			cell.Heat += share
		}
	})
	for row := range b.Down.Cells() {
		for column := range b.Right.Cells() {
			if cell := b.At(column, row); cell.Heat > 0 {
				average := cell.Heat / float64(b.Right.PointsIn(column)) / float64(b.Down.PointsIn(row))
				cell.Heat = max(average, math.SmallestNonzeroFloat64)
				cell.Cover = min(cell.Cover, almostAll)
			}
		}
	}
	return err
}
