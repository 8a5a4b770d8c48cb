package count

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// ErrMismatch is the cause when a count fails its check.
var ErrMismatch = errors.New("the count failed its check")

// quickCheckSeconds is how long a check may take for being more independent than the fastest.
const quickCheckSeconds = 1

// pickCheckModulus picks the count's own modulus if it has one, and otherwise a random
// prime, so that no fault can always hide.
func (o *Options) pickCheckModulus() {
	o.checkModulus = cmp.Or(o.Modulus, o.checkModulus)
	for o.Modulus == 0 && !modular.IsPrime(o.checkModulus) {
		o.checkModulus = 1<<61 | rand.Uint64N(1<<61)
	}
}

// planChecks plans a second count, as a residue.
func (s *schedule) planChecks(job work.Job, g *graph.Graph) {
	s.pickCheckModulus()
	s.checks = s.chooseChecks(job, g)
	for _, check := range s.checks {
		s.add(check.Estimate)
	}
}

// chooseChecks returns for each leg the best plan that shares no kernel with its first.
func (s *schedule) chooseChecks(job work.Job, g *graph.Graph) (checks []plan.Count) {
	// The plain DP reads the problem itself. So it checks the cutting into legs and the
	// compiling of rules too, and is preferred for those while it is quick.
	const fewStates, unnoticedSeconds = 1e4, 0.01
	patience := 0.0
	if g.Problem.Rules != nil {
		patience = quickCheckSeconds
	} else if len(s.legs) > 1 && g.Region.Box.Volume()*float64(len(s.legs)) < fewStates {
		patience = unnoticedSeconds
	}
	if patience > 0 && !outclassesDense(job, g, s.legs[0].Estimate) {
		if whole := plainMethod.plan(job, g, s.checkModulus); goodEnough(job, whole, patience) {
			return []plan.Count{whole}
		}
	}
	for i, leg := range g.Legs() {
		var others []*method
		for _, m := range methods {
			if m.kernels&methodNamed(s.legs[i].Method).kernels == 0 && !leg.Hopeless() { // they would all give 0 for the same reason
				others = append(others, m)
			}
		}
		checks = append(checks, bestOf(job, leg, s.checkModulus, append(others, plainMethod)))
	}
	return checks
}

// checkNames names the methods of the checks.
func (s *schedule) checkNames() string {
	var names []string
	for _, check := range s.checks {
		if !slices.Contains(names, check.Method) {
			names = append(names, check.Method)
		}
	}
	return strings.Join(names, " and ")
}

// verify counts again, and returns an error unless the result agrees.
func (s *schedule) verify(job work.Job, result *Result) error {
	second, err := s.multiply(job, s.checks, s.checkModulus)
	if err != nil {
		return err
	}
	result.VerifiedBy, result.VerifiedModulo = s.checkNames(), s.checkModulus
	return result.compare(second.Uint64())
}

func decimalResidue(digits []byte, modulus uint64) uint64 {
	const group = 18 // digits that fit a word
	var residue uint64
	for chunk := range slices.Chunk(digits, group) {
		value, _ := strconv.ParseUint(string(chunk), 10, 64) // a chunk that isn't digits spoils the residue, as it should
		scale := uint64(1)
		for range chunk {
			scale *= 10
		}
		residue = modular.Add(modular.Mul(residue, scale%modulus, modulus), value%modulus, modulus)
	}
	return residue
}
