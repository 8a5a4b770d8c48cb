package rectangles

import (
	"math"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/region"
	"github.com/latticepath/latticepath/internal/num/modular"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// leastSeconds returns less time than a board is likely to take, without cutting it.
func leastSeconds(job work.Job, r *method.Request) float64 {
	box, whyNot := recognize(r.Graph, r.Modulus)
	if whyNot != "" {
		return 0
	}
	b, points := newBoard(box, r.Modulus), float64(len(box.Region.Points)/len(box.Origin))
	b.seconds, _ = b.pace.open(b.Sides[0], b.Sides[1])
	b.seconds *= (1 + math.Sqrt(points)/4) / 2 // k scattered points need about √k cuts across the board
	return b.cost(job, box.Bits(), r.Modulus).Seconds
}

// guess estimates a board that isn't cut, as so many staircases as its sample has runs in a column.
func (b *board) guess(job work.Job, box *graph.Box, sample region.Sample, modulus uint64) plan.Estimate {
	const runBytes, smallestCrossed = 50, 256
	width, staircases := float64(b.Sides[0]), sample.Runs/float64(b.Sides[0])
	own := *b
	own.seconds, _ = b.pace.open(b.Sides[0], b.Sides[1])
	own.seconds *= 1 + staircases*math.Log2(1+width/smallestCrossed)/3 + math.Sqrt(float64(len(box.Region.Points)))/2
	own.seconds, own.longest = min(own.seconds, 2*Tuning.CellSeconds*width*float64(b.Sides[1])), b.Sides[0]
	e := plan.Estimate{Cost: own.cost(job, box.Bits(), modulus), How: "about as many rectangles as a sample suggests"}
	e.Bytes += runBytes * sample.Runs
	return e
}

func (b *board) cost(job work.Job, bits float64, modulus uint64) work.Cost {
	const setupSeconds, stepSeconds, pieceBytes = 100e-6, 10e-9, 24
	seconds := setupSeconds + stepSeconds*float64(b.Sides[0]+b.Sides[1]) + b.seconds
	each := work.Cost{Seconds: seconds / work.Speedup(min(job.Threads, mostThreads)), Bytes: b.residueBytes(job.Threads)}
	if modulus == 0 {
		each.Seconds = seconds * (bits/ntt.OwnPrimeBits + 1) / work.Speedup(job.Threads)
		each.Bytes = 2 * b.residueBytes(job.Threads) * float64(job.Threads) // since each prime leaves its own as garbage
		each = each.Then(modular.CombineCost(bits, job.Threads))
	}
	if b.profile != nil {
		each.Bytes += 2 * (b.profile.Bytes() + pieceBytes*float64(len(b.pieces)))
	}
	return each
}

// residueBytes estimates the memory of one residue. With one thread, the first front passes all the pieces, and
// the second needs no room for crossing.
func (b *board) residueBytes(threads int) float64 {
	const sharedSpectra = 3 // all those that a front keeps, as a multiple of the longest
	spectrum, longest := b.pace.transform(b.longest).Bytes, float64(b.longest)
	tables, fronts := spectrum/2+8*1.5*longest, 2*8*float64(b.Sides[0]+b.Sides[1])
	crossing := 2*spectrum + sharedSpectra*b.pace.transform(min(b.longest, mostShared)).Bytes + 8*1.5*longest
	return tables + fronts + crossing*float64(min(threads, 2))
}

// mostThreads is about as many as a residue keeps busy: one for each front, and more only in long transforms.
const mostThreads = 3

// A pace estimates the time of pieces.
type pace struct{ transform func(length int) work.Cost }

// open returns the time of an open rectangle, by the quicker way.
func (p pace) open(width, height int) (float64, kind) {
	const sideSeconds = 8e-9
	sweeping := Tuning.CellSeconds * float64(width) * float64(height)
	if sweeping < sideSeconds*float64(width+height) {
		return sweeping, swept
	}
	transforms := p.transform(2*width).Seconds + p.transform(2*height).Seconds + 2*p.transform(width+height).Seconds
	if crossing := 3*transforms + sideSeconds*float64(width+height); crossing < sweeping {
		return crossing, crossed
	}
	return sweeping, swept
}
