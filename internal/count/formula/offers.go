package formula

import (
	"math/big"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// offer returns the plan of an exact count. How names the closed form, for people.
func offer(how string, cost work.Cost, count func(work.Job) (*big.Int, error)) plan.Count {
	return plan.Count{Estimate: plan.Estimate{Cost: cost, How: how}, Run: count}
}

// A residueFunc works out a closed form modulo m, which is not 0.
type residueFunc func(job work.Job, m uint64) (uint64, error)

// offerResidue returns the plan of a count modulo modulus, which is not 0.
func offerResidue(how string, cost work.Cost, residue residueFunc, modulus uint64) plan.Count {
	return offer(how, cost, func(job work.Job) (*big.Int, error) {
		count, err := residue(job, modulus)
		return new(big.Int).SetUint64(count), err
	})
}

// offerByPrimes returns the plan of an exact count below 2^bits, which is put together from its residues by the Chinese
// remainder theorem. The given cost is that of one residue.
func offerByPrimes(job work.Job, how string, each work.Cost, residue residueFunc, bits float64) plan.Count {
	seconds := each.Seconds * (bits/modular.PrimeBits + 1) / work.Speedup(job.Threads)
	cost := work.Cost{Seconds: seconds, Bytes: each.Bytes * float64(job.Threads)}
	return offer(how, cost.Then(modular.CombineCost(bits, job.Threads)), func(job work.Job) (*big.Int, error) {
		primes, err := modular.Primes(job.Part(0), int(bits/modular.PrimeBits)+1)
		if err != nil {
			return nil, err
		}
		return modular.CombineOne(job, primes, residue)
	})
}
