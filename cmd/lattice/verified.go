package main

import (
	"slices"
	"strings"
	"sync"

	"github.com/latticepath/latticepath/lattice"
)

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
