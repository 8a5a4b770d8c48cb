package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/lattice"
)

func exitCode(err error) int {
	switch {
	case errors.Is(err, lattice.ErrLimit):
		return exitOverLimit
	case errors.Is(err, lattice.ErrInvalid):
		return exitBadInput
	}
	return exitFailed
}

// describe adds to an error which flags would help.
func describe(err error) string {
	over, isResource := errors.AsType[*lattice.ResourceError](err)
	rule, isRule := errors.AsType[*problem.RuleError](err)
	switch {
	case isRule:
		return strings.Replace(err.Error(), rule.Error(), request.Blame(rule.Rule, rule.Text, rule.Err).Error(), 1)
	case errors.Is(err, problem.ErrBothWays):
		return fmt.Sprintf("%v; list the steps in --steps, or give them a sign, as in +unit", err)
	case errors.Is(err, graph.ErrUnbounded):
		return fmt.Sprintf("%v; give --length, or bound them by --within, --to, a linear --where, or a --stop such as x>=5", err)
	case errors.Is(err, problem.ErrEndless):
		return fmt.Sprintf("--steps: %v; give --length", err)
	case errors.Is(err, problem.ErrRepeatedStep):
		return fmt.Sprintf("--steps: %v; list each step once, or give each copy its own name", err)
	case errors.Is(err, count.ErrNoMeasure):
		return fmt.Sprintf("--stat: %v; add --stat-is, or --measure sum or mean, or use the command tally", err)
	case errors.Is(err, count.ErrNoStatistic):
		return fmt.Sprintf("%v; give one with --stat", err)
	case errors.Is(err, count.ErrManyValues) && over.Resource == lattice.ResourceMemory:
		return fmt.Sprintf("%v; count --measure sum or mean keeps only two, --mod makes them shorter, and --stat-is with a low bound fewer", err)
	case !isResource:
		return err.Error()
	case over.Resource == lattice.ResourceTime && over.ModFits:
		return fmt.Sprintf("%v; --force runs it anyway, and a residue (--mod) would be within the limits", err)
	case over.Resource == lattice.ResourceTime:
		return fmt.Sprintf("%v; --force runs it anyway", err)
	case over.ModFits:
		return fmt.Sprintf("%v; a residue (--mod) would fit, as would a plain count in parts (count --shard); or raise --max-memory", err)
	}
	const anyMachine = 1 << 46
	if over.Need > anyMachine {
		return fmt.Sprintf("%v; make the problem smaller", err)
	}
	return fmt.Sprintf("%v; raise --max-memory, or make the problem smaller", err)
}
