package lattice

import (
	"encoding/json"
	"errors"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/oracle"
	"github.com/latticepath/latticepath/obstacles"
)

func TestShardsMergeToTheCountAndAnyDamageIsRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.OneOf(oracle.Boxes(8000, oracle.Any|oracle.Via), oracle.Walks(30, oracle.Any|oracle.Via)).Draw(t, "case")
		shards := make([]Shard, rapid.IntRange(1, 5).Draw(t, "parts"))
		for i := range shards {
			part, err := CountShard(t.Context(), problemOf(c), i+1, len(shards))
			line, _ := json.Marshal(part)
			if err != nil || json.Unmarshal(line, &shards[i]) != nil {
				t.Fatalf("%s: %v", line, err)
			}
		}
		got, err := Merge(t.Context(), rapid.Permutation(append(slices.Clip(shards), shards[0])).Draw(t, "order"))
		if want := c.Count(0); err != nil || got.Cmp(want) != 0 {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
		if _, err := Merge(t.Context(), shards[1:]); !errors.Is(err, ErrInvalid) {
			t.Fatalf("without part 1: %v", err)
		}
		residues := shards[rapid.IntRange(0, min(len(shards), 2)-1).Draw(t, "damaged part")].stored.Residues
		residue, _ := strconv.ParseUint(residues[0], 10, 64)
		residues[0] = strconv.FormatUint(residue^1<<rapid.IntRange(0, 63).Draw(t, "bit"), 10)
		if _, err := Merge(t.Context(), shards); !errors.Is(err, ErrInvalid) {
			t.Fatalf("with a damaged residue: %v", err)
		}
	})
}

// A later release may bound a count more tightly, and its parts must merge with those that were stored.
func TestPartsWithDifferentBoundsMerge(t *testing.T) {
	p := Problem{Dims: []int{300, 300}}
	tight, _ := CountShard(t.Context(), p, 1, 2)
	loose, _ := CountShard(t.Context(), p, 2, 2)
	loose.stored.BoundBits += 2 * modular.PrimeBits
	primes, _ := modular.Primes(work.New(t.Context()), loose.stored.PrimeCount())
	prime := primes[loose.stored.Place(len(loose.stored.Primes))]
	want := new(big.Int).Binomial(600, 300)
	loose.stored.Primes = append(loose.stored.Primes, strconv.FormatUint(prime, 10))
	loose.stored.Residues = append(loose.stored.Residues, modular.Reduce(new(big.Int).Set(want), prime).String())
	if got, err := Merge(t.Context(), []Shard{loose, tight}); err != nil || got.Cmp(want) != 0 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFingerprintsTellProblemsApart(t *testing.T) {
	board, point := []int{4, 4}, []int{1, 2}
	seen := map[string]int{}
	for i, p := range []Problem{
		{Dims: board}, {Dims: board, From: point}, {Dims: []int{4, -4}}, {Dims: board, Length: new(8)},
		{Dims: board, Via: [][]int{point}}, {Dims: board, Steps: named("delannoy", 2)},
		{Dims: board, Blocked: obstacles.Points(point)}, {Dims: board, Blocked: obstacles.Horse(1, 2)},
		{Dims: board, Blocked: obstacles.Box(point, board)}, {Dims: board, Blocked: obstacles.Box(point, []int{3, 3})},
		{Dims: board, Blocked: obstacles.Box([]int{1, 1}, board)}, {Dims: board, Blocked: obstacles.Outside(point, []int{3, 3})},
		{Dims: board, Blocked: obstacles.Outside(point, board)},
		{Dims: board, Blocked: where("y<=x")}, {Dims: board, Blocked: where("y<x")},
		{Dims: board, Blocked: obstacles.Random(0.1, 1)}, {Dims: board, Blocked: obstacles.Random(0.1, 2)}, {Dims: board, Blocked: obstacles.Random(0.2, 1)},
		{Dims: board, Blocked: obstacles.Grid([][]bool{{false, true}})}, {Dims: board, Blocked: obstacles.Grid([][]bool{{false, false}})},
	} {
		part, err := CountShard(t.Context(), p, 1, 1)
		if earlier, repeated := seen[part.stored.Fingerprint]; err != nil || repeated {
			t.Errorf("problems %d and %d have one fingerprint (%v)", earlier, i, err)
		}
		seen[part.stored.Fingerprint] = i
	}
}
