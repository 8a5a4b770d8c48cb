package lattice

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// ErrMismatch matches the error of a count that failed its check, which means a
// fault in this package or in the machine.
var ErrMismatch = errors.New("the count failed its check")

// planChecks picks for each leg the cheapest method that shares no kernel with its first.
func (p *plan) planChecks(job work.Job, route *model.Route, modulus uint64) {
	for p.prime = modulus; modulus == 0 && !modular.IsPrime(p.prime); {
		p.prime = 1<<61 | rand.Uint64N(1<<61)
	}
	for i := range route.Legs {
		leg := &route.Legs[i]
		var others []*method
		for _, m := range methods {
			if m.kernels != p.legs[i].kernels && !leg.Hopeless() { // the methods all share that glance
				others = append(others, m)
			}
		}
		check := cheapest(job, leg, p.prime, append(others, plainMethod))
		p.checks = append(p.checks, check)
		p.add(check.Estimate)
	}
}

// verify counts again, and returns the route in words.
func (p *plan) verify(job work.Job, route *model.Route, result Result) (string, error) {
	second, err := p.multiply(job, route, p.checks, p.prime)
	if err != nil {
		return "", err
	}
	var names []string
	for _, check := range p.checks {
		if !slices.Contains(names, string(check.name)) {
			names = append(names, string(check.name))
		}
	}
	how := strings.Join(names, " and ")
	first := new(big.Int).Mod(result.Count, new(big.Int).SetUint64(p.prime)).Uint64()
	if first != second.Uint64() {
		return "", fmt.Errorf("%w: modulo %d, %s gives %d but %s gives %d", ErrMismatch, p.prime, result.Method, first, how, second)
	}
	if result.Decimal != nil && decimalResidue(result.Decimal, p.prime) != first {
		return "", fmt.Errorf("%w: its decimal digits don't agree with %s", ErrMismatch, how)
	}
	return how, nil
}

func decimalResidue(digits []byte, modulus uint64) uint64 {
	const group = 18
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
