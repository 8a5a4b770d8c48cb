package symmetry

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"time"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// A pass pushes the cells of its lowest level on along every move.
type pass struct {
	*quotient
	job      work.Job
	arith    cells.Arith
	modulus  uint64
	mostLoad uint8 // of a cell
	// onePoint makes a cell hold the paths to one point of its orbit. Two passes can then
	// be joined without dividing by the orbits' sizes.
	onePoint bool

	mover   *Mover
	motifs  *motifs  // nil unless the graph is drifting
	width   int      // of every cell; 0 in a trial, which only finds the states
	pending []*layer // ascending
	kept    []*layer // that are done, but within keep levels of the latest
	keep    int
	spare   *layer

	source        []uint64 // the cell whose moves are being made
	key           []byte
	orbit         Orbit
	ways, product big.Int
	weight        big.Int
	binomials     map[Pick]*big.Int

	moves int // so far, each counted as often as it is slow
	due   int // the moves at which the limits are looked at next
	began time.Time
	err   error
}

// newPass returns a pass whose width, motifs and onePoint may be changed before it is started.
func newPass(job work.Job, s *quotient, modulus uint64) *pass {
	const addends = 2 // which gives the longest limbs; a cell counts its own load
	p := &pass{quotient: s, job: job, arith: cells.For(modulus, addends), modulus: modulus, width: 1}
	if s.weights != nil && s.weights.signed && modulus == 0 {
		p.arith = p.arith.Signed()
	}
	p.mostLoad = uint8(min(p.arith.MaxLoad(), math.MaxUint8))
	p.mover, p.binomials, p.began = s.newMover(p.follow), map[Pick]*big.Int{}, time.Now()
	return p
}

func (p *pass) start() {
	for move := range p.Starts() {
		p.makeRoom(float64(p.factorOf(move.Out).BitLen()) + p.weights.bitsOver(move.Level))
		p.source = make([]uint64, p.width)
		copy(p.source, []uint64{p.arith.One()})
		if !p.follow(move) {
			break
		}
		if p.motifs != nil {
			p.replay(p.motifs.takeFound(), 0)
		}
	}
}

// advance starts the pass, and makes the moves from every level up to the given one. It shows each such level to visit
// first.
func (p *pass) advance(last int, visit func(*layer)) error {
	p.start()
	for reported := 0; p.err == nil && len(p.pending) > 0 && p.pending[0].level <= last; {
		l := p.pending[0]
		visit(l)
		if p.arith.Exact() && p.width > 0 { // no cell gets more than this from each level
			p.makeRoom(p.arith.Bits(l.words, p.width) + p.stepBits() +
				math.Log2(float64(len(l.loads)+1)*float64(p.LongestRise+2)))
		}
		for i := 0; i < len(l.states) && p.err == nil && l.level < p.Last; i++ {
			if cell := l.states[i].cell; cell != blocked {
				p.source = l.cell(cell, p.width)
				p.arith.Carry(p.source, p.width)
				p.moveFrom(l, i)
			}
		}
		p.pending, p.kept = slices.Delete(p.pending, 0, 1), append(p.kept, l)
		for len(p.kept) > 0 && p.kept[0].level <= l.level-p.keep {
			p.spare = p.kept[0]
			p.kept = slices.Delete(p.kept, 0, 1)
		}
		p.err = cmp.Or(p.err, p.job.Advance(float64(l.level-reported)/float64(last+1)))
		reported = l.level
	}
	return p.err
}

func (p *pass) moveFrom(l *layer, state int) {
	if p.motifs != nil {
		p.replay(p.movesOf(l.motifs[state]), l.level)
		return
	}
	var mode int
	p.orbit, mode = decode(p.orbit[:0], l.key(state), p.Groups)
	p.mover.From(p.orbit, mode, l.level)
}

// makeRoom widens all the cells, unless they can hold so many bits.
func (p *pass) makeRoom(bitCount float64) {
	if p.width == 0 || bitCount <= p.arith.Capacity(p.width) {
		return
	}
	width := p.arith.Width(bitCount)
	p.err = cmp.Or(p.err, p.afford(float64(width)/float64(p.width)))
	for _, l := range slices.Concat(p.pending, p.kept) {
		if p.err != nil {
			return
		}
		l.words = slices.Grow(l.words, len(l.loads)*(width-p.width))
		old := l.words
		l.words = l.words[:len(l.loads)*width]
		p.arith.Widen(l.words, width, old, p.width)
	}
	p.width = width
}

// goesOn counts a move, and reports whether the pass may make it.
func (p *pass) goesOn() bool {
	p.moves += 1 + p.width/64
	if p.moves > p.due && p.err == nil {
		p.watch()
	}
	return p.err == nil
}

// follow adds the source to the state that a move leads to, or notes the move of a motif.
func (p *pass) follow(move *Move) bool {
	if !p.goesOn() {
		return false
	}
	picks := move.Out
	if p.onePoint {
		picks = move.In
	}
	if p.motifs != nil {
		p.note(move, p.factorFor(picks))
		return true
	}
	l := p.layerAt(move.Level)
	p.key = encode(p.key[:0], move.To, move.Mode)
	i, known := l.find(p.key)
	if !known && p.mover.Allows(move.To, move.Mode, move.Level) {
		l.states[i].cell = l.addCell(p.width)
	}
	if cell := l.states[i].cell; cell != blocked && p.width > 0 {
		f := p.factorFor(picks)
		if p.weights != nil {
			f = p.weigh(f, move, p.mover.pointAndTime(move.To, move.Level))
		}
		p.add(l, cell, f)
	}
	return true
}

// A factor is small, unless it is large: too large for AddTimes.
type factor struct {
	small int64
	large *big.Int
}

func (p *pass) factorFor(picks []Pick) factor {
	if small, fits := p.smallFactorOf(picks); fits {
		return factor{small: int64(small)}
	}
	return factor{large: p.arith.Reduce(p.factorOf(picks))}
}

// add adds a multiple of the source to a cell.
func (p *pass) add(l *layer, i int, f factor) {
	const mostScale = 127
	cell, load, mostLoad := l.cell(i, p.width), uint8(graph.ProductLoad), p.mostLoad
	scales := p.modulus == 0 && f.large == nil && f.small <= mostScale && !p.arith.IsSigned()
	if scales {
		load = uint8(f.small)
	}
	if l.loads[i] > mostLoad-load {
		p.arith.Carry(cell, p.width)
		l.loads[i] = 1
	}
	l.loads[i] += load
	switch {
	case scales:
		p.arith.AddScaled(cell, p.source, uint32(f.small))
	case f.large == nil:
		p.arith.AddTimes(cell, p.source, p.width, f.small)
	default:
		p.arith.AddTimesBig(cell, p.source, p.width, f.large, &p.product)
	}
}

func (p *pass) layerAt(level int) *layer {
	i, found := len(p.pending)-1, len(p.pending) > 0 && p.pending[len(p.pending)-1].level == level // the usual case
	if !found {
		i, found = findLayer(p.pending, level)
	}
	if !found {
		p.pending = slices.Insert(p.pending, i, cmp.Or(p.spare, new(layer)))
		p.pending[i].reset(level)
		p.spare = nil
	}
	return p.pending[i]
}

// smallFactorOf returns the product of some picks' binomials, if AddTimes can take it.
func (p *pass) smallFactorOf(picks []Pick) (uint64, bool) {
	factor, over := uint64(1), uint64(0)
	for _, pick := range picks {
		ways := uint64(pick.N)
		if pick.K != 1 && pick.N >= len(pascal) {
			return 0, false
		} else if pick.K != 1 {
			ways = pascal[pick.N][pick.K]
		}
		if over, factor = bits.Mul64(factor, ways); over != 0 {
			return 0, false
		}
	}
	if p.modulus == 0 {
		return factor, factor <= uint64(p.arith.MaxFactor())
	}
	if factor >= p.modulus {
		factor %= p.modulus
	}
	return factor, true
}

// pascal has the binomials that fit a word.
var pascal = func() (rows [64][64]uint64) {
	for n := range rows {
		rows[n][0] = 1
		for k := 1; k <= n; k++ {
			rows[n][k] = rows[n-1][k-1] + rows[n-1][k]
		}
	}
	return rows
}()

// factorOf returns any such product. It is valid until the next call.
func (p *pass) factorOf(picks []Pick) *big.Int {
	p.ways.SetInt64(1)
	for _, pick := range picks {
		if p.binomials[pick] == nil {
			p.binomials[pick] = new(big.Int).Binomial(int64(pick.N), int64(pick.K))
		}
		p.ways.Mul(&p.ways, p.binomials[pick])
	}
	return &p.ways
}

// watch holds the pass to its limits, since its estimate may be only a guess.
func (p *pass) watch() {
	const movesBetweenLooks = 1 << 11
	p.due = p.moves + movesBetweenLooks
	p.err = cmp.Or(p.job.Err(), p.afford(1))
	if p.width == 0 && p.moves > trialMoves {
		p.err = errTried
	}
}

// afford returns an error unless the pass is within its limits with so many times its memory.
func (p *pass) afford(times float64) error {
	cost := work.Cost{Seconds: time.Since(p.began).Seconds()}
	for _, layers := range [][]*layer{p.pending, p.kept, {p.spare}} {
		for _, l := range layers {
			cost.Bytes += times * garbageFactor * l.bytes()
		}
	}
	if p.motifs != nil {
		cost.Bytes += garbageFactor*p.motifs.known.bytes() + motifMoveBytes*float64(p.motifs.moveCount)
	}
	return p.job.Afford(cost)
}

// garbageFactor allows for a slice that grows, and for its old arrays, which await the collector.
const garbageFactor = 2.5
