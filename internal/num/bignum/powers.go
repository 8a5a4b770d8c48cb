package bignum

import (
	"math/big"
	"math/bits"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
)

// packer multiplies small factors into words.
type packer struct {
	open   uint  // the word being filled, at least 1
	words  nat   // those before it
	chunks []nat // those before them, set aside so that growing copies nothing
}

const chunkWords = 4096

// add takes the factors as unsigned.
func (p *packer) add(factors ...int) {
	open := p.open
	for _, f := range factors {
		hi, lo := bits.Mul(open, uint(f))
		if hi != 0 {
			if len(p.words) == chunkWords {
				p.chunks, p.words = append(p.chunks, p.words), make(nat, 0, chunkWords)
			}
			p.words, lo = append(p.words, big.Word(open)), uint(f)
		}
		open = lo
	}
	p.open = open
}

func (p *packer) len() int {
	n := len(p.words) + 1
	for _, chunk := range p.chunks {
		n += len(chunk)
	}
	return n
}

// drain returns all the words, in new memory unless they are a single chunk.
func (p *packer) drain(job work.Job) (nat, error) {
	if len(p.chunks) == 0 {
		p.words = append(p.words, big.Word(p.open))
		return p.words, nil
	}
	all := work.Table[big.Word](p.len())[:0]
	for _, chunk := range p.chunks {
		if err := job.Err(); err != nil {
			return nil, err
		}
		all = append(all, chunk...)
	}
	p.chunks = nil
	return append(append(all, p.words...), big.Word(p.open)), nil
}

// powers is a product of powers of positive integers.
type powers struct {
	byBit []packer // [b] has the bases whose exponent has bit b set
	owed  []power  // primes that the product must still be divided by
}

type power struct{ base, exponent int }

var sparePowers = sync.Pool{New: func() any { return new(powers) }}

// newPowers returns the empty product.
func newPowers() *powers { return sparePowers.Get().(*powers) }

func (ps *powers) release() {
	for b := range ps.byBit {
		ps.byBit[b].chunks = nil
	}
	ps.byBit, ps.owed = ps.byBit[:0], nil
	sparePowers.Put(ps)
}

func (ps *powers) packer(bit int) *packer {
	for b := len(ps.byBit); b <= bit; b++ {
		if b == cap(ps.byBit) {
			ps.byBit = append(ps.byBit, packer{})
		}
		ps.byBit = ps.byBit[:b+1]
		ps.byBit[b].open, ps.byBit[b].words = 1, ps.byBit[b].words[:0]
	}
	return &ps.byBit[bit]
}

// add multiplies by each base to the exponent. If that is negative, they must be prime.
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

// addPrime is add for one prime. Its power is taken as one factor if that fits a
// word, so that a binomial needs no squaring.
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
		ours.chunks = append(append(ours.chunks, theirs.chunks...), append(theirs.words, big.Word(theirs.open)))
	}
	ps.owed = append(ps.owed, other.owed...)
}

// value multiplies everything out by Horner's rule, z = z²·byBit[b] from the top
// bit down, and advances the meter by 1. Nothing may be owed.
func (ps *powers) value(m multiplier) (nat, error) {
	var weights [wordBits]float32
	total, soFar := 0.0, 0
	for b := len(ps.byBit) - 1; b >= 0; b-- {
		words := ps.byBit[b].len()
		soFar = 2*soFar + words
		weights[b] = float32(words*(treeLevels(words)+1) + soFar)
		total += float64(weights[b])
	}
	if total == 0 {
		return nat{1}, m.job.Advance(1)
	}
	z := nat{1}
	for b := len(ps.byBit) - 1; b >= 0; b-- {
		var err error
		if z, err = m.part(float64(weights[b])/total).squareTimes(z, &ps.byBit[b]); err != nil {
			return nil, err
		}
	}
	if len(z) <= chunkWords+1 {
		z = slices.Clone(z) // it may lie in a packer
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
