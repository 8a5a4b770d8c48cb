package count

import (
	"errors"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/doubt"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// The measures, other than the count.
const (
	Sum   = "sum"
	Mean  = "mean"
	Share = "share"
	Min   = problem.Min
	Max   = problem.Max
)

func isExtreme(measure string) bool { return measure == Min || measure == Max }

// ErrExtremeResidue is the cause when the least or the greatest statistic is asked for as a residue.
var ErrExtremeResidue = errors.New("the least or the greatest statistic is no count, so it takes no modulus")

// ErrNoMeasure is the cause when a count is given a statistic, and nothing to do with it.
var ErrNoMeasure = errors.New("the statistic doesn't change the count")

// ErrNoStatistic is the cause when there is none to sum or to tally.
var ErrNoStatistic = errors.New("the problem has no statistic")

// ErrNoExpectation is the cause when a mean is asked of paths that stop, and they have no weights.
var ErrNoExpectation = errors.New("a mean counts a long path like a short one, " +
	"so with a stop it is not what a walker can expect")

// ErrCountsVisits is the cause when chances are added up over several lengths, and a path may reach its end twice.
var ErrCountsVisits = errors.New("a path can pass its end and come back, " +
	"so over several lengths the chances add up to the mean number of visits")

// ErrNoShare is the cause when the paths of a share are named, but another measure is asked for.
var ErrNoShare = errors.New("only a share is taken among some paths, and this is another measure")

// The paths among which a share is taken.
const (
	AmongAll       = "all"       // those with no obstacles and no filters
	AmongUnblocked = "unblocked" // those that keep to the obstacles
)

// These are the causes when a share could be meant in two ways, or is no use. A filter is a
// via point, a pattern to forbid or require, or a range of the statistic.
var (
	ErrAmongWhich = errors.New("a share could be among all paths, or among those that keep to the obstacles")
	ErrNoChance   = errors.New("a share counts a long path like a short one, " +
		"so with a stop or several lengths it is not a walker's chance")
	ErrWholeShare = errors.New("with no obstacle and no rule, a share is always 1")
)

// checkShare returns an error unless it is clear what a share divides by. A term of a
// sequence may have lost its last obstacle, as at n = 0, and then its share is simply 1.
func checkShare(spec *problem.Spec, among string, isTerm bool) error {
	hasObstacle, hasFilter := spec.Has(problem.Obstacle), spec.Has(problem.Filter)
	switch {
	case spec.Has(problem.NoRole):
		return fault.Invalidf("the problem has a rule of which it isn't known whether a share's divisor keeps it")
	case !hasObstacle && !hasFilter && !isTerm:
		return fault.Advise(ErrWholeShare, "for a walker's chance, give each step its own in Weights")
	case among != "":
	case len(spec.Weights) == 0 && (spec.Stop != "" || spec.HasSeveralLengths() || spec.MinLength != nil):
		return fault.Advise(ErrNoChance, "for that, give each step its chance in Weights; for a share, use WithAmong")
	case hasObstacle && hasFilter:
		return fault.Advise(ErrAmongWhich, "use WithAmong, with AmongAll or AmongUnblocked")
	}
	return nil
}

// checkMeasure returns an error unless a problem, which may be a term of a sequence, has the options' measure.
func checkMeasure(spec *problem.Spec, o *Options, isTerm bool) error {
	measure := o.Measure
	switch needsStatistic := measure == Sum || measure == Mean || isExtreme(measure); {
	case isExtreme(measure) && o.Modulus != 0:
		return fault.Invalidf("%w", ErrExtremeResidue)
	case needsStatistic && len(spec.Stats) == 0:
		return fault.Invalidf("%w, and so no %s", ErrNoStatistic, measure)
	case !needsStatistic && len(spec.Stats) > 0 && !spec.HasRange():
		return fault.Invalidf("%w", ErrNoMeasure)
	case measure != Share && o.Among != "":
		return fault.Invalidf("%w", ErrNoShare)
	case measure == Mean && spec.Stop != "" && len(spec.Weights) == 0:
		return fault.Advise(ErrNoExpectation, `for that, give each step its chance in Weights; `+
			`for a mean of the paths, give ".: 1"`)
	case measure == Share && spec.Shortest:
		return fault.Invalidf("the shortest paths have no share, since without the obstacles they would have another length")
	case measure == Share:
		return checkShare(spec, o.Among, isTerm)
	case measure == "" && !o.CountIsMeant && doubt.MayCountVisits(spec):
		return fault.Advise(ErrCountsVisits, "for the chance of arriving, give the end as a Stop; "+
			"for the visits, use WithMeasure(MeasureCount)")
	}
	return nil
}

// dividendOf returns the measure of a result's numerator: Sum for a sum or a mean, and otherwise the count.
func dividendOf(measure string) string {
	if measure == Sum || measure == Mean {
		return Sum
	}
	return ""
}

// divisorOf returns the problem by whose count a mean or a share divides.
func divisorOf(spec problem.Spec, o *Options) problem.Spec {
	if o.Measure == Share {
		spec.Drop(problem.Filter)
	}
	if o.Measure == Share && o.Among != AmongUnblocked {
		spec.Drop(problem.Obstacle)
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
	if errors.Is(err, stepset.ErrEndless) {
		return fault.Invalidf("a share divides by the count of the paths that may revisit points, " +
			"and those could go on for ever; give them a length")
	}
	if errors.Is(err, compile.ErrUnbounded) {
		return fault.Invalidf("a share divides by the count with nothing blocked, " +
			"and those paths could be of any length; give them a length or a target, " +
			"or take the share among the unblocked paths")
	}
	return fault.Within("a share divides by the count of all the paths that it is taken among, and for that", err)
}

// usedFor returns the problem with its Use set as a measure needs, so that the compiler knows what to do with the
// statistic.
func usedFor(spec problem.Spec, measure string) *problem.Spec {
	switch {
	case measure == Sum && spec.HasRange():
		spec.Use = problem.Tallied
	case measure == Sum:
		spec.Use = problem.Summed
	case measure == Min:
		spec.Use = problem.Minimized
	case measure == Max:
		spec.Use = problem.Maximized
	}
	return &spec
}
