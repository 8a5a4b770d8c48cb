package walk

import (
	"cmp"
	"iter"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
)

// This file joins the two halves of a space that has a statistic. At a point in the
// middle, each half has a polynomial, whose coefficient of q^v is the ways with the value
// v. The whole paths through that point are the product of the two.
//
// Each polynomial is packed into one long integer, by giving every coefficient a slot so
// wide that no sum can outgrow it, and the integers are multiplied (Kronecker
// substitution). In decimal, (1 + 2q)(3 + q) is 201 · 103 = 20703, which is 3 + 7q + 2q².

// A polynomial is a row's cells that aren't 0. Their values are first, plus a multiple
// of stride: a path to (3,3) that begins with R and ends with D has an odd number of turns.
type polynomial struct {
	runs         []cells.Run
	first, last  int
	stride, size int // size cells aren't 0; the stride is 0 if that is 1
}

// terms yields the value and the cell of each term.
func terms(layer *cells.Layer, runs []cells.Run) iter.Seq2[int, []uint64] {
	return func(yield func(int, []uint64) bool) {
		for _, run := range runs {
			for i := 0; i < len(run.Words); i += layer.Width {
				if cell := run.Words[i : i+layer.Width]; !cells.IsZero(cell) && !yield(run.Lo+i/layer.Width, cell) {
					return
				}
			}
		}
	}
}

func newPolynomial(layer *cells.Layer, runs []cells.Run) polynomial {
	p := polynomial{runs: runs}
	for value := range terms(layer, runs) {
		if p.size == 0 {
			p.first = value
		} else if value-p.last != p.stride {
			p.stride = modular.GCD(p.stride, value-p.last)
		}
		p.last, p.size = value, p.size+1
	}
	return p
}

// fits reports whether a polynomial is dense enough to be worth packing, with a slot for every stride values.
func (p polynomial) fits(stride int) bool {
	const slotsForEachTerm, spare = 4, 64
	return (p.last-p.first)/max(stride, 1) < slotsForEachTerm*p.size+spare
}

// rowsOf cuts a layer's runs into rows.
func rowsOf(layer *cells.Layer) (rows [][]cells.Run) {
	for first, end := 0, 0; first < len(layer.Runs); first = end {
		end = layer.Search(layer.Key(&layer.Runs[first]), math.MaxInt)
		rows = append(rows, layer.Runs[first:end])
	}
	return rows
}

// isDense reports whether the polynomials of a pass's last layers are worth packing.
func isDense(p *Pass) bool {
	for _, layer := range p.layers {
		for _, row := range rowsOf(layer) {
			if own := newPolynomial(layer, row); !own.fits(own.stride) {
				return false
			}
		}
	}
	return true
}

// A joiner is a goroutine's share of the join.
type joiner struct {
	arith cells.Arith
	slot  int // words for a coefficient
	sums  sums

	// The products so far that line up are added while they are still packed.
	packed        []big.Word
	first, stride int
	cell, term    big.Int
}

// joinByValues multiplies the polynomial to each point by that on from it.
func joinByValues(job work.Job, forward, backward *Pass) (method.Tally, error) {
	joiners, all, centre := make([]joiner, job.Threads), sums{}, forward.space.Centre
	err := eachCrossing(job, forward, backward, func(ahead, behind *cells.Layer) error {
		slotBits := ahead.Bits + behind.Bits // of the sums of all their cells
		if !forward.arith.Exact() {
			slotBits = 2*64 + math.Log2(float64(ahead.Points()+1))
		}
		for i := range joiners {
			joiners[i] = joiner{arith: forward.arith, slot: int(slotBits/64) + 1, sums: sums{}}
		}
		rows := rowsOf(ahead)
		err := job.Each(len(rows), func(worker, i int) error {
			key := vec.Difference(centre[1:len(centre)-1], ahead.Key(&rows[i][0]))
			other := behind.Runs[behind.Search(key, math.MinInt):behind.Search(key, math.MaxInt)]
			return joiners[worker].multiply(job.WithThreads(1), ahead, rows[i], behind, other)
		})
		for i := range joiners {
			joiners[i].unpack()
			for value, ways := range joiners[i].sums {
				if t := forward.space.Statistic; t.Least <= value && value <= t.Most {
					all.add(value, ways)
				}
			}
		}
		return err
	})
	return forward.tallyOf(all, forward.space.Last), err
}

func (j *joiner) multiply(job work.Job, ahead *cells.Layer, xs []cells.Run, behind *cells.Layer, ys []cells.Run) error {
	x, y := newPolynomial(ahead, xs), newPolynomial(behind, ys)
	stride := max(modular.GCD(x.stride, y.stride), 1)
	switch {
	case x.size == 0 || y.size == 0:
		return nil
	case !x.fits(stride) || !y.fits(stride):
		return j.multiplyTerms(job, ahead, xs, behind, ys)
	}
	// A product, its transform and the sum so far take some times the memory of the factors.
	const copies = 12
	slots := float64((x.last-x.first)/stride + (y.last-y.first)/stride)
	if err := job.Afford(work.Cost{Bytes: copies * 8 * slots * float64(j.slot)}); err != nil {
		return err
	}
	a, b := j.pack(ahead, x, stride), j.pack(behind, y, stride)
	if a.Cmp(b) == 0 { // as with a symmetric problem; a square is quicker
		b = a
	}
	product, err := bignum.Mul(job, a, b)
	if err == nil {
		j.add(product.Bits(), x.first+y.first, stride)
	}
	return err
}

// multiplyTerms multiplies every term by every other.
func (j *joiner) multiplyTerms(
	job work.Job, ahead *cells.Layer, xs []cells.Run, behind *cells.Layer, ys []cells.Run,
) error {
	const sumBytes = 200 // apart from its digits
	var factor big.Int
	for value, cell := range terms(ahead, xs) {
		j.arith.Big(&factor, cell)
		for more, other := range terms(behind, ys) {
			j.sums.add(value+more, j.term.Mul(&factor, j.arith.Big(&j.cell, other)))
		}
		if err := cmp.Or(job.Err(), job.Afford(work.Cost{Bytes: float64(len(j.sums) * (sumBytes + 16*j.slot))})); err != nil {
			return err
		}
	}
	return nil
}

func (j *joiner) pack(layer *cells.Layer, p polynomial, stride int) *big.Int {
	words := make([]big.Word, ((p.last-p.first)/stride+1)*j.slot)
	for value, cell := range terms(layer, p.runs) {
		copy(words[(value-p.first)/stride*j.slot:], j.arith.Big(&j.cell, cell).Bits())
	}
	return new(big.Int).SetBits(words)
}

// add adds a packed polynomial. If it doesn't line up with those so far, or is far from
// them, those are unpacked first.
func (j *joiner) add(product []big.Word, first, stride int) {
	apart, length := first-j.first, (len(product)+len(j.packed))/j.slot
	if len(j.packed) == 0 || stride != j.stride || apart%stride != 0 || max(apart, -apart)/stride > 2*length {
		j.unpack()
		j.first, j.stride, apart = first, stride, 0
	}
	at := apart / stride * j.slot
	if at < 0 {
		j.packed = slices.Insert(j.packed, 0, make([]big.Word, -at)...)
		j.first, at = first, 0
	}
	j.packed = append(j.packed, make([]big.Word, max(at+len(product)+j.slot-len(j.packed), 0))...)
	var carry uint
	for i := 0; i < len(product) || carry != 0; i++ {
		var word, sum uint
		if i < len(product) {
			word = uint(product[i])
		}
		sum, carry = bits.Add(uint(j.packed[at+i]), word, carry)
		j.packed[at+i] = big.Word(sum)
	}
}

func (j *joiner) unpack() {
	value := j.first
	for words := range slices.Chunk(j.packed, j.slot) {
		j.sums.add(value, new(big.Int).SetBits(words))
		value += j.stride
	}
	j.packed = j.packed[:0]
}
