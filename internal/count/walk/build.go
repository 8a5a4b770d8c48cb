package walk

import (
	"cmp"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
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

	backwards bool // the order in which the last batch was filled
	workers   []*worker
	unsorted  []piece
	trimmed   []cells.Run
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

// build moves the pass to a level, and returns its layer.
func (p *Pass) build(job work.Job, level int) (*cells.Layer, error) {
	b := &p.builder
	b.layer, b.finished = p.prepare(level), 0
	if b.layer.Bits > p.arith.Capacity(p.width) { // which only floats can't be widened for
		return nil, fault.Limitf("the counts pass the limit of 2^31 bits")
	}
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
	if p.space.Statistic != nil && !p.shiftByStatistic(first, spanLo, spanHi) {
		b.sources = b.sources[:first]
		return nil
	}
	row := b.sources[first:]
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
func (p *Pass) shiftByStatistic(first, spanLo, spanHi int) bool {
	b := &p.builder
	if spanLo > spanHi || p.space.Masked() && p.space.Mask(&b.scratch, b.u, 1)[0] != 0 {
		return false
	}
	for i, s := range b.sources[first:] {
		adds := p.space.Adds(&b.scratch, s.effect, b.u)
		s.lo, s.hi = s.lo+adds, s.hi+adds
		b.sources[first+i] = s
		if period := p.space.Statistic.Period; period > 0 && s.hi > spanHi { // what passes the row's end comes round
			s.lo, s.hi = s.lo-period, s.hi-period
			b.sources = append(b.sources, s)
		}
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
