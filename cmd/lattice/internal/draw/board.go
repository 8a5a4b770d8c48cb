// Package draw turns a [Board] into text for a terminal, or into an SVG or PNG figure. It
// counts nothing: package chart fills the Board in.
//
// A board is a grid of cells, each of which stands for one point or for a rectangular bin
// of points. Where the numbers fit, a cell shows how many ways lead to it from the start.
// These are the paths to (3,2) that avoid (1,1):
//
//	y\x    0    1    2    3
//	  0  S:1    1    1    1
//	  1    1    #    1    2
//	  2    1    1    2  E:4
//
// Where they don't fit, the board is a heat map. A point's heat is the average number of
// times that a path lands on it, and a colour or a shade shows that on a logarithmic scale.
//
// A [Medium] tells chart what fits. [Terminal] is one (terminal*.go), and [Figure] the
// other. A figure is laid out once (figure*.go) and painted with five operations
// (canvas.go), which svg.go and png.go each provide, so the two formats show the same
// picture.
//
// The time to draw goes by the size of the picture and the length of its trails, not by the
// size of the problem. The constants in this package are choices of appearance. None of
// them can change a count.
package draw

import (
	"math/big"
	"slices"
)

// StepAxis names the axis that counts steps.
const StepAxis = "step"

// Axis is one direction of a board: evenly spaced points, grouped into cells.
type Axis struct {
	Name   string // empty if the board is a single row
	First  int    // the coordinate at the left or the top
	Stride int    // from one point to the next; negative if the axis runs up
	Points int
	Bin    int // points in a cell; the last cell may have fewer
}

// Cells returns the number of cells.
func (a *Axis) Cells() int { return (a.Points-1)/a.Bin + 1 }

// PointsIn returns the number of points in a cell.
func (a *Axis) PointsIn(cell int) int { return min(a.Bin, a.Points-cell*a.Bin) }

// Coordinate returns the coordinate of a cell's first point.
func (a *Axis) Coordinate(cell int) int { return a.First + cell*a.Bin*a.Stride }

// Last returns the coordinate at the right or the bottom.
func (a *Axis) Last() int { return a.First + (a.Points-1)*a.Stride }

// Cell returns the cell of a coordinate, or false if it is not one of the points.
func (a *Axis) Cell(x int) (int, bool) {
	point, between := (x-a.First)/a.Stride, (x-a.First)%a.Stride
	return point / a.Bin, between == 0 && point >= 0 && point < a.Points
}

// Position returns how many cells from the edge a point's middle is.
func (a *Axis) Position(x int) float64 {
	return (float64((x-a.First)/a.Stride) + 0.5) / float64(a.Bin)
}

// Spot is a place to the right of and below a top-left corner: in cells on a
// Board, and in pixels in a figure.
type Spot struct{ X, Y float64 }

// Role is what makes a point special. Its value is the letter that marks it.
type Role string

// The roles.
const (
	Start  Role = "S"
	Target Role = "E"
	Via    Role = "V"
	Horse  Role = "H"
)

// roles lists the roles in the order of a legend, with their names there.
var roles = [...]struct {
	Role
	name string
}{{Start, "start"}, {Target, "target"}, {Via, "via"}, {Horse, "horse"}}

// Mark is a point with a role.
type Mark struct {
	Role Role
	Spot
}

// An Edge is a closed edge, which no path may take.
type Edge struct {
	Text string  // its two points
	Ends [2]Spot // which are the same if it can't be shown on the board
}

// A Trail is the line that shows one path in the picture.
type Trail struct {
	Text  string // the path written out, or empty if that is long
	Spots []Spot
}

// Cell is what is known of a point, or of a bin of points.
type Cell struct {
	Count      string  // the ways from the start, in decimal; empty if unknown
	Heat       float64 // how often a path lands here, on average over paths and the bin's points
	Cover      float32 // the fraction of the points that are blocked
	Shade      float32 // how large the value of a map's cell is here, from 0 to 1
	Speck      bool    // it has one of a few blocked points, too small to see by Cover
	Controlled bool    // it has a point that a horse controls
}

func (c *Cell) isBlocked() bool { return c.Cover == 1 }

// Board is a problem, flattened to two axes.
type Board struct {
	Right, Down Axis
	Cells       []Cell // row by row
	Marks       []Mark
	Edges       []Edge
	Trails      []Trail
	Total       *big.Rat // whole, unless the paths are Weighted
	Weighted    bool
	Best        string // unless empty, it says which statistic all the paths have

	Summed    []string // the axes that are projected away
	Revisits  bool     // a path may land in a cell's column of points more than once
	HasCounts bool
	HasValues bool // Counts are a map's values instead
	HasShades bool
	Through   bool // Counts are the paths through a point, and not the ways to it
	OnPaths   bool // Counts leave out the ways that no path begins with
	Cropped   bool // some points, which very few paths reach, are off the board
}

// Medium is a terminal or a figure.
type Medium interface {
	// MayFitCounts reports whether even the shortest counts fit on these axes.
	MayFitCounts(right, down Axis) bool
	// FitsCounts reports whether a board's counts fit.
	FitsCounts(b *Board) bool
	// MostCells returns how fine a heat map on these axes can be.
	MostCells(right, down Axis) (columns, rows int)
}

// At returns a cell.
func (b *Board) At(column, row int) *Cell { return &b.Cells[row*b.Right.Cells()+column] }

// index returns the place in Cells of a spot.
func (b *Board) index(s Spot) int {
	return min(int(s.Y), b.Down.Cells()-1)*b.Right.Cells() + min(int(s.X), b.Right.Cells()-1)
}

// between returns the cells of two spots, the earlier first, and whether those cells share a side.
func (b *Board) between(ends [2]Spot) (first, second int, beside bool) {
	first, second = min(b.index(ends[0]), b.index(ends[1])), max(b.index(ends[0]), b.index(ends[1]))
	return first, second, second == first+b.Right.Cells() || second == first+1 && second%b.Right.Cells() != 0
}

// binned reports whether a cell stands for more than one point.
func (b *Board) binned() bool { return b.Right.Bin > 1 || b.Down.Bin > 1 }

func (b *Board) hasRole(role Role) bool {
	return slices.ContainsFunc(b.Marks, func(m Mark) bool { return m.Role == role })
}

// rolesByCell returns the letters of each marked cell, each once.
func (b *Board) rolesByCell() map[int]string {
	letters := make(map[int]string)
	for _, m := range b.Marks {
		if i := b.index(m.Spot); !slices.Contains([]byte(letters[i]), m.Role[0]) {
			letters[i] += string(m.Role)
		}
	}
	return letters
}
