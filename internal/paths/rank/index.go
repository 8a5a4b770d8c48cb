// Package rank numbers a graph's paths in the order in which they are listed,
// draws them at random, and says where they go.
//
// All of it rests on one fact: the paths that take a given step from a state
// number the ways on from where that step lands. Of the 6 paths across a 2×2
// board, 3 go on from R, so those that start with D have the ranks 3 to 5. Of
// those, 2 go on from DR, so DDRR has the rank 3 + 2 = 5. A uniform path is that
// of a uniform rank. This is Wilf's ranking scheme, also called the recursive
// method (Nijenhuis and Wilf, Combinatorial Algorithms).
//
// A path with a weight takes up so many ranks, once the weights are scaled to integers. So
// the path of a uniform rank is then drawn in proportion to its weight.
//
// With nothing blocked, the ways on are closed forms (open.go). Otherwise they
// come from a backward pass, of which about √levels layers are kept, and the rest
// are made again as they are needed (checkpoints.go). A call then costs at most
// one more pass, however many paths it is given.
package rank

import (
	"encoding/binary"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/count/formula"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Path is a path, or a leg of one.
type Path = graph.Path

// Index is safe for concurrent use. A path's rank is a number in mixed radix,
// with a digit for each of the graph's legs.
type Index struct {
	Total *big.Int // with weights, their sum times some positive scale
	graph *graph.Graph
	legs  []numbering

	findingSpace sync.Mutex // an open leg has none until Shares needs it
}

// numbering numbers the paths of one leg. It takes many at once, since a checkpointed
// one serves them all in a single pass. It may consume the ranks.
type numbering interface {
	total() *big.Int
	rank(job work.Job, paths []Path) ([]*big.Int, error)
	unrank(job work.Job, ranks []*big.Int) ([]Path, error)
	sample(job work.Job, sources []*rand.Rand) ([]Path, error)
}

// New builds the index of a graph.
func New(job work.Job, g *graph.Graph) (*Index, error) {
	x := &Index{Total: new(big.Int), graph: g}
	g.Steps.Vectors() // so that later calls may be concurrent
	if g.Hopeless() {
		return x, nil
	}
	const stepBytes = 8 // for a path, and its copies
	if err := job.Afford(work.Cost{Bytes: stepBytes * g.MostSteps()}); err != nil {
		return nil, err
	}
	var totals []*big.Int
	job = job.Part(1 / float64(len(g.Legs())))
	for _, leg := range g.Legs() {
		n, err := newNumbering(job, leg)
		if err != nil {
			return nil, err
		}
		if held, ok := n.(*checkpoints); ok && job.MaxBytes > 0 {
			job.MaxBytes = max(job.MaxBytes-held.bytes, 1)
		}
		x.legs, totals = append(x.legs, n), append(totals, n.total())
	}
	var err error
	x.Total, err = bignum.Product(job, totals)
	return x, err
}

func newNumbering(job work.Job, leg *graph.Graph) (numbering, error) {
	if leg.Avoids != nil {
		return newAvoiding(job, leg)
	}
	if box, ok := leg.Box(); ok && box.Open() {
		total, err := count.Graph(job, leg, 0)
		return &openBox{box.Origin, box.Sides, sum(box.Sides), total}, err
	}
	if formula.IsTree(leg) {
		total, err := count.Graph(job, leg, 0)
		return &openTree{leg.Origin, leg.Steps.Len(), leg.Length, total}, err
	}
	space, err := leg.Space(job.Ctx)
	if err == nil {
		space, err = space.Weighed(job.Ctx, 0, true)
	}
	if err != nil {
		return nil, err
	}
	return newCheckpoints(job, space)
}

// Batch returns how many paths to handle at once.
func (x *Index) Batch(job work.Job) int {
	const pathBytes, mostBytes = 800, 32 << 20 // the first is mostly a sample's random source
	budget := float64(mostBytes)
	if job.MaxBytes > 0 {
		budget = min(budget, job.MaxBytes/8)
	}
	return 1 + int(budget/(pathBytes+6*x.graph.MostSteps()+float64(x.Total.BitLen())/4))
}

// Rank returns the ranks of paths that the graph's Follow has accepted.
func (x *Index) Rank(job work.Job, paths []Path) ([]*big.Int, error) {
	ranks, rest := make([]*big.Int, len(paths)), slices.Clone(paths)
	for i, l := range x.legs {
		parts := slices.Clone(rest)
		if i < len(x.legs)-1 {
			x.cut(x.graph.Legs()[i], parts, rest)
		}
		digits, err := l.rank(job.Part(1/float64(len(x.legs))), parts)
		if err != nil {
			return nil, err
		}
		for j, digit := range digits {
			if i > 0 {
				digit.Add(digit, ranks[j].Mul(ranks[j], l.total()))
			}
			ranks[j] = digit
		}
	}
	return ranks, nil
}

// cut takes paths from the start of a leg, and splits each into that leg's part and the rest.
func (x *Index) cut(leg *graph.Graph, parts, rest []Path) {
	levels := leg.Last()
	for j, path := range rest {
		n := 0
		for level := 0; level < levels; n++ {
			level += leg.Steps.Rise(int(path.Steps[n]))
		}
		parts[j].Steps, rest[j] = path.Steps[:n], Path{From: leg.To, Steps: path.Steps[n:]}
	}
}

// Unrank is the inverse of Rank, for ranks from 0 to Total−1.
func (x *Index) Unrank(job work.Job, ranks []*big.Int) ([]Path, error) {
	digits := make([][]*big.Int, len(x.legs))
	for _, rank := range ranks {
		rest := new(big.Int).Set(rank)
		for i := len(x.legs) - 1; i > 0; i-- {
			_, digit := rest.QuoRem(rest, x.legs[i].total(), new(big.Int))
			digits[i] = append(digits[i], digit)
		}
		digits[0] = append(digits[0], rest)
	}
	return x.concatenate(job, len(ranks),
		func(job work.Job, i int) ([]Path, error) { return x.legs[i].unrank(job, digits[i]) })
}

// Sample returns n uniform paths, of which there must be some. Each depends only
// on the seed and its own number, counted from first.
func (x *Index) Sample(job work.Job, seed uint64, first, n int) ([]Path, error) {
	sources := make([]*rand.Rand, n)
	for i := range sources {
		var key [32]byte
		binary.LittleEndian.PutUint64(key[:], seed)
		binary.LittleEndian.PutUint64(key[8:], uint64(first+i))
		sources[i] = rand.New(rand.NewChaCha8(key))
	}
	return x.concatenate(job, n, func(job work.Job, i int) ([]Path, error) { return x.legs[i].sample(job, sources) })
}

func (x *Index) concatenate(job work.Job, n int, legPaths func(job work.Job, leg int) ([]Path, error)) ([]Path, error) {
	paths := make([]Path, n)
	for i := range x.legs {
		parts, err := legPaths(job.Part(1/float64(len(x.legs))), i)
		if err != nil {
			return nil, err
		}
		for j, part := range parts {
			if i == 0 {
				paths[j].From = part.From
			}
			paths[j].Steps = append(paths[j].Steps, part.Steps...)
		}
	}
	return paths, nil
}

// uniformRanks draws a number from 0 to total−1 from each source. It draws by rejection, and so exactly uniformly.
func uniformRanks(sources []*rand.Rand, total *big.Int) (ranks []*big.Int) {
	for len(ranks) < len(sources) {
		words := make([]big.Word, len(total.Bits()))
		for i := range words {
			words[i] = big.Word(sources[len(ranks)].Uint64())
		}
		words[len(words)-1] >>= 64*len(words) - total.BitLen()
		if rank := new(big.Int).SetBits(words); rank.Cmp(total) < 0 {
			ranks = append(ranks, rank)
		}
	}
	return ranks
}

// mapEach applies f to each input, on every core.
func mapEach[In, Out any](job work.Job, inputs []In, f func(job work.Job, input In) (Out, error)) ([]Out, error) {
	const mostTasks = 256
	outputs := make([]Out, len(inputs))
	return outputs, job.EachChunk(len(inputs), len(inputs)/mostTasks+1, func(_, first, end int) (err error) {
		for i := first; i < end && err == nil; i++ {
			outputs[i], err = f(job.Part(1/float64(len(inputs))), inputs[i])
		}
		return err
	})
}
