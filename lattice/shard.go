package lattice

import (
	"context"
	"encoding/json"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/format/shard"
	"github.com/latticepath/latticepath/internal/model/compile"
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

// VerifiedBy returns, with WithVerify, the second method that checked each
// residue, in words. It is not stored.
func (s Shard) VerifiedBy() string { return s.verifiedBy }

// CountShard counts part i of k, from 1. The parts are independent, and each
// needs only the memory of CountMod.
func CountShard(ctx context.Context, p Problem, i, k int, options ...Option) (Shard, error) {
	c, err := newCall(ctx, &p, compile.ForCounting, options)
	if err != nil {
		return Shard{}, err
	}
	if len(p.Stats) > 0 && p.MinStat == nil && p.MaxStat == nil && p.StatIs == "" && c.Measure == "" {
		return Shard{}, fault.Invalidf("%w", count.ErrNoMeasure)
	}
	if i < 1 || i > k {
		return Shard{}, fault.Invalidf("there is no part %d of %d: parts count from 1", i, k)
	}
	if c.Modulus != 0 {
		return Shard{}, fault.Invalidf("a shard is part of an exact count, so it takes no modulus")
	}
	stored, verifiedBy, err := count.Shard(c.Job(ctx), c.Program, i, k, c.Options)
	if err != nil {
		return Shard{}, err
	}
	return Shard{stored, verifiedBy}, nil
}

// Merge returns the exact count from all of its parts, in any order and with
// repeats. A spare prime checks the result, so a damaged residue is refused, as
// are a missing part and the parts of another problem.
func Merge(ctx context.Context, shards []Shard, options ...Option) (*big.Int, error) {
	var s settings
	if err := s.set(ctx, options); err != nil {
		return nil, err
	}
	stored := make([]shard.Shard, len(shards))
	for i := range shards {
		stored[i] = shards[i].stored
	}
	return shard.Merge(s.Job(ctx), stored)
}
