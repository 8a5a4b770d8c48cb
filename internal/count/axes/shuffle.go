package axes

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// A product multiplies the exponential generating functions of the lines. Each of those is x^first times a power series
// in x^stride.
type product struct {
	*counter
	factors       []factor
	first, stride int
	terms         int // that are wanted

	// offset is added to an exact count that may be negative, so that its residues tell which number it is.
	offset *big.Int
}

// A factor is the walks of a line, from the first length that has some: the plain ones, and any marked ones.
type factor struct {
	first, copies int
	walks         [2][]number
}

// A number is an integer in the form that a modular.Reducer takes.
type number struct {
	words    []uint64 // lowest first
	negative bool
}

func numberOf(n *big.Int) number {
	own := number{negative: n.Sign() < 0}
	for _, word := range n.Bits() {
		own.words = append(own.words, uint64(word))
	}
	return own
}

func (n number) residue(reducer *modular.Reducer, m uint64) uint64 {
	if n.negative {
		return modular.Sub(0, reducer.Words(n.words), m)
	}
	return reducer.Words(n.words)
}

// shuffle returns the counts, given the walks of each line.
func (c *counter) shuffle(job work.Job, walks [][2][]*big.Int) ([]*big.Int, error) {
	p := c.newProduct(walks)
	if c.modulus == 0 {
		return p.exactly(job)
	}
	residues, err := p.residues(job, c.modulus)
	counts := make([]*big.Int, len(residues))
	for i, residue := range residues {
		counts[i] = new(big.Int).SetUint64(residue)
	}
	return counts, cmp.Or(err, job.Advance(1))
}

func (c *counter) newProduct(walks [][2][]*big.Int) *product {
	p := &product{counter: c, offset: new(big.Int)}
	for i, own := range walks {
		f := factor{first: -1, copies: c.lines[i].Copies}
		for k, plain := range own[0] {
			hasWalks := plain.Sign() != 0 || own[1] != nil && own[1][k].Sign() != 0
			if hasWalks && f.first < 0 {
				f.first = k
			}
			if hasWalks {
				p.stride = modular.GCD(k-f.first, p.stride)
			}
			for side := 0; f.first >= 0 && side < len(own) && own[side] != nil; side++ {
				f.walks[side] = append(f.walks[side], numberOf(own[side][k]))
			}
		}
		if f.first < 0 {
			return p // which has no terms
		}
		p.factors, p.first = append(p.factors, f), p.first+f.first*f.copies
	}
	p.stride = cmp.Or(p.stride, c.most+1)
	if p.first <= c.most {
		p.terms = (c.most-p.first)/p.stride + 1
	}
	return p
}

// exactly puts the counts together from their residues.
func (p *product) exactly(job work.Job) ([]*big.Int, error) {
	bits := p.bits
	if p.signed {
		bits = math.Ceil(bits) + 1
		p.offset.SetBit(p.offset, int(bits)-1, 1)
	}
	primes, err := modular.TransformPrimes(job, bits, 2*p.terms)
	if err != nil {
		return nil, err
	}
	counts, err := modular.CombineEach(job, primes, p.residues)
	for i := 0; i < len(counts) && err == nil; i++ {
		counts[i].Sub(counts[i], p.offset)
	}
	return counts, err
}

// A dual is the series A + εB of some plain and marked walks. B is nil if none has a mark.
type dual [2][]uint64

// times returns the lowest terms of a product. Since ε² = 0, that is AA' + ε(AB' + BA').
func (d dual) times(other dual, multiplier *ntt.Multiplier, terms int, m uint64) (product dual) {
	product[0] = multiplier.Product(d[0], other[0], terms)
	for _, pair := range [][2][]uint64{{d[0], other[1]}, {d[1], other[0]}} {
		if pair[0] == nil || pair[1] == nil {
			continue
		}
		part := multiplier.Product(pair[0], pair[1], terms)
		for i, c := range product[1] {
			part[i] = modular.Add(part[i], c, m)
		}
		product[1] = part
	}
	return product
}

// residues returns the counts modulo a number that shares no prime with the factorials.
func (p *product) residues(job work.Job, m uint64) ([]uint64, error) {
	reducer := modular.NewReducer(m)
	counts := slices.Repeat([]uint64{numberOf(p.offset).residue(reducer, m)}, len(p.wanted))
	if p.terms == 0 {
		return counts, nil
	}
	factorials, inverses, err := modular.Factorials[uint64](job, p.most, p.most, m)
	if err != nil {
		return nil, err
	}
	all, err := p.multiply(job, inverses, m)
	if err != nil {
		return nil, err
	}

	// sums[i] has the paths of the first i terms, on the scale of the last of those.
	perStep, onPlain := numberOf(p.perStep).residue(reducer, m), numberOf(p.onPlain).residue(reducer, m)
	sums, perTerm := make([]uint64, len(all[0])+1), modular.Pow(perStep, uint64(p.stride), m)
	for i, plain := range all[0] {
		paths := modular.Mul(plain, onPlain, m)
		if all[1] != nil {
			paths = modular.Add(paths, all[1][i], m)
		}
		sums[i+1] = modular.Add(modular.Mul(sums[i], perTerm, m), modular.Mul(paths, factorials[p.first+i*p.stride], m), m)
	}
	for i, own := range p.wanted {
		below := func(steps int) uint64 {
			terms := min((max(steps-p.first, 0)+p.stride-1)/p.stride, len(all[0]))
			lacking := max(p.scaledTo(i)-p.first-(terms-1)*p.stride, 0)
			return modular.Mul(sums[terms], modular.Pow(perStep, uint64(lacking), m), m)
		}
		if own.least <= own.most {
			counts[i] = modular.Add(counts[i], modular.Sub(below(own.most+1), below(own.least), m), m)
		}
	}
	return counts, nil
}

// multiply returns the product's series, given the inverses of the factorials.
func (p *product) multiply(job work.Job, inverses []uint64, m uint64) (all dual, _ error) {
	multiplier, err := ntt.NewMultiplier(job, m, 2*p.terms)
	if err != nil {
		return all, err
	}
	all[0] = []uint64{1}
	reducer := modular.NewReducer(m)
	for _, f := range p.factors {
		var own dual
		for side, walks := range f.walks {
			for k := 0; k < len(walks) && len(own[side]) < p.terms; k += p.stride {
				own[side] = append(own[side], modular.Mul(walks[k].residue(reducer, m), inverses[f.first+k], m))
			}
		}
		power := own
		for bit := bits.Len(uint(f.copies)) - 2; bit >= 0; bit-- {
			power = power.times(power, multiplier, p.terms, m)
			if f.copies>>bit&1 != 0 {
				power = power.times(own, multiplier, p.terms, m)
			}
		}
		all = all.times(power, multiplier, p.terms, m)
	}
	return all, multiplier.Err
}
