package lattice

import (
	"context"
	"encoding/json"
	"math"
	"math/big"
	"strconv"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Shard is one part of a count: its residues modulo some primes. Store it as
// JSON, which every later release reads.
type Shard struct {
	stored     shard.Shard
	verifiedBy string
}

// MarshalJSON implements json.Marshaler.
func (s Shard) MarshalJSON() ([]byte, error) { return json.Marshal(s.stored) }

// UnmarshalJSON implements json.Unmarshaler.
func (s *Shard) UnmarshalJSON(line []byte) (err error) {
	s.stored, err = shard.Parse(line)
	return err
}

// VerifiedBy returns, with WithVerify, the second route that checked each
// residue, in words. It is not stored.
func (s Shard) VerifiedBy() string { return s.verifiedBy }

// CountShard counts part i of k, from 1. The parts are independent, and each
// needs only the memory of CountMod.
func CountShard(ctx context.Context, p Problem, i, k int, options ...Option) (Shard, error) {
	var c call
	if err := c.set(ctx, &p, options); err != nil {
		return Shard{}, err
	}
	if i < 1 || i > k {
		return Shard{}, fault.Invalidf("there is no part %d of %d: parts count from 1", i, k)
	}
	if c.modulus != 0 {
		return Shard{}, fault.Invalidf("a shard is part of an exact count, so it takes no modulus")
	}
	job := c.job(ctx)
	// Counting in whole primes leaves next to no chance that machines round the bound differently.
	primeCount := math.Ceil(c.route.Bits() / shard.PrimeBits)
	var each plan
	if err := each.set(job, &c.route, &settings{method: c.method, modulus: shard.TypicalPrime, verify: c.verify}); err != nil {
		return Shard{}, err
	}
	const primeSeconds, primeBytes, ownPrimeBytes = 10e-6, 16, 200
	own := math.Ceil((primeCount + 1) / float64(k))
	cost := work.Cost{Seconds: own*each.required.Seconds + primeCount*primeSeconds, Bytes: each.required.Bytes + primeCount*primeBytes + own*ownPrimeBytes}
	if err := job.Afford(cost); err != nil {
		return Shard{}, err
	}
	s := Shard{stored: shard.Shard{Version: shard.Version, Part: i, Parts: k, BoundBits: int(primeCount) * shard.PrimeBits}}
	if err := s.count(job, &c); err != nil {
		return Shard{}, err
	}
	return s, nil
}

func (s *Shard) count(job work.Job, c *call) (err error) {
	stored := &s.stored
	if stored.Fingerprint, err = shard.Fingerprint(&c.route); err != nil {
		return err
	}
	primes, err := modular.Primes(job.Part(0), stored.PrimeCount())
	if err != nil {
		return err
	}
	stored.Primes, stored.Residues = []string{}, []string{}
	for i := range stored.OwnCount() {
		prime := primes[stored.Place(i)]
		var p plan
		result, err := p.solve(job.Part(1/float64(stored.OwnCount())), &c.route, &settings{method: c.method, modulus: prime, verify: c.verify})
		if err != nil {
			return err
		}
		stored.Primes, stored.Residues = append(stored.Primes, strconv.FormatUint(prime, 10)), append(stored.Residues, result.Count.String())
		s.verifiedBy = result.VerifiedBy
	}
	return nil
}

// Merge returns the exact count from all of its parts, in any order and with
// repeats. A spare prime checks the result, so a damaged residue is refused, as
// are a missing part and the parts of another problem.
func Merge(ctx context.Context, shards []Shard, options ...Option) (*big.Int, error) {
	var s settings
	if err := s.set(options); err != nil {
		return nil, err
	}
	stored := make([]shard.Shard, len(shards))
	for i := range shards {
		stored[i] = shards[i].stored
	}
	return shard.Merge(s.job(ctx), stored)
}
