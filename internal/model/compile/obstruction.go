package compile

import (
	"context"
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// addObstruction lets an obstacle stop a step that slides over it, or that cuts its corner.
func addObstruction(_ context.Context, prog *Program) error {
	p, g := &prog.Problem, &prog.Graph
	if p.Rules == nil || !p.Rules.Obstructs() {
		return nil
	}
	edges, _ := splitEdges(p.Rules)
	return g.Obstruct(graph.Obstruction{Slide: p.Rules.Slide, Corners: p.Rules.Corners, Edges: edges})
}

// splitEdges returns the closed edges that stop a slide, and those that are left to the modes.
// A slide is stopped by any edge between neighbours on its way. A longer edge closes only
// the step between its own ends.
func splitEdges(rules *problem.Rules) (inSlides, inModes [][2][]int) {
	for _, edge := range rules.Edges {
		_, hops := vec.Primitive(vec.Difference(edge[0], edge[1]))
		if rules.Slide && hops == 1 && !slices.Equal(edge[0], edge[1]) {
			inSlides = append(inSlides, edge)
		} else {
			inModes = append(inModes, edge)
		}
	}
	return inSlides, inModes
}
