package main

import (
	"context"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/lattice"
)

// note tells the user of a likely slip, unless that kind has been told of, or they want quiet.
func (p *program) note(n request.Note) {
	if _, told := p.told.LoadOrStore(n.Kind, true); !told && !p.quiet.on() {
		p.say("note: %s", n.Text)
	}
}

// noteShare warns that a share is no walker's chance, unless it is one of the two usual kinds.
func (p *program) noteShare(measure lattice.Measure, asked *lattice.Problem) {
	if measure != lattice.MeasureShare {
		return
	}
	spec := request.Spec(*asked)
	if !spec.IsSpread() && !spec.Shortest && (spec.HasDefaultSteps() && spec.Dims != nil || spec.FreeEnd) {
		return
	}
	p.note(request.Note{Kind: "share", Text: "a share is among the paths that have these starts, ends and lengths, " +
		"so it is not a random walker's chance of getting there; for that, give each step its chance with --weight"})
}

// noteZero says why a problem has no paths, if a glance shows it.
func (p *program) noteZero(ctx context.Context, asked *lattice.Problem) {
	const kind = "zero"
	if _, told := p.told.Load(kind); told || p.quiet.on() {
		return
	}
	var g graph.Graph
	if g.Set(ctx, request.Spec(*asked), &work.Limits{MaxBytes: float64(p.bytes)}) != nil {
		return
	}
	if why := g.WhyNoPath(ctx); why != "" {
		p.note(request.Note{Kind: kind, Text: "the count is 0 because " + why + "; points count from 0, --dims counts steps, and lattice show draws the problem"})
	}
}
