package count

import (
	"errors"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// The measures, other than the count.
const (
	Sum   = "sum"
	Mean  = "mean"
	Share = "share"
)

// ErrNoMeasure is the cause when a count is given a statistic, and nothing to do with it.
var ErrNoMeasure = errors.New("the statistic doesn't change the count")

// ErrNoStatistic is the cause when there is none to sum or to tally.
var ErrNoStatistic = errors.New("the problem has no statistic")

// checkMeasure returns an error unless a problem has a measure.
func checkMeasure(spec *problem.Spec, measure string) error {
	switch needsStatistic := measure == Sum || measure == Mean; {
	case needsStatistic && len(spec.Stats) == 0:
		return fault.Invalidf("%w, and so no %s", ErrNoStatistic, measure)
	case !needsStatistic && len(spec.Stats) > 0 && !spec.HasRange():
		return fault.Invalidf("%w", ErrNoMeasure)
	case measure == Share && spec.Shortest:
		return fault.Invalidf("the shortest paths have no share, since without the obstacles they would have another length")
	}
	return nil
}

// dividendOf returns the measure that another divides, if it is a quotient.
func dividendOf(measure string) string {
	if measure == Sum || measure == Mean {
		return Sum
	}
	return ""
}

// divisorOf returns the problem by whose count a mean or a share divides.
func divisorOf(spec problem.Spec, measure string) problem.Spec {
	if measure == Share {
		spec.Blocked, spec.BlockedEdges, spec.Via, spec.Forbid, spec.Require, spec.MinStat, spec.MaxStat = nil, nil, nil, nil, nil, nil, nil
	}
	if !spec.HasRange() {
		spec.Stats = nil
	}
	return spec
}

// blameDivisor says of an error that it arose in a share's divisor, which isn't the problem as it was given.
func blameDivisor(err error, measure string) error {
	if measure != Share || errors.Is(err, errZeroDivisor) {
		return err
	}
	if errors.Is(err, graph.ErrUnbounded) {
		return fault.Invalidf("a share divides by the count with nothing blocked, and those paths could be of any length; give them a length or a target")
	}
	return fault.Within("a share divides by the count with nothing blocked or forbidden, and for that", err)
}

// usedFor returns a problem that has the use for its statistic that a count or a Sum needs.
func usedFor(spec problem.Spec, measure string) *problem.Spec {
	switch {
	case measure == Sum && spec.HasRange():
		spec.Use = problem.Tallied
	case measure == Sum:
		spec.Use = problem.Summed
	}
	return &spec
}
