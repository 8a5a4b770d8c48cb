package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/latticepath/latticepath/cmd/lattice/internal/request"
	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/doubt"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/lattice"
)

// This file words an error for a user of the command. The library's errors name no flag, so the flags that would
// help are added here.

const (
	amongAdvice = "give --among all to divide by the paths with no obstacles and no rules, " +
		"or --among unblocked to divide by those that keep to the obstacles"
	chanceAdvice = `for a walker's chance, drop --measure and give each step its chance, ` +
		`as --weight ".: 1/6" does for a die`
)

// stopAdvice returns what to write in place of a --stop that can't be meant, or else nothing.
func stopAdvice(rule *problem.RuleError) string {
	switch {
	case errors.Is(rule.Err, doubt.ErrStopsAtStart):
		return fmt.Sprintf("; for a first return write --end %s --forbid %s",
			fault.Quote(rule.Text), fault.Quote(".["+rule.Text+"]."))
	case errors.Is(rule.Err, doubt.ErrStopOutOfBounds):
		return "; drop the bound (--within, --where or --map), since the stop itself ends a path as it leaves"
	}
	return ""
}

// boundsAdvice says how to bound the region of paths that avoid themselves.
func boundsAdvice(e *compile.BoundlessError) string {
	advice := "give a box that holds it by --within"
	if e.Ends != nil {
		var sides []string
		for axis, lo := range e.Ends.Lo {
			sides = append(sides, fmt.Sprintf("%d..%d", lo, e.Ends.Hi[axis]))
		}
		advice = "for the box from start to target, add --within " + strings.Join(sides, ",")
	}
	if !e.Hamiltonian {
		advice += "; or give --length"
	}
	return advice
}

// describe returns an error's message for a user of the command.
func describe(err error) string {
	if forGo, ok := errors.AsType[*fault.Advice](err); ok {
		return strings.Replace(withFlags(err), "; "+forGo.Remedy, "", 1)
	}
	return withFlags(err)
}

// withFlags adds to an error which flags would help.
func withFlags(err error) string {
	over, isResource := errors.AsType[*lattice.ResourceError](err)
	rule, isRule := errors.AsType[*problem.RuleError](err)
	boundless, isBoundless := errors.AsType[*compile.BoundlessError](err)
	switch {
	case isBoundless:
		return fmt.Sprintf("%v; %s", err, boundsAdvice(boundless))
	case errors.Is(err, problem.ErrTrailAndAvoiding):
		return fmt.Sprintf("--trail: %v; keep one", err)
	case errors.Is(err, expr.ErrNoMap) && isRule:
		return request.Blame(rule.Rule, rule.Text, rule.Err).Error() + "; give one with --map"
	case errors.Is(err, expr.ErrNoMap):
		return fmt.Sprintf("%v; give one with --map", err)
	case errors.Is(err, graph.ErrEndToEnd):
		return fmt.Sprintf("%v; for the chance of arriving, write the ends as a condition in --stop, "+
			"in place of --to or --end", err)
	case errors.Is(err, count.ErrExtremeResidue):
		return fmt.Sprintf("--mod: %v; drop --mod, or count the best paths with --stat-is min or max", err)
	case isRule:
		withFlag := request.Blame(rule.Rule, rule.Text, rule.Err).Error()
		return strings.Replace(err.Error(), rule.Error(), withFlag, 1) + stopAdvice(rule)
	case errors.Is(err, count.ErrAmongWhich):
		return fmt.Sprintf("%v; %s", err, amongAdvice)
	case errors.Is(err, count.ErrNoChance):
		return fmt.Sprintf("%v; %s; for a share of the paths, %s", err, chanceAdvice, amongAdvice)
	case errors.Is(err, count.ErrWholeShare):
		return fmt.Sprintf("%v; %s", err, chanceAdvice)
	case errors.Is(err, count.ErrNoExpectation):
		return fmt.Sprintf(`%v; for that, give each step its chance, as --weight ".: 1/6" does for a die; `+
			`for a mean of the paths, give --weight ".: 1"`, err)
	case errors.Is(err, count.ErrCountsVisits):
		return fmt.Sprintf("%v; for the chance of arriving, write the end as a condition in --stop, "+
			"in place of --to or --end; for the visits, add --measure count", err)
	case errors.Is(err, count.ErrNoShare):
		return fmt.Sprintf("--among: %v; add --measure share", err)
	case errors.Is(err, problem.ErrBothWays):
		return fmt.Sprintf("%v; list the steps in --steps, or give them a sign, as in +unit", err)
	case errors.Is(err, compile.ErrUnbounded):
		return fmt.Sprintf("%v; give --length, or bound them by --within, --to, a linear --where, "+
			"or a --stop such as x>=5, and not x=5", err)
	case errors.Is(err, graph.ErrEndlessSearch):
		return fmt.Sprintf("--steps: %v; give a bound such as --within, --where or --stop; or --length, as a number or "+
			"a range with an upper end; or --self-avoiding for the paths that land on no point twice", err)
	case errors.Is(err, stepset.ErrEndless):
		return fmt.Sprintf("--steps: %v; give --self-avoiding for the paths that land on no point twice, or "+
			"--length, as a number or a range with an upper end, for paths that may revisit points", err)
	case errors.Is(err, stepset.ErrRepeatedStep):
		return fmt.Sprintf("--steps: %v; list each step once, or give each copy its own name", err)
	case errors.Is(err, count.ErrNoMeasure):
		return fmt.Sprintf("--stat: %v; add --stat-is, or --measure sum, mean, min or max, or use the command tally", err)
	case errors.Is(err, count.ErrNoStatistic):
		return fmt.Sprintf(`%v; give one with --stat, such as "." for the number of steps, `+
			`or "^|.: cell" for the sum of a map's cells`, err)
	case errors.Is(err, count.ErrManyValues) && over.Resource == lattice.ResourceMemory:
		return fmt.Sprintf("%v; for less memory, use count with --measure sum or mean, or add --mod, "+
			"or keep fewer values by --stat-is", err)
	case !isResource:
		return err.Error()
	case over.Resource == lattice.ResourceTime && over.ModFits:
		return fmt.Sprintf("%v; --force runs it anyway, and a residue (--mod) would be within the limits", err)
	case over.Resource == lattice.ResourceTime:
		return fmt.Sprintf("%v; --force runs it anyway", err)
	case over.ModFits:
		return fmt.Sprintf("%v; a residue (--mod) would fit, as would a plain count in parts (count --shard); "+
			"or raise --max-memory", err)
	}
	const anyMachine = 1 << 46
	if over.Need > anyMachine {
		return fmt.Sprintf("%v; make the problem smaller", err)
	}
	return fmt.Sprintf("%v; raise --max-memory, or make the problem smaller", err)
}
