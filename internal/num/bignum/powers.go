package bignum

import (
	"errors"
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A packer collects the factors of a product. It multiplies small ones together while they
// fit a word, so that the product tree starts from words that are nearly full.
type packer struct {
	filling uint  // the word being filled, at least 1
	words   nat   // the latest full words
	chunks  []nat // earlier full words, set aside so that growing copies nothing
}

// chunkWords is the length at which a packer sets its words aside, 32 KiB. It bounds what a
// pooled packer keeps; a lower value only makes more allocations.
const chunkWords = 4096

// add multiplies by the factors. They are read as unsigned, so each may use all 64 bits.
func (p *packer) add(factors ...int) {
	filling := p.filling
	for _, f := range factors {
		hi, lo := bits.Mul(filling, uint(f))
		if hi != 0 {
			if len(p.words) == chunkWords {
				p.chunks = append(p.chunks, p.words)
				p.words = make(nat, 0, chunkWords)
			}
			p.words = append(p.words, big.Word(filling))
			lo = uint(f)
		}
		filling = lo
	}
	p.filling = filling
}

func (p *packer) len() int {
	n := len(p.words) + 1
	for _, chunk := range p.chunks {
		n += len(chunk)
	}
	return n
}

// drain returns all the words in new memory, after which p must not be used.
func (p *packer) drain(job work.Job) (nat, error) {
	all := work.Table[big.Word](p.len())[:0]
	for _, chunk := range p.chunks {
		if err := job.Err(); err != nil {
			return nil, err
		}
		all = append(all, chunk...)
	}
	p.chunks = nil
	return append(append(all, p.words...), big.Word(p.filling)), nil
}

// A powers is a product of powers of positive integers, not yet multiplied out. Each base
// is filed under the set bits of its exponent, so that all the bases share their squarings:
//
//	2^5 · 3^2 · 5^3 = ((2)² · 3·5)² · 2·5
//
// Here byBit[2] has 2, byBit[1] has 3 and 5, and byBit[0] has 2 and 5.
type powers struct {
	byBit []packer // [b] has the bases whose exponent has bit b set
	owed  []power  // primes that the product must still be divided by; see settle
}

type power struct{ base, exponent int }

var sparePowers = sync.Pool{New: func() any { return new(powers) }}

// newPowers returns the empty product. Call release afterwards, so that its memory is used
// again.
func newPowers() *powers { return sparePowers.Get().(*powers) }

func (ps *powers) release() {
	ps.byBit, ps.owed = ps.byBit[:0], nil
	sparePowers.Put(ps)
}

// packer returns byBit[bit]. If byBit must grow, it reuses packers from before the last
// release.
func (ps *powers) packer(bit int) *packer {
	for b := len(ps.byBit); b <= bit; b++ {
		ps.byBit = slices.Grow(ps.byBit, 1)[:b+1]
		ps.byBit[b] = packer{filling: 1, words: ps.byBit[b].words[:0]}
	}
	return &ps.byBit[bit]
}

// add multiplies by each base raised to the exponent. If the exponent is negative, the
// bases must be prime.
func (ps *powers) add(exponent int, bases ...int) {
	if exponent < 0 {
		for _, p := range bases {
			ps.owed = append(ps.owed, power{p, -exponent})
		}
		return
	}
	for rest := uint(exponent); rest != 0; rest &= rest - 1 {
		ps.packer(bits.TrailingZeros(rest)).add(bases...)
	}
}

// addPrime is add for one prime, whose power is taken as a single factor if it surely fits
// a word. No prime power in a binomial coefficient exceeds the total, so a binomial seldom
// needs any squaring.
func (ps *powers) addPrime(p, exponent int) {
	if exponent > 1 && exponent*bits.Len(uint(p)) < wordBits {
		base := p
		for ; exponent > 1; exponent-- {
			p *= base
		}
	}
	ps.add(exponent, p)
}

// absorb multiplies by other, which must not be used again.
func (ps *powers) absorb(other *powers) {
	for b, theirs := range other.byBit {
		ours := ps.packer(b)
		ours.chunks = append(append(ours.chunks, theirs.chunks...), append(theirs.words, big.Word(theirs.filling)))
	}
	ps.owed = append(ps.owed, other.owed...)
}

// value multiplies everything out by Horner's rule, z = z²·byBit[b] from the top
// bit down, and advances the meter by 1. Nothing may be owed.
func (ps *powers) value(m multiplier) (nat, error) {
	// The weights are rough costs of each bit's tree and squaring, and only pace the meter.
	var weights [wordBits]float32
	total, soFar := 0.0, 0
	for b := len(ps.byBit) - 1; b >= 0; b-- {
		words := ps.byBit[b].len()
		soFar = 2*soFar + words
		weights[b] = float32(words*(treeTiers(words)+1) + soFar)
		total += float64(weights[b])
	}
	if total == 0 {
		return nat{1}, m.job.Advance(1)
	}
	z := nat{1}
	for b := len(ps.byBit) - 1; b >= 0; b-- {
		var err error
		z, err = m.part(float64(weights[b])/total).squareTimes(z, &ps.byBit[b])
		if err != nil {
			return nil, err
		}
	}
	return z, nil
}

// squareTimes returns x² times the factors, and advances the meter by 1.
func (m multiplier) squareTimes(x nat, factors *packer) (nat, error) {
	if len(x) == 1 {
		factors.add(int(x[0]), int(x[0]))
	}
	words, err := factors.drain(m.job)
	if err != nil {
		return nil, err
	}
	y, err := m.multiplyOut(words)
	if err != nil || len(x) == 1 {
		return y, err
	}
	square, err := m.times(x, x)
	if err != nil {
		return nil, err
	}
	return m.times(square, y)
}

// settle multiplies ps by the extras, which it changes, and so clears ps.owed. The ratio of
// factorials in Tableaux may have primes left in its denominator, and these are divided out
// of the extras. Searching the extras for each is cheap enough, since few primes are owed.
func (ps *powers) settle(job work.Job, extras []power) error {
	for _, debt := range ps.owed {
		if err := job.Err(); err != nil {
			return err
		}
		prime, exponent := debt.base, -debt.exponent
		for i := 0; i < len(extras) && exponent < 0; i++ {
			for extra := &extras[i]; extra.base%prime == 0; extra.base /= prime {
				exponent += extra.exponent
			}
		}
		if exponent < 0 {
			return errors.New("internal error: a count is not a whole number")
		}
		ps.add(exponent, prime)
	}
	for _, extra := range extras {
		if extra.base > 1 {
			ps.add(extra.exponent, extra.base)
		}
	}
	return nil
}
