package region

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/latticepath/latticepath/internal/model/shape"
)

// WriteCanonical writes a description of a set that Compile has accepted. The bytes don't
// depend on how the set's members are grouped or ordered, nor on repeats. A user's own Set
// can't be looked into, so all such sets get the same description.
//
// Stored fingerprints are hashes of these bytes, so they must never change.
func WriteCanonical(w io.Writer, set shape.Set, axes int) error {
	c := canonical{axes: axes}
	c.add(set)
	slices.Sort(c.rules)
	slices.SortFunc(c.points, slices.Compare)
	slices.SortFunc(c.grids, compareGrids)
	out := bufio.NewWriter(w)
	for _, rule := range slices.Compact(c.rules) {
		fmt.Fprintln(out, rule)
	}
	for _, point := range slices.CompactFunc(c.points, slices.Equal) {
		fmt.Fprintln(out, "point", point)
	}
	for _, grid := range slices.CompactFunc(c.grids, func(a, b *shape.Grid) bool { return compareGrids(a, b) == 0 }) {
		fmt.Fprintln(out, "grid", grid.Width, grid.Height)
		for _, word := range grid.Bits {
			_, _ = out.Write(binary.LittleEndian.AppendUint64(out.AvailableBuffer(), word)) // Flush reports any error
		}
	}
	return out.Flush()
}

func compareGrids(a, b *shape.Grid) int {
	return cmp.Or(a.Width-b.Width, a.Height-b.Height, slices.Compare(a.Bits, b.Bits))
}

// canonical collects a set's members, with unions flattened, so that they can be sorted.
type canonical struct {
	axes   int
	rules  []string // a line for each member that is neither points nor a grid
	points [][]int
	grids  []*shape.Grid
}

func (c *canonical) add(set shape.Set) {
	switch s := set.(type) {
	case nil:
	case *shape.Union:
		for _, member := range s.Members {
			c.add(member)
		}
	case *shape.Points:
		c.points = slices.AppendSeq(c.points, slices.Chunk(s.Coords, c.axes))
	case *shape.Horse:
		for _, move := range shape.HorseReach {
			c.points = append(c.points, []int{s.X + move[0], s.Y + move[1]})
		}
	case *shape.Box:
		if slices.Equal(s.Lo, s.Hi) {
			c.points = append(c.points, s.Lo)
		} else {
			c.rules = append(c.rules, fmt.Sprint("box", s.Lo, s.Hi))
		}
	case *shape.Boxes:
		for box := range s.All() {
			c.add(&box)
		}
	case *shape.Outside:
		c.rules = append(c.rules, fmt.Sprint("within", s.Box.Lo, s.Box.Hi))
	case *shape.Grid:
		c.grids = append(c.grids, s)
	case *shape.Where:
		condition, _ := s.Condition(c.axes)
		c.rules = append(c.rules, "where "+condition.String())
	case *shape.Random:
		spared := slices.CompactFunc(slices.SortedFunc(slices.Values(s.Spared), slices.Compare), slices.Equal)
		c.rules = append(c.rules, fmt.Sprint("random ", s.Threshold, s.Seed, spared))
	default:
		c.rules = append(c.rules, "custom")
	}
}
