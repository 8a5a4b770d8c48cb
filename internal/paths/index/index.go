// Package index numbers a route's paths in the order in which they are listed,
// and says where they go. All of it rests on one fact: the paths that take a
// given step from a state number the ways on from where that step lands.
package index

import (
	"encoding/binary"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/model"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Path is the steps of a path, or of a leg of one.
type Path = []model.StepIndex

// Index is safe for concurrent use. A path's rank is a number in mixed radix, with a digit for each leg.
type Index struct {
	Total *big.Int
	route *model.Route
	legs  []leg

	findingSpace sync.Mutex // an open leg has none until Shares needs it
}

// leg numbers the paths of one leg. It takes many at once, since a checkpointed
// one serves them all in a single pass. It may consume the ranks.
type leg interface {
	total() *big.Int
	rank(job work.Job, paths []Path) ([]*big.Int, error)
	unrank(job work.Job, ranks []*big.Int) ([]Path, error)
	sample(job work.Job, sources []*rand.Rand) ([]Path, error)
}

// New builds the index of a route.
func New(job work.Job, route *model.Route) (*Index, error) {
	x := &Index{Total: new(big.Int), route: route}
	route.Steps.Vectors() // so that later calls may be concurrent
	if route.Hopeless() {
		return x, nil
	}
	const stepBytes = 8
	if err := job.Afford(work.Cost{Bytes: stepBytes * route.MostSteps()}); err != nil {
		return nil, err
	}
	var totals []*big.Int
	job = job.Part(1 / float64(len(route.Legs)))
	for i := range route.Legs {
		l, err := newLeg(job, &route.Legs[i])
		if err != nil {
			return nil, err
		}
		if held, ok := l.(*checkpoints); ok && job.MaxBytes > 0 {
			job.MaxBytes = max(job.MaxBytes-held.bytes, 1)
		}
		x.legs, totals = append(x.legs, l), append(totals, l.total())
	}
	var err error
	x.Total, err = bignum.Product(job, totals)
	return x, err
}

func newLeg(job work.Job, p *model.Problem) (leg, error) {
	switch {
	case p.Open() && p.Independent:
		return newOpenBox(job, p)
	case p.Open() && p.To == nil:
		return newOpenSpace(job, p)
	}
	space, err := p.Space(job.Ctx)
	if err != nil {
		return nil, err
	}
	return newCheckpoints(job, space)
}

// Batch returns how many paths to handle at once.
func (x *Index) Batch(job work.Job) int {
	const pathBytes, mostBytes = 800, 32 << 20
	budget := float64(mostBytes)
	if job.MaxBytes > 0 {
		budget = min(budget, job.MaxBytes/8)
	}
	return 1 + int(budget/(pathBytes+6*x.route.MostSteps()+float64(x.Total.BitLen())/4))
}

// Rank returns the ranks of paths, each as Route.Split returns it.
func (x *Index) Rank(job work.Job, paths [][]Path) ([]*big.Int, error) {
	ranks := make([]*big.Int, len(paths))
	for i, l := range x.legs {
		parts := make([]Path, len(paths))
		for j, path := range paths {
			parts[j] = path[i]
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
	return x.concatenate(job, len(ranks), func(job work.Job, i int) ([]Path, error) { return x.legs[i].unrank(job, digits[i]) })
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
	paths := slices.Repeat([]Path{{}}, n)
	for i := range x.legs {
		parts, err := legPaths(job.Part(1/float64(len(x.legs))), i)
		if err != nil {
			return nil, err
		}
		for j, part := range parts {
			paths[j] = append(paths[j], part...)
		}
	}
	return paths, nil
}

// uniformBelow draws a number from 0 to limit−1, by rejection, so exactly uniformly.
func uniformBelow(source *rand.Rand, limit *big.Int) *big.Int {
	words := make([]big.Word, len(limit.Bits()))
	for {
		for i := range words {
			words[i] = big.Word(source.Uint64())
		}
		words[len(words)-1] >>= 64*len(words) - limit.BitLen()
		if n := new(big.Int).SetBits(words); n.Cmp(limit) < 0 {
			return n
		}
	}
}

// mapEach applies f to each input, on every core.
func mapEach[In, Out any](job work.Job, inputs []In, f func(job work.Job, input In) (Out, error)) ([]Out, error) {
	const mostTasks = 256
	outputs, tasks := make([]Out, len(inputs)), min(len(inputs), mostTasks)
	return outputs, job.Each(tasks, func(_, task int) (err error) {
		for i := task * len(inputs) / tasks; i < (task+1)*len(inputs)/tasks && err == nil; i++ {
			outputs[i], err = f(job.Part(1/float64(len(inputs))), inputs[i])
		}
		return err
	})
}
