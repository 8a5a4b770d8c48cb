package rank

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// follower is one path on its way through the checkpoints. Either its steps are
// known, and its rank is being added up, or its rank is being spent on steps.
type follower struct {
	u     []int // its state
	rank  *big.Int
	path  Path
	taken int
	ended bool
}

// passOver turns a rank among the paths that have some weight ahead of them into one among
// the same paths without it. Each had that many times as many ranks. Nil is no weight.
func (f *follower) passOver(weight *big.Int) {
	if weight != nil {
		f.rank.Quo(f.rank, weight)
	}
}

func (c *checkpoints) total() *big.Int { return c.starts.total }

func (c *checkpoints) sample(job work.Job, sources []*rand.Rand) ([]Path, error) {
	ranks := make([]*big.Int, len(sources))
	for i, source := range sources {
		ranks[i] = uniformBelow(source, c.starts.total)
	}
	return c.unrank(job, ranks)
}

func (c *checkpoints) rank(job work.Job, paths []Path) ([]*big.Int, error) {
	followers, ranks := make([]*follower, len(paths)), make([]*big.Int, len(paths))
	for i, path := range paths {
		start := c.starts.at(path.From)
		ranks[i] = new(big.Int).Set(start.ways)
		followers[i] = &follower{u: slices.Clone(start.u), rank: ranks[i], path: path}
	}
	return ranks, c.follow(job, followers, func(f *follower, step int, ways *big.Int) bool {
		own := stop
		if f.taken < len(f.path.Steps) {
			own = int(f.path.Steps[f.taken])
		}
		if step != own {
			f.rank.Add(f.rank, ways)
		}
		return step == own
	})
}

func (c *checkpoints) unrank(job work.Job, ranks []*big.Int) ([]Path, error) {
	followers, paths := make([]*follower, len(ranks)), make([]Path, len(ranks))
	for i, rank := range ranks {
		start := c.starts.of(rank)
		followers[i] = &follower{u: slices.Clone(start.u), rank: rank.Sub(rank, start.ways), path: Path{From: start.point}}
		followers[i].passOver(start.weight)
	}
	err := c.follow(job, followers, func(f *follower, step int, ways *big.Int) bool {
		if f.rank.Cmp(ways) >= 0 {
			f.rank.Sub(f.rank, ways)
			return false
		}
		if step != stop {
			f.path.Steps = append(f.path.Steps, stepset.Index(step))
		}
		return true
	})
	for i, f := range followers {
		paths[i] = f.path
	}
	return paths, err
}

// stop stands for a step where a path may end. That comes before all the ways to go on.
const stop = -1

// takes is asked in order about each step by which some paths go on, with their
// number, until it says that the follower takes that one.
type takes func(f *follower, step int, ways *big.Int) bool

// follow takes the followers to the end, all through one block and then the next.
func (c *checkpoints) follow(job work.Job, followers []*follower, takes takes) error {
	for block := len(c.saved) - 1; block >= 0 && len(followers) > 0; block-- {
		floor, top := block*c.spacing, min((block+1)*c.spacing, c.backward.Last)
		var states [][]int
		for i := 0; i < len(followers) && !c.whole; i++ {
			states = append(states, vec.Difference(c.forward.Centre, followers[i].u))
		}
		layers, err := c.replay(job, block, max(top-1, floor), c.backward.FencesBefore(states))
		if err != nil {
			return err
		}
		_, err = mapEach(job.Part(1/float64(len(c.saved))), followers, func(job work.Job, f *follower) (struct{}, error) {
			c.cross(f, layers, floor, takes)
			return struct{}{}, job.Advance(1)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// cross moves a follower on until no more than so many levels are left. The layers
// have no path through a state that isn't allowed, so it needn't ask about those.
func (c *checkpoints) cross(f *follower, layers []*cells.Layer, left int, takes takes) {
	next, reversed, ways := make([]int, len(f.u)), make([]int, len(f.u)), new(big.Int)
	var scratch graph.Scratch
	space := c.forward
	for ; !f.ended && space.Last-f.u[0] > left; f.taken++ {
		if space.IsEnd(&scratch, f.u) {
			weight := space.WeightOf(&scratch, space.Modes[space.Mode(f.u)].AtEnd, f.u, f.u[0], space.Last+1)
			f.ended = takes(f, stop, cmp.Or(weight, ways.SetInt64(1)))
			if f.ended {
				return
			}
		}
		for arc := range space.Arcs(&scratch, next, f.u, 0) {
			for i, x := range next {
				reversed[i] = space.Centre[i] - x
			}
			if c.arith.Big(ways, cells.Find(layers, reversed[0]).At(reversed)).Sign() == 0 {
				continue
			}
			weight := space.WeightOf(&scratch, arc.Effect, next, f.u[0], next[0])
			if weight != nil {
				ways.Mul(ways, weight)
			}
			if takes(f, int(arc.Step), ways) {
				f.passOver(weight)
				break
			}
		}
		f.u, next = next, f.u
	}
}
