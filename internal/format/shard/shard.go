// Package shard is the stored form of a part of a count, and the merging of parts.
//
// A count below 2^bound is found modulo the largest primes below 2^62: enough
// for the bound, and one more. Part I of K has primes I, I+K, I+2K and so on.
// The Chinese remainder theorem joins the residues, and a wrong one then puts the
// merged number above the bound. With a bound of 122 bits there are three primes:
// part 1 of 2 has the first and the third, and part 2 has the second.
package shard

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// Version is that of the format. Every release reads all the earlier ones.
const Version = 1

// TypicalPrime stands for a shard's primes in estimates.
const TypicalPrime = 1<<61 - 1

// Shard is one part. Its JSON is the stored format.
type Shard struct {
	Version     int      `json:"version"`
	Fingerprint string   `json:"fingerprint"`
	Part        int      `json:"part"`
	Parts       int      `json:"parts"`
	BoundBits   int      `json:"bound_bits"`
	Primes      []string `json:"primes"`
	Residues    []string `json:"residues"`
}

// PrimeCount returns how many primes all the parts have together.
func (s *Shard) PrimeCount() int { return (s.BoundBits+modular.PrimeBits-1)/modular.PrimeBits + 1 }

// OwnCount returns how many of them are this part's.
func (s *Shard) OwnCount() int {
	if s.Part > s.PrimeCount() {
		return 0
	}
	return (s.PrimeCount()-s.Part)/s.Parts + 1
}

// Place returns the place among all the primes of this part's prime i.
func (s *Shard) Place(i int) int { return s.Part - 1 + i*s.Parts }

// Parse reads a shard's line, and checks what it can alone.
func Parse(line []byte) (Shard, error) {
	var s Shard
	err := json.Unmarshal(line, &s)
	if s.Version > Version {
		return s, fault.Invalidf("the shard has format version %d, and this release reads up to %d; upgrade lattice",
			s.Version, Version)
	}
	if err != nil {
		return s, fault.Invalidf("%s is not a whole shard; "+
			"if a crash cut it short, delete the line, and count again any part that is then missing", fault.Quote(string(line)))
	}
	return s, s.check()
}

func (s *Shard) check() error {
	const mostBits = 1 << 50
	switch {
	case s.Version < 1 || s.Fingerprint == "":
		return fault.Invalidf("this is not a shard: it has no version or no fingerprint")
	case s.Part < 1 || s.Part > s.Parts || s.BoundBits < 1 || s.BoundBits > mostBits:
		return fault.Invalidf("the shard is damaged: it says part %d of %d, with a bound of %d bits",
			s.Part, s.Parts, s.BoundBits)
	case len(s.Primes) != s.OwnCount() || len(s.Residues) != s.OwnCount():
		return fault.Invalidf("part %d is damaged: it has %d primes and %d residues, and should have %d of each",
			s.Part, len(s.Primes), len(s.Residues), s.OwnCount())
	}
	return nil
}

// Merge returns the count of which the shards, in any order and with repeats, are all the parts.
func Merge(job work.Job, shards []Shard) (*big.Int, error) {
	parts, err := gather(shards)
	if err != nil {
		return nil, err
	}
	// Two releases may bound one count differently. Both bounds hold, and every part has the primes of the lower.
	lowest := slices.MinFunc(parts, func(a, b Shard) int { return cmp.Compare(a.BoundBits, b.BoundBits) })
	primes, err := modular.Primes(job.Part(0), lowest.PrimeCount())
	if err != nil {
		return nil, err
	}
	residues := make([]uint64, len(primes))
	for _, s := range parts {
		for i, text := range s.Residues {
			if s.Place(i) >= len(primes) {
				break
			}
			prime := primes[s.Place(i)]
			residue, err := strconv.ParseUint(text, 10, 64)
			if err != nil || residue >= prime || s.Primes[i] != strconv.FormatUint(prime, 10) {
				return nil, fault.Invalidf("part %d is damaged at its residue %s modulo %s; run it again",
					s.Part, fault.Quote(text), fault.Quote(s.Primes[i]))
			}
			residues[s.Place(i)] = residue
		}
	}
	count, err := modular.Combine(job, primes, residues)
	if err == nil && count.BitLen() > lowest.BoundBits {
		return nil, fault.Invalidf("the residues don't agree with the spare prime, " +
			"so a part is damaged or was miscounted; run the parts again")
	}
	return count, err
}

// gather returns one shard for each part, in order.
func gather(shards []Shard) ([]Shard, error) {
	if len(shards) == 0 {
		return nil, fault.Invalidf("there are no shards to merge")
	}
	first, byPart := shards[0], map[int]Shard{}
	for _, s := range shards {
		if err := s.check(); err != nil {
			return nil, err
		}
		earlier, repeated := byPart[s.Part]
		switch {
		case s.Fingerprint != first.Fingerprint:
			return nil, fault.Invalidf("part %d/%d is of another problem than part %d/%d: their fingerprints differ",
				s.Part, s.Parts, first.Part, first.Parts)
		case s.Parts != first.Parts:
			return nil, fault.Invalidf("parts %d/%d and %d/%d split the problem in different ways",
				first.Part, first.Parts, s.Part, s.Parts)
		case repeated && !s.agrees(&earlier):
			return nil, fault.Invalidf("two copies of part %d differ, so one is damaged", s.Part)
		}
		byPart[s.Part] = s
	}
	if len(byPart) < first.Parts {
		return nil, missing(byPart, first.Parts)
	}
	return slices.SortedFunc(maps.Values(byPart), func(a, b Shard) int { return a.Part - b.Part }), nil
}

// agrees reports whether two copies of a part have the same primes and residues, as far as both go.
func (s *Shard) agrees(other *Shard) bool {
	n := min(len(s.Primes), len(other.Primes))
	return slices.Equal(s.Primes[:n], other.Primes[:n]) && slices.Equal(s.Residues[:n], other.Residues[:n])
}

func missing(present map[int]Shard, parts int) error {
	const mostNamed = 20
	var names []string
	for part := 1; part <= parts && len(names) < mostNamed; part++ {
		if _, found := present[part]; !found {
			names = append(names, strconv.Itoa(part))
		}
	}
	if more := parts - len(present) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return fault.Invalidf("of the %d parts, these are missing: %s; count them, and merge again",
		parts, strings.Join(names, ", "))
}
