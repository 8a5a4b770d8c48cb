package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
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
	why, advice := program.Graph.WhyNoPath(ctx), adviceOnZero(p.request(), asked, program.Graph.Origin)
	if why != "" {
		why = " because " + why
		advice = cmp.Or(advice, "points count from 0, --dims counts steps, and lattice show draws the problem")
	}
	if advice != "" && !p.toldOfZero.Swap(true) {
		p.note("%s is 0%s; %s", subject, why, advice)
	}
}

// adviceOnZero returns what else may have been meant by a problem that has no path, or "" if nothing is likely.
func adviceOnZero(flags *request.Request, asked *lattice.Problem, start []int) string {
	for i, where := range slices.Collect(shape.Find[*shape.Where](asked.Blocked)) {
		if texts := flags[request.Where]; i < len(texts) && asked.Starts == nil && where.Contains(start) {
			return "--where tests the start too; to test only the points after it, write --forbid " +
				fault.Quote(".[not ("+texts[i]+")]")
		}
	}
	switch {
	case asked.Steps == nil && shape.HasMap(asked.Blocked):
		return "the default steps go only toward the target, so a maze needs --steps simple and a --length, such as shortest"
	case asked.Stop != "" && asked.Length != nil && asked.MaxLength == nil:
		return fmt.Sprintf("--length %[1]d is exactly that many steps; for at most %[1]d, write 0..%[1]d", *asked.Length)
	}
	return ""
}

func (p *program) sayVerified(result *lattice.Result) {
	if result.VerifiedBy != "" {
		p.say("verified by %s modulo %d", result.VerifiedBy, result.VerifiedModulo)
	}
}

// verifiers collects the different methods that have checked the results of a run.
type verifiers struct {
	mu    sync.Mutex
	names []string
}

func (v *verifiers) add(result *lattice.Result) {
	if result.VerifiedBy == "" {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if !slices.Contains(v.names, result.VerifiedBy) {
		v.names = append(v.names, result.VerifiedBy)
	}
}

// say names them, if there are any. The noun is for one result.
func (v *verifiers) say(c *console, noun string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.names != nil {
		c.say("verified each %s by %s", noun, strings.Join(slices.Sorted(slices.Values(v.names)), " or "))
	}
}
