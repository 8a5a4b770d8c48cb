package walk

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"sort"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/dp/survey"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/polytope"
	"github.com/latticepath/latticepath/internal/num/bignum"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
	"github.com/latticepath/latticepath/internal/num/recur"
)

// In a section of a Strip, every period multiplies a pass's cells by the same matrix. So the pass
// walks some periods, lets package recur find what its cells will be at the end of the section,
// and goes on from there. It never needs the matrix, so whatever it can walk, it can leap.

// LeapPeriods is how many periods a leap must pass for each state. Tests force it down.
var LeapPeriods = 4.0

// leapTo goes on toward a level as far as its last leap, by walking and leaping in turn. The total
// is a number that walk keeps up to date, from the cells and its own old value.
func (p *Pass) leapTo(job work.Job, level int, total *big.Int, walk func(job work.Job, level int) error) error {
	strip, rise := p.space.Strip, p.space.LongestRise()
	first := sort.Search(len(strip.Sections), func(i int) bool { return strip.Sections[i].Last > p.level })
	for _, section := range strip.Sections[first:] {
		if section.First > level {
			break
		}
		start := max(p.level, section.First+rise-1)
		periods := (min(section.Last, level) - start) / strip.Period[0]
		if !isWorthLeaping(strip, float64(periods)) {
			continue
		}
		if err := walk(job, start); err != nil {
			return err
		}
		share := float64(periods*strip.Period[0]) / float64(p.watch.last+1)
		if err := p.leap(job.Part(share), periods, total, walk); err != nil {
			return err
		}
	}
	return nil
}

func isWorthLeaping(strip *graph.Strip, periods float64) bool {
	const overheadStates = 16
	return periods > LeapPeriods*(strip.States+overheadStates)
}

// A leaper turns the cells of a pass into a vector, and back. That has an entry for each state of a
// window, which moves along with the pass, and then one for the total.
type leaper struct {
	*Pass
	window polytope.Box
	size   int
	total  *big.Int

	start, periods int // the level from which it leaps, and how far the window is beyond that
	walk           func(job work.Job, level int) error
}

func (p *Pass) leap(job work.Job, periods int, total *big.Int, walk func(job work.Job, level int) error) error {
	window, found := p.space.Hull.Slab(p.level-p.space.LongestRise()+1, p.level)
	if !found {
		window = polytope.Box{Lo: make([]int, p.space.Coordinates()), Hi: make([]int, p.space.Coordinates())}
	}
	l := &leaper{Pass: p, window: window, size: int(window.Volume()), total: total, start: p.level, walk: walk}
	leap := l.leapByResidues
	if p.arith.Exact() {
		leap = l.leapByIntegers
	}
	vector, err := leap(job, periods)
	if err == nil {
		l.land(vector, periods)
	}
	return err
}

func (l *leaper) leapByIntegers(job work.Job, periods int) ([]*big.Int, error) {
	first, bytes := make([]*big.Int, l.size+1), 0.0
	l.readIntegers(first)
	return recur.Integers(job, periods, first, func(period int, vector []*big.Int) error {
		bytes += float64(l.size) * entryBytes(l.arith, float64(l.width))
		err := cmp.Or(job.Afford(work.Cost{Bytes: garbageFactor * bytes}), l.walkTo(job, period))
		l.readIntegers(vector)
		return err
	})
}

func (l *leaper) leapByResidues(job work.Job, periods int) ([]*big.Int, error) {
	first := make([]uint64, l.size+1)
	l.readResidues(first)
	last, err := recur.Residues(job, l.arith.Modulus(), periods, first, func(period int, vector []uint64) error {
		if period != l.periods+1 {
			l.land(integersOf(vector), period-1)
		}
		err := cmp.Or(l.walkTo(job, period), job.Err())
		l.readResidues(vector)
		return err
	})
	return integersOf(last), cmp.Or(err, job.Advance(1))
}

func integersOf(residues []uint64) (integers []*big.Int) {
	for _, residue := range residues {
		integers = append(integers, new(big.Int).SetUint64(residue))
	}
	return integers
}

func entryBytes(arith cells.Arith, words float64) float64 {
	const bigBytes = 64
	if arith.Exact() {
		return bigBytes + 8*words
	}
	return 8
}

// moveTo puts the window so many periods beyond the start, and returns its last level.
func (l *leaper) moveTo(periods int) (level int) {
	for i, x := range l.space.Strip.Period {
		l.window.Lo[i] += (periods - l.periods) * x
		l.window.Hi[i] += (periods - l.periods) * x
	}
	l.periods = periods
	return l.start + periods*l.space.Strip.Period[0]
}

func (l *leaper) walkTo(job work.Job, periods int) error {
	return l.walk(job.Part(0), l.moveTo(periods))
}

// eachRun visits the runs that later levels depend on, each with the entry of its first cell.
func (l *leaper) eachRun(visit func(entry int, words []uint64, width int)) {
	u := make([]int, l.space.Coordinates())
	for _, layer := range l.layers[cells.After(l.layers, l.level-l.space.LongestRise()):] {
		for i := range layer.Runs {
			layer.State(u, &layer.Runs[i])
			entry := 0
			for j, x := range u {
				entry = entry*(l.window.Hi[j]-l.window.Lo[j]+1) + x - l.window.Lo[j]
			}
			visit(entry, layer.Runs[i].Words, layer.Width)
		}
	}
}

func (l *leaper) readResidues(vector []uint64) {
	clear(vector)
	l.eachRun(func(entry int, words []uint64, _ int) { copy(vector[entry:], words) })
	vector[l.size] = l.arith.Reduce(l.total).Uint64()
}

func (l *leaper) readIntegers(vector []*big.Int) {
	copy(vector, slices.Repeat([]*big.Int{new(big.Int)}, l.size))
	l.eachRun(func(entry int, words []uint64, width int) {
		for cell := range slices.Chunk(words, width) {
			vector[entry] = l.arith.Big(new(big.Int), cell)
			entry++
		}
	})
	vector[l.size] = new(big.Int).Set(l.total)
}

// land replaces the layers and the total by those of a vector, so many periods beyond the start.
func (l *leaper) land(vector []*big.Int, periods int) {
	l.total.Set(vector[l.size])
	vector = vector[:l.size]
	l.level, l.layers, l.bytes = l.moveTo(periods), nil, 0
	l.leapt = l.level
	bits := float64(slices.MaxFunc(vector, (*big.Int).CmpAbs).BitLen()) + math.Log2(float64(l.size+1))
	l.width = l.arith.Width(bits)
	last := len(l.window.Lo) - 1
	u, length := slices.Clone(l.window.Lo), l.window.Hi[last]-l.window.Lo[last]+1
	var layers []*cells.Layer
	for row := range slices.Chunk(vector, length) {
		lo, hi := slices.IndexFunc(row, func(x *big.Int) bool { return x.Sign() != 0 }), length-1
		if lo >= 0 && (layers == nil || layers[len(layers)-1].Level != u[0]) {
			layers = append(layers, &cells.Layer{Bits: bits})
			layers[len(layers)-1].Reset(u[0], l.width, last-1)
		}
		if lo >= 0 {
			for row[hi].Sign() == 0 {
				hi--
			}
			words := layers[len(layers)-1].Append(u[1:last], u[last]+lo, u[last]+hi)
			clear(words)
			for i, x := range row[lo : hi+1] {
				l.arith.AddBig(words[i*l.width:][:l.width], x)
			}
			l.arith.Carry(words, l.width)
		}
		l.window.Next(u[:last])
	}
	for _, layer := range layers {
		l.hold(layer)
	}
}

// estimateLeaps is estimate for a space that has a Strip. It takes a relation to be as long as it can be.
func estimateLeaps(job work.Job, space *graph.Space, arith cells.Arith, halves int) plan.Estimate {
	const leapSeconds, productSeconds, entrySeconds = 20e-6, 1.5e-9, 20e-9
	strip, last, modulus := space.Strip, space.Last/halves, arith.Modulus()
	states, bits := strip.States+1, space.Bits(last)
	each := work.Cost{Seconds: leapSeconds + 7*states*states*productSeconds}
	each.Bytes = garbageFactor * 2 * states * states * entryBytes(arith, 1)
	periodsEach := 2 * states // that a leap walks
	squaring := 8 * ntt.RingCost(modulus, 2*int(states))(2*int(states)).Seconds
	switch {
	case arith.Exact():
		// The squarings' numbers halve in length, but a later leap's vectors are long too.
		each.Seconds += states * states * (bignum.MulSeconds(bits/2, bits/2) + states*entrySeconds)
		each.Bytes += 3 * 4 * states * bits / 8
		if len(strip.Sections) > halves {
			each.Bytes += garbageFactor * 2 * states * states * bits / 8
		}
		squaring = states * states * entrySeconds
	case !modular.HasFactorials(uint64(16*states), modulus): // it has a small factor
		each.Seconds += states * states * states * productSeconds
	case 2*states*states > float64(recur.KeptWords): // so the vectors are made again
		const stateBytes = 400 // in the few vectors, polynomials and spectra that are held
		each.Bytes, periodsEach = garbageFactor*(8*float64(recur.KeptWords)+stateBytes*states), 3*states
	}
	e, leaps, unleapt := plan.Estimate{Watched: arith.Exact()}, 0, space.Last+1
	for _, section := range strip.Sections {
		if periods := (section.Last - section.First) / strip.Period[0]; isWorthLeaping(strip, float64(periods)) {
			leaps, unleapt = leaps+1, unleapt-periods*strip.Period[0]
			e.Seconds += each.Seconds + squaring*math.Log2(float64(periods))
		}
	}
	walked := float64(unleapt) + float64(leaps)*periodsEach*float64(strip.Period[0])
	size := survey.Of(space, arith, last)
	share := min(walked/float64(last+1), float64(halves))
	size.States, size.Rows, size.Words, size.Layers = share*size.States, share*size.Rows, share*size.Words, share*size.Layers
	walking := passCost(space, arith, &size, 1)
	joining := float64(halves-1) * joinSeconds(space, arith, &size, last)
	e.Seconds = (e.Seconds + walking.Seconds + joining) / work.Speedup(min(job.Threads, halves))
	e.Bytes = float64(halves) * (each.Bytes + walking.Bytes)
	e.How = fmt.Sprintf("%d leaps over %.3g states, and %.3g levels walked, %s",
		leaps, strip.States, walked, arith.Describe(bits))
	return e
}
