package walk

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
)

// Sizes, which tests force to extremes. They change only speed and memory.
var (
	// A run is added up in pieces of 16 KiB, so that a piece stays in the nearest
	// cache while its sources stream past.
	pieceWords = 1 << 11
	// A batch ends at so many sources or words. That bounds the memory for planning,
	// and the time between two looks at the limits.
	batchSources = 1 << 15
	batchWords   = 1 << 22
	// A batch with less work than this is over before a second core has woken.
	parallelWords = 1 << 16
	// A run is cut in two where this many cells are 0. Fewer cost less to add than
	// another run costs to merge.
	splitZeros = 16
)

// builder makes a layer in batches of rows. One goroutine plans a batch, which
// fixes its runs and cuts them into pieces. Then every core fills pieces.
type builder struct {
	merge    merger
	masked   bool // as the space is, unless it has a statistic
	gap      int  // sources with up to so many cells between them make one run
	scratch  graph.Scratch
	layer    *cells.Layer
	carrying bool
	totalled int   // the level whose ends are also added to one another, for Total
	u        []int // a state of the row being planned

	// The batch.
	sources  []source
	pieces   []piece
	words    int      // in pieces
	mask     []uint64 // of its rows from maskLo on, if they all have the same
	maskLo   int
	finished int // runs of the layer that earlier batches made

	workers []*worker
	trimmed []cells.Run
}

// source is a run of an earlier layer, shifted by an arc to lie from lo to hi.
type source struct {
	lo, hi int
	words  []uint64
	arc
}

// piece is the cells from lo to hi of a new run. The run's sources are those of
// the batch from first up to end.
type piece struct {
	run, lo, hi int
	first, end  int
}

// worker is the storage of a goroutine that fills pieces.
type worker struct {
	u                []int
	shared           [][]uint64
	scratch          graph.Scratch
	total            cells.Accumulator
	ends             []uint64 // a copy of cells, to be masked
	product          big.Int
	divisor, inverse uint64  // the last that a weight had
	weights          []int64 // of the cells of a piece
}

// build moves the pass to a level, and returns its layer.
func (p *Pass) build(job work.Job, level int) (*cells.Layer, error) {
	b := &p.builder
	b.layer, b.finished = p.prepare(level), 0
	var seeds *cells.Layer
	if level == p.seeded {
		var err error
		if seeds, err = p.sow(job, level); err != nil {
			return nil, err
		}
		p.seeded = p.seeds.after(level)
	}
	load := b.merge.start(p.layers, seeds, level)
	// A later level may add up Degree rows of this one, so leave room for that.
	b.carrying = load*p.space.Degree > p.arith.MaxLoad()
	if !b.carrying && p.width > 1 {
		b.layer.Load = load
	}
	b.u[0] = level
	for b.merge.more() {
		first := len(b.sources)
		b.sources = b.merge.nextRow(b.u[1:len(b.u)-1], b.sources)
		if err := p.planRow(job, first); err != nil {
			return nil, err
		}
		sourceWork := 1 + len(b.u)/8 // long keys are slow to compare
		if len(b.sources)*sourceWork >= batchSources || b.words >= batchWords {
			if err := p.fillBatch(job); err != nil {
				return nil, err
			}
		}
	}
	p.level = level
	return b.layer, p.fillBatch(job)
}

// planRow joins the sources of a row, from first on, into runs. Sources that
// overlap or touch make one run.
func (p *Pass) planRow(job work.Job, first int) error {
	b := &p.builder
	spanLo, spanHi := p.space.Span(b.u)
	row := b.sources[first:]
	if p.space.Statistic != nil && !p.shiftByStatistic(row, spanLo, spanHi) {
		b.sources = b.sources[:first]
		return nil
	}
	lo, hi, latestStart, earliestEnd := row[0].lo, row[0].hi, row[0].lo, row[0].hi
	for _, s := range row[1:] {
		lo, hi, latestStart, earliestEnd = min(lo, s.lo), max(hi, s.hi), max(latestStart, s.lo), min(earliestEnd, s.hi)
	}
	if latestStart <= earliestEnd+1+b.gap { // the usual case, which needs no sorting
		return p.planRun(job, max(lo, spanLo), min(hi, spanHi), first, len(b.sources))
	}
	slices.SortFunc(row, func(a, b source) int { return cmp.Compare(a.lo, b.lo) })
	for first < len(b.sources) {
		lo, hi, end := b.sources[first].lo, b.sources[first].hi, first+1
		for ; end < len(b.sources) && b.sources[end].lo <= hi+1+b.gap; end++ {
			hi = max(hi, b.sources[end].hi)
		}
		if err := p.planRun(job, max(lo, spanLo), min(hi, spanHi), first, end); err != nil {
			return err
		}
		first = end
	}
	return nil
}

// shiftByStatistic moves each of a row's sources by what its arc adds, or returns false
// if no path may be at the row's point.
func (p *Pass) shiftByStatistic(row []source, spanLo, spanHi int) bool {
	b := &p.builder
	if spanLo > spanHi || p.space.Masked() && p.space.Mask(&b.scratch, b.u, 1)[0] != 0 {
		return false
	}
	for i := range row {
		adds := p.space.Adds(&b.scratch, row[i].effect, b.u)
		row[i].lo, row[i].hi = row[i].lo+adds, row[i].hi+adds
	}
	return true
}

func (p *Pass) planRun(job work.Job, lo, hi, first, end int) error {
	b := &p.builder
	if lo > hi {
		return nil
	}
	words := (hi - lo + 1) * p.width
	if words > pieceWords {
		if err := p.watchMemory(job, words); err != nil {
			return err
		}
	}
	b.layer.Append(b.u[1:len(b.u)-1], lo, hi)
	b.words += words
	for size := max(pieceWords/p.width, 1); lo <= hi; lo += size {
		b.pieces = append(b.pieces, piece{len(b.layer.Runs) - 1, lo, min(lo+size-1, hi), first, end})
	}
	return nil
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

// shareMask finds one mask for the whole batch, if its rows are the same points in several modes.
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
	}
}

func (p *Pass) fillInParallel(job work.Job, cost int) error {
	b := &p.builder
	tasks := min(len(b.pieces), cost/(parallelWords/4+1)+1) // several to a core, to even out their loads
	return job.Each(tasks, func(worker, task int) error {
		for i := task * len(b.pieces) / tasks; i < (task+1)*len(b.pieces)/tasks; i++ {
			p.fill(b.workers[worker], &b.pieces[i])
		}
		return nil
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
		if 2*(to-from+1) > hi-lo+1 && !s.multiplies {
			lo, hi = from, to
		}
	}
	w.shared = w.shared[:0]
	for _, s := range b.sources[piece.first:piece.end] {
		if s.lo <= lo && hi <= s.hi && !s.multiplies {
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

// addEnds adds to a worker's total the cells of a piece at which paths may end.
func (p *Pass) addEnds(w *worker, run *cells.Run, piece *piece) {
	lo, hi, mask := p.space.Ends(&w.scratch, w.u, piece.lo, piece.hi)
	if lo > hi {
		return
	}
	ends := p.builder.layer.Cells(run, lo, hi)
	if mask != nil {
		w.ends = append(w.ends[:0], ends...)
		ends = w.ends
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
