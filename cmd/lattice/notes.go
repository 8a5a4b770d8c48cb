package main

import (
	"context"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/shape"
	"github.com/latticepath/latticepath/lattice"
)

// note writes a remark to standard error, unless the user wants quiet.
func (p *program) note(format string, args ...any) {
	if !p.quiet.on() {
		p.say("note: "+format, args...)
	}
}

// wantsZeroNote reports whether a result is a 0 that the user may wonder at. That is said
// only on a terminal, and only once.
func (p *program) wantsZeroNote(result *lattice.Result) bool {
	return p.bar != nil && result.Count != nil && result.Count.Sign() == 0 && !p.toldOfZero.Load() && !p.quiet.on()
}

// noteZero says why a problem has no paths, if a glance shows it. The subject names its count.
func (p *program) noteZero(ctx context.Context, subject string, asked *lattice.Problem) {
	program, err := compile.New(ctx, request.Spec(*asked), compile.ForPaths, &work.Limits{MaxBytes: float64(p.bytes)})
	if err != nil {
		return
	}
	why, advice := program.Graph.WhyNoPath(ctx), "points count from 0, --dims counts steps, and lattice show draws the problem"
	if why != "" && asked.Steps == nil && shape.HasMap(asked.Blocked) {
		advice += "; the default steps go only toward the target, so a maze needs --steps simple --length shortest"
	}
	if why != "" && !p.toldOfZero.Swap(true) {
		p.note("%s is 0 because %s; %s", subject, why, advice)
	}
}
