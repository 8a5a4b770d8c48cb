package count

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/plain"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// A sharedCheck counts many terms of a series again in one pass, as residues. Checking each
// by itself would take as many passes as there are terms.
type sharedCheck struct {
	plan    plan.Plan[[]plain.Tally] // of each term
	kernels kernels
	modulus uint64
	byValue bool // a term is the sum of its paths' statistics, and the tallies have each value
	first   int  // how many terms of the series came before

	tallies []plain.Tally // once the plan has run
	failed  bool          // it outgrew a limit
}

// worthSharing compares the time of the terms' own checks with that of a shared one. Those rely
// on nothing that the terms share, so they are preferred until they are much slower, and slow
// enough to notice. Tests force the answer.
var worthSharing = func(ownSeconds, sharedSeconds float64) bool {
	const slower, unnoticedSeconds = 2, 0.02
	return ownSeconds > max(slower*sharedSeconds, unnoticedSeconds)
}

// decideCheck settles how the next terms of a series are checked.
func (q *sequence) decideCheck(job work.Job, s *series) {
	s.checked, s.check = s.decided, nil
	if s.decided < 2 {
		return
	}
	alone := q.oneByOne(job, s, s.decided, false)
	o := Options{Method: Auto, Measure: q.options.Measure, Modulus: q.options.Modulus, Limits: q.options.Limits}
	o.pickCheckModulus()
	o.Modulus = o.checkModulus
	planCheck, used := planPlainCheck, kernels(0)
	if m := methodNamed(alone.Method); s.pass == nil && m != nil && m.kernels&cellKernels == 0 && !s.spec.HasRules() {
		planCheck, used = planPassCheck, m.kernels
	}
	check, terms := longestStretch(job, s.decided, q.checking, func(terms int) (*sharedCheck, work.Cost) {
		if check := planCheck(job, s, terms, &o); check != nil && check.kernels&used == 0 {
			return check, check.plan.Cost
		}
		return nil, work.Cost{}
	})
	if check == nil {
		s.checked = min(s.decided, max(s.done, 1)) // so that the searches grow rarer
		return
	}
	s.checked = terms
	q.checking += check.plan.Seconds
	if terms < s.decided {
		alone = q.oneByOne(job, s, terms, false)
	}
	if worthSharing(q.oneByOne(job, s, terms, true).Seconds-alone.Seconds, check.plan.Seconds) {
		s.check, check.modulus, check.first = check, o.Modulus, s.done
	}
}

// planPassCheck is for terms that no DP counts, and that have no rules. It returns nil if there is no pass.
func planPassCheck(job work.Job, s *series, terms int, o *Options) *sharedCheck {
	pass := planSharedPass(job, s, terms, o)
	if pass == nil {
		return nil
	}
	check := &sharedCheck{kernels: methodNamed(pass.plan.Method).kernels}
	check.plan.Method, check.plan.Estimate = pass.plan.Method, pass.plan.Estimate
	check.plan.Run = func(job work.Job) (tallies []plain.Tally, _ error) {
		for term := range terms {
			tally, err := pass.take(job, term)
			if err != nil {
				return nil, err
			}
			tallies = append(tallies, plain.Tally{"0": modular.Reduce(tally.Between(0, 0), o.Modulus).Uint64()})
		}
		return tallies, nil
	}
	return check
}

// planPlainCheck is for any terms. It uses their graph only to guess the size.
func planPlainCheck(job work.Job, s *series, terms int, o *Options) *sharedCheck {
	spec, ends := usedFor(s.widest(terms), o.Measure), s.ends[:terms]
	g, err := graph.Cover(job.Ctx, *spec, ends)
	if err != nil || g.Unreachable {
		return nil
	}
	check := &sharedCheck{plan: plain.PlanEnds(job, *spec, ends, plainSize(job, g), o.Modulus), kernels: ownKernels, byValue: spec.Use == problem.Tallied}
	if !check.plan.Fits() {
		return nil
	}
	check.plan.Method = plainMethod.name
	return check
}

// verify compares the result of a series' next term with its check. It returns false if the
// term needs a check of its own.
func (c *sharedCheck) verify(job work.Job, s *series, result *Result) (bool, error) {
	if c.failed || methodNamed(result.Method).kernels&c.kernels != 0 || s.spared[0] != nil && c.kernels == ownKernels {
		return false, nil
	}
	if c.tallies == nil {
		var err error
		if c.tallies, err = c.plan.Run(job); err != nil {
			c.failed = true
			return false, job.Err()
		}
	}
	tally := c.tallies[s.done-c.first]
	if s.spec.HasRange() {
		tally = tally.Within(s.statRange())
	}
	result.VerifiedBy, result.VerifiedModulo = c.plan.Method, c.modulus
	return true, result.compare(totalOf(tally, c.byValue, c.modulus))
}

// totalOf adds up a check's tally. With byValue, each row is multiplied by its value.
func totalOf(tally plain.Tally, byValue bool, modulus uint64) (total uint64) {
	for text, residue := range tally {
		if byValue {
			value, _ := new(big.Rat).SetString(text)
			residue = residueOfProduct(new(big.Int).SetUint64(residue), bignum.PowersOf(value, 1), modulus)
		}
		total = modular.Add(total, residue, modulus)
	}
	return total
}
