package graph

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/model/vec"
)

// Hopeless reports whether some quick checks show that there is no path. Its first call must not be concurrent.
func (g *Graph) Hopeless() bool {
	if g.Pieces != nil {
		return slices.ContainsFunc(g.Pieces, (*Graph).Hopeless)
	}
	if g.walls == unsearched {
		g.walls = passable
		if g.isWalledOff() {
			g.walls = walledOff
		}
	}
	blocks := func(point []int) bool { return !g.Region.Box.Contains(point) || g.Region.Blocks(point) }
	return g.Unreachable || g.walls == walledOff || g.Starts().Volume() == 1 && blocks(g.Origin) ||
		g.Target() != nil && !g.IsCover && blocks(g.Target()) ||
		g.Avoids != nil && slices.ContainsFunc(g.Avoids.Via, blocks)
}

// wallSearch remembers the result of isWalledOff.
type wallSearch uint8

const (
	unsearched wallSearch = iota
	passable
	walledOff
)

// WhyNoPath tells people a plain reason that there is no path, or returns "" if it sees none.
func (g *Graph) WhyNoPath(ctx context.Context) string {
	vias := g.Via
	if g.Avoids != nil {
		vias = g.Avoids.Via
	}
	switch via := slices.IndexFunc(vias, g.Region.SetContains); {
	case g.Starts().Volume() == 1 && g.Region.SetContains(g.Origin):
		return "the start " + vec.Format(g.Origin) + " is blocked"
	case g.To != nil && g.Region.SetContains(g.To):
		return "the target " + vec.Format(g.To) + " is blocked"
	case via >= 0:
		return "the via point " + vec.Format(vias[via]) + " is blocked"
	}
	for _, leg := range g.Legs() {
		hopeless := leg.Hopeless()
		if !hopeless {
			space, err := leg.Space(ctx)
			hopeless = err == nil && space.Hull.Empty
		}
		switch {
		case leg.walls == walledOff:
			return "a wall cuts the start off from the target"
		case hopeless && g.To != nil:
			return "the steps can't reach the target " + vec.Format(g.To) + " as asked"
		case hopeless:
			return "the steps can't reach an end as asked"
		}
	}
	return ""
}
