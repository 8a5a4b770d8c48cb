package rank

import (
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/walk"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// Shares visits every point that is on some path, by ascending level, with its level
// in its leg, its point and the share of all paths that pass through it.
func (x *Index) Shares(job work.Job, visit func(level int, point []int, share float64)) error {
	if x.Total.Sign() == 0 {
		return nil
	}
	if a, avoids := x.legs[0].(*avoiding); avoids {
		return a.visitShares(job, visit)
	}
	job = job.Part(1 / float64(len(x.legs)))
	if x.graph.Features()&^graph.HasVia != 0 { // a point may be in many modes, and on many levels
		sums := &pointSums{byLevel: !x.graph.HidesTime(), visit: visit, placeOf: map[string]int{}}
		defer sums.flush()
		visit = sums.add
	}
	for i, l := range x.legs {
		c, held := l.(*checkpoints)
		part := job
		if !held {
			x.findingSpace.Lock()
			space, err := x.graph.Legs()[i].Space(job.Ctx)
			x.findingSpace.Unlock()
			if err != nil {
				return err
			}
			c, err = newCheckpoints(job.Part(0.2), space)
			if err != nil {
				return err
			}
			part = job.Part(0.8)
		}
		if err := c.shares(part, i > 0, visit); err != nil {
			return err
		}
	}
	return nil
}

// shares runs a forward pass beside the backward one. A state's share is the ways
// there, times the ways on, over the total. Those may be far beyond a float64, so
// their exponents are kept apart. A later leg skips its start, which ended the leg before.
func (c *checkpoints) shares(job work.Job, skipStart bool, visit func(level int, point []int, share float64)) error {
	mantissa := new(big.Float)
	totalExponent := new(big.Float).SetInt(c.starts.total).MantExp(mantissa)
	totalFraction, _ := mantissa.Float64()
	forward := walk.NewPass(c.forward, c.arith, c.forward.Last)
	point, direction := make([]int, len(c.forward.Frame.Origin)), c.forward.Frame.Basis[c.forward.Coordinates()-1]
	visitLevel := func(ahead, behind *cells.Layer) error {
		return walk.EachOverlap(ahead, ahead.Runs, behind, c.forward.Centre, func(u []int, xs, ys []uint64) error {
			c.forward.Frame.Point(point, u)
			for ; len(xs) > 0; xs, ys = xs[ahead.Width:], ys[:len(ys)-behind.Width] {
				to, toExponent := c.arith.Scaled(xs[:ahead.Width])
				on, onExponent := c.arith.Scaled(ys[len(ys)-behind.Width:])
				if to*on > 0 {
					share := math.Ldexp(to*on/totalFraction, toExponent+onExponent-totalExponent)
					visit(ahead.Level, point, max(share, math.SmallestNonzeroFloat64))
				}
				for axis, d := range direction {
					point[axis] += d
				}
			}
			return job.Err()
		})
	}
	for block := len(c.saved) - 1; block >= 0; block-- {
		layers, err := c.replay(job, block, min((block+1)*c.spacing, c.forward.Last), nil)
		if err != nil {
			return err
		}
		if block > 0 {
			layers = layers[cells.After(layers, block*c.spacing):]
		}
		for _, behind := range slices.Backward(layers) {
			level := c.forward.Last - behind.Level
			if err := forward.Advance(job, level); err != nil {
				return err
			}
			if ahead := forward.Layer(); ahead != nil && (level > 0 || !skipStart) {
				if err := visitLevel(ahead, behind); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// pointSums adds up the shares of the states at each point.
type pointSums struct {
	byLevel bool // a point on another level is another point
	visit   func(level int, point []int, share float64)

	level   int
	placeOf map[string]int
	points  [][]int
	shares  []float64
	key     []byte
}

func (s *pointSums) add(level int, point []int, share float64) {
	if s.byLevel && level != s.level {
		s.flush()
	}
	s.level, s.key = level, vec.AppendKey(s.key[:0], point)
	if place, known := s.placeOf[string(s.key)]; known {
		s.shares[place] += share
		return
	}
	s.placeOf[string(s.key)] = len(s.points)
	s.points, s.shares = append(s.points, slices.Clone(point)), append(s.shares, share)
}

func (s *pointSums) flush() {
	for i, point := range s.points {
		s.visit(s.level, point, s.shares[i])
	}
	s.points, s.shares = s.points[:0], s.shares[:0]
	clear(s.placeOf)
}
