package walk

import (
	"math"
	"math/big"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/region"
)

// worker is the storage of a goroutine that fills pieces.
type worker struct {
	u                []int
	shared           [][]uint64
	scratch          graph.Scratch
	total            cells.Accumulator
	masked           []uint64 // a copy of cells, to be masked
	product          big.Int
	divisor, inverse uint64  // the last that a weight had
	weights          []int64 // of the cells of a piece
	divisors         [expr.RowLength]int64
	row              expr.Row
	memo             region.Memo[weightOf, int64]
}

// fillBatch fills the pieces that have been planned, and starts a new batch.
func (p *Pass) fillBatch(job work.Job) error {
	const sourceCost, levelCost = 32, 256 // as many words as take the same time
	b := &p.builder
	cost := b.words*len(p.space.Steps)/2 + len(b.sources)*sourceCost
	p.shareMask()
	threads := min(job.Threads, len(b.pieces))
	if cost < parallelWords {
		threads = 1
	}
	for len(b.workers) < threads {
		b.workers = append(b.workers, &worker{u: make([]int, len(b.u))})
	}
	if threads <= 1 && cost < parallelWords {
		for i := range b.pieces {
			p.fill(b.workers[0], &b.pieces[i])
		}
	} else if err := p.fillInParallel(job.WithThreads(threads), cost); err != nil {
		return err
	}
	if b.masked {
		b.trim()
	}
	b.sources, b.pieces, b.words, b.finished = b.sources[:0], b.pieces[:0], 0, len(b.layer.Runs)
	if err := p.watchMemory(job, 0); err != nil {
		return err
	}
	return p.watchTime(job, cost+levelCost)
}

// shareMask finds one mask for the whole batch, if its rows are the same points in several
// modes. It then also sorts the pieces, so that the modes of a point are filled together.
func (p *Pass) shareMask() {
	b := &p.builder
	b.mask = nil
	if !b.masked || b.layer.KeyLen != 1 || len(b.pieces) < 2 || !p.space.ModesShareMask() {
		return
	}
	lo, hi := math.MaxInt, math.MinInt
	for i := b.finished; i < len(b.layer.Runs); i++ {
		lo, hi = min(lo, b.layer.Runs[i].Lo), max(hi, b.layer.Hi(&b.layer.Runs[i]))
	}
	if hi-lo < b.words/p.width { // they aren't far apart
		b.u[len(b.u)-1] = lo
		b.mask, b.maskLo = p.space.Mask(&b.scratch, b.u, hi-lo+1), lo
		b.sortPieces(lo, hi, max(pieceWords/p.width, 1))
	}
}

// sortPieces orders the pieces, which lie from lo to hi, by which stretch of size places each
// starts in. The modes of a point read the same sources, which are then still in the cache.
// It is a counting sort, since the other cores wait for it.
func (b *builder) sortPieces(lo, hi, size int) {
	starts := make([]int, (hi-lo)/size+2)
	for _, piece := range b.pieces {
		starts[(piece.lo-lo)/size+1]++
	}
	for i := range starts[1:] {
		starts[i+1] += starts[i]
	}
	b.unsorted = append(b.unsorted[:0], b.pieces...)
	for _, piece := range b.unsorted {
		start := &starts[(piece.lo-lo)/size]
		b.pieces[*start] = piece
		*start++
	}
}

// fillInParallel goes forwards in one batch and backwards in the next, so that each core
// starts with the sources that it made last, which are still in its cache.
func (p *Pass) fillInParallel(job work.Job, cost int) error {
	b := &p.builder
	b.backwards = !b.backwards
	tasks := min(len(b.pieces), cost/(parallelWords/4+1)+1) // several to a core, to even out their loads
	return job.EachInShares(tasks, b.backwards, func(worker, task int) {
		for i := task * len(b.pieces) / tasks; i < (task+1)*len(b.pieces)/tasks; i++ {
			p.fill(b.workers[worker], &b.pieces[i])
		}
	})
}

// fill adds up the sources of a piece. Most of them cover nearly all of it. That
// common part is summed in one go, which stores each word once, and the fringes
// are added source by source.
func (p *Pass) fill(w *worker, piece *piece) {
	b, width := &p.builder, p.width
	run := &b.layer.Runs[piece.run]
	dst := b.layer.Cells(run, piece.lo, piece.hi)
	lo, hi := piece.lo, piece.hi // a source narrows this only if over half is left
	for _, s := range b.sources[piece.first:piece.end] {
		from, to := max(lo, s.lo), min(hi, s.hi)
		if 2*(to-from+1) > hi-lo+1 && s.isPlain() {
			lo, hi = from, to
		}
	}
	w.shared = w.shared[:0]
	for _, s := range b.sources[piece.first:piece.end] {
		if s.lo <= lo && hi <= s.hi && s.isPlain() {
			w.shared = append(w.shared, s.words[(lo-s.lo)*width:])
		}
	}
	clear(dst[:(lo-piece.lo)*width])
	clear(dst[(hi+1-piece.lo)*width:])
	p.arith.Sum(b.layer.Cells(run, lo, hi), w.shared)
	for _, s := range b.sources[piece.first:piece.end] {
		add := func(from, to int) {
			from, to = max(from, s.lo), min(to, s.hi)
			if from <= to {
				p.arith.Add(b.layer.Cells(run, from, to), s.words[(from-s.lo)*width:])
			}
		}
		switch {
		case s.obstructed:
			p.addUnobstructed(w, run, piece, s)
		case s.multiplies:
			p.addWeighed(w, run, &s, max(piece.lo, s.lo), min(piece.hi, s.hi))
		case s.lo <= lo && hi <= s.hi:
			add(piece.lo, lo-1)
			add(hi+1, piece.hi)
		default:
			add(piece.lo, piece.hi)
		}
	}
	if b.carrying {
		p.arith.Carry(dst, width)
	}
	if !b.masked && b.layer.Level != b.totalled {
		return
	}
	b.layer.State(w.u, run)
	if b.mask != nil {
		cells.ClearMasked(dst, width, b.mask, piece.lo-b.maskLo)
	} else if b.masked {
		w.u[len(w.u)-1] = piece.lo
		cells.ClearMasked(dst, width, p.space.Mask(&w.scratch, w.u, piece.hi-piece.lo+1), 0)
	}
	if b.layer.Level == b.totalled {
		p.addEnds(w, run, piece)
	}
}

// addUnobstructed adds a source to a piece, apart from the cells where something is in its arc's way.
func (p *Pass) addUnobstructed(w *worker, run *cells.Run, piece *piece, s source) {
	lo, hi := max(piece.lo, s.lo), min(piece.hi, s.hi)
	if lo > hi {
		return
	}
	s.lo, s.words = lo, s.words[(lo-s.lo)*p.width:][:(hi-lo+1)*p.width]
	p.builder.layer.State(w.u, run)
	w.u[len(w.u)-1] = piece.lo
	if p.space.Statistic == nil {
		w.masked = append(w.masked[:0], s.words...)
		s.words = w.masked
		// Asking about the whole piece lets the steps of one direction share the answer.
		cells.ClearMasked(s.words, p.width, p.space.Obstructed(&w.scratch, s.step, w.u, piece.hi-piece.lo+1), lo-piece.lo)
	} else if p.space.Obstructed(&w.scratch, s.step, w.u, 1)[0] != 0 { // the whole row is at one point
		return
	}
	if s.multiplies {
		p.addWeighed(w, run, &s, lo, hi)
	} else {
		p.arith.Add(p.builder.layer.Cells(run, lo, hi), s.words)
	}
}

// addEnds adds to a worker's total the cells of a piece at which paths may end.
func (p *Pass) addEnds(w *worker, run *cells.Run, piece *piece) {
	lo, hi, mask := p.space.Ends(&w.scratch, w.u, piece.lo, piece.hi)
	if lo > hi {
		return
	}
	ends := p.builder.layer.Cells(run, lo, hi)
	if mask != nil {
		w.masked = append(w.masked[:0], ends...)
		ends = w.masked
		cells.ClearMasked(ends, p.width, mask, 0)
	}
	w.total.Add(p.arith, ends, p.width, p.builder.layer.Load)
}

// trim cuts the zeros from the ends of the batch's runs, and long stretches of
// them from within, so that the next level doesn't spread from behind obstacles.
func (b *builder) trim() {
	layer := b.layer
	b.trimmed = b.trimmed[:0]
	for i := b.finished; i < len(layer.Runs); i++ {
		run := &layer.Runs[i]
		zero := func(place int) bool { return cells.IsZero(layer.Cells(run, place, place)) }
		for lo, end := run.Lo, layer.Hi(run); lo <= end; lo++ {
			if zero(lo) {
				continue
			}
			// hi is the last cell known not to be 0; a long stretch can't hide between two looks.
			hi := lo
			for look := min(hi+splitZeros, end); look > hi; {
				if zero(look) {
					look--
				} else {
					hi, look = look, min(look+splitZeros, end)
				}
			}
			b.trimmed = append(b.trimmed, layer.Part(run, lo, hi))
			lo = hi
		}
	}
	layer.Runs = append(layer.Runs[:b.finished], b.trimmed...)
}
