package count

import (
	"math"
	"strconv"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Shard counts part i of k, from 1, which is the count modulo some of its primes.
// With o.Verify it also returns the names of the methods that checked them.
func Shard(job work.Job, program *compile.Program, i, k int, o Options) (_ shard.Shard, verifiedBy string, err error) {
	if program.HasWeights() || program.Graph.IsChain || o.Measure != "" {
		return shard.Shard{}, "", fault.Invalidf("a shard is part of a plain count, " +
			"so it takes no weights and no other measure")
	}
	// Counting in whole primes leaves next to no chance that machines round the bound differently.
	primeCount := math.Ceil(program.Graph.Bits() / modular.PrimeBits)
	o.Modulus, o.Decimal = shard.TypicalPrime, false
	each, err := newPart(job, program, o, "")
	if err != nil {
		return shard.Shard{}, "", err
	}
	const primeSeconds, primeBytes, ownPrimeBytes = 10e-6, 16, 200 // to find each, and to hold a residue as text
	own := math.Ceil((primeCount + 1) / float64(k))
	err = job.Afford(work.Cost{
		Seconds: own*each.required.Seconds + primeCount*primeSeconds,
		Bytes:   each.required.Bytes + primeCount*primeBytes + own*ownPrimeBytes,
	})
	if err != nil {
		return shard.Shard{}, "", err
	}
	s := shard.Shard{Version: shard.Version, Part: i, Parts: k, BoundBits: int(primeCount) * modular.PrimeBits}
	s.Fingerprint, err = shard.Fingerprint(program.Given())
	if err != nil {
		return s, "", err
	}
	primes, err := modular.Primes(job.Part(0), s.PrimeCount())
	if err != nil {
		return s, "", err
	}
	s.Primes, s.Residues = []string{}, []string{} // not nil, which JSON would write as null
	for i := range s.OwnCount() {
		o.Modulus = primes[s.Place(i)]
		var result Result
		if part := job.Part(1 / float64(s.OwnCount())); len(each.plans) == 1 && each.plans[0].RunModulo != nil && !o.Verify {
			var answer method.Answer
			answer, err = each.plans[0].RunModulo(part, o.Modulus)
			result.Count = answer.Total.Sum()
		} else {
			result, err = countProgram(part, program, o)
		}
		if err != nil {
			return s, "", err
		}
		s.Primes = append(s.Primes, strconv.FormatUint(o.Modulus, 10))
		s.Residues = append(s.Residues, result.Count.String())
		verifiedBy = result.VerifiedBy
	}
	return s, verifiedBy, nil
}
