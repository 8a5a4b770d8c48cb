package bignum

import (
	"math/big"
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/num/ntt"
)

// multiplier is a job with room for transforms. It is passed by value, so what a
// callee takes of the room is free again when it returns.
type multiplier struct {
	job  work.Job
	room ntt.Buffer
}

// maxPooledRoom is 16 MiB. Keeping more would raise the peak of whatever runs next.
const maxPooledRoom = 16 << 20 / ntt.BufferBytes

var rooms sync.Pool

// roomFor is enough for a product of so many words, and for a level of a tree
// below it, where the nodes are not quite equal.
func roomFor(words int) int { return 2 * ntt.ShapeFor(words+words/32+8, words/2+8).Length() }

// withMultiplier runs task with room for products of up to the given length.
func withMultiplier(job work.Job, words int, task func(m multiplier) error) error {
	if words < tuned().parallelWords {
		job = job.WithThreads(1)
	}
	if words < 2*tuned().reusedWords {
		return task(multiplier{job: job})
	}
	room, _ := rooms.Get().(*ntt.Buffer)
	if need := roomFor(words); room == nil || len(*room) < need {
		room = new(ntt.NewBuffer(need))
	}
	if len(*room) <= maxPooledRoom {
		defer rooms.Put(room)
	}
	return task(multiplier{job, *room})
}

// part returns m for a sub-task that is the given fraction of its job.
func (m multiplier) part(fraction float64) multiplier {
	return multiplier{m.job.Part(fraction), m.room}
}

// take returns a buffer, and m without it.
func (m multiplier) take(length int) (ntt.Buffer, multiplier) {
	if len(m.room) < length {
		return ntt.NewBuffer(length), m
	}
	return m.room[:length], multiplier{m.job, m.room[length:]}
}

// jobFor is the job for one product of so many words.
func (m multiplier) jobFor(words int) work.Job {
	if words < tuned().parallelWords {
		return m.job.WithThreads(1)
	}
	return m.job
}

// each runs task on the nodes of one level of a tree, and advances the meter by 1.
// The threads share out the nodes, or else work on each in turn if they are few.
func (m multiplier) each(nodes, nodeWords int, task func(m multiplier, node int) error) error {
	const batchWords, fewPerThread = 2048, 4
	batch := ceilDiv(batchWords, nodeWords)
	batches := ceilDiv(nodes, batch)
	outer, inner := m.job.WithThreads(min(m.job.Threads, batches)), m.job.WithThreads(1)
	if threads := max(m.job.Threads, 1); nodes < fewPerThread*threads && nodes%threads != 0 && nodeWords >= tuned().parallelWords {
		outer, inner = inner, m.job
	}
	share := len(m.room) / outer.Threads
	return outer.Each(batches, func(worker, i int) error {
		own, end := multiplier{inner, m.room[worker*share:][:share]}, min((i+1)*batch, nodes)
		for node := i * batch; node < end; node++ {
			if err := task(own, node); err != nil {
				return err
			}
		}
		return inner.Advance(float64(end-i*batch) / float64(nodes))
	})
}

// factor is a number that is ready to multiply many others.
type factor struct {
	words    nat
	plan     ntt.Plan
	spectrum ntt.Buffer // nil if math/big is faster
}

// prepare readies y for products that wrap round at no fewer than cycle words.
// It also returns m without the room that the factor occupies.
func (m multiplier) prepare(y nat, cycle int) (factor, multiplier, error) {
	if len(y) < tuned().reusedWords {
		return factor{words: y}, m, nil
	}
	plan, err := ntt.NewPlan(m.job, ntt.ShapeFor(cycle, len(y)))
	if err != nil {
		return factor{}, m, err
	}
	spectrum, rest := m.take(plan.Length())
	return factor{y, plan, spectrum}, rest, plan.Transform(m.jobFor(cycle), spectrum, y)
}

// window sets z to the words of x·y that start at word from, within y's cycle.
// If the product fits the cycle, z is exact when from is 0, and otherwise at most
// 1 too small. It may overrun the cycle by from words, and z may then be 1 too
// large as well. Both errors are modulo z's size.
func (m multiplier) window(z nat, from int, x nat, y factor) error {
	if y.spectrum == nil {
		setWords(z, wordsFrom(new(big.Int).Mul(asInt(x), asInt(y.words)).Bits(), from))
		return m.job.Err()
	}
	scratch, _ := m.take(y.plan.Length())
	return y.plan.Mul(m.jobFor(y.plan.Words()), z, from, x, y.spectrum, scratch)
}

// stepsPerCheck is how many short steps are taken between checks for cancellation.
const stepsPerCheck = 1 << 14

func checkAt(job work.Job, step int) error {
	if step%stepsPerCheck != 0 {
		return nil
	}
	return job.Err()
}
