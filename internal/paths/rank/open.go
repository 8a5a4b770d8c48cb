package rank

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// How often a long path looks for cancellation. A step works on long numbers, and a draw on none.
const stepsBetweenChecks, drawsBetweenChecks = 64, 1 << 16

// openBox is a leg whose paths are all the arrangements of its steps. Of the
// ways to go on with n steps left, the share that starts with step i is left[i]/n.
type openBox struct {
	from, sides []int
	length      int
	count       *big.Int
}

func (b *openBox) total() *big.Int { return b.count }

func (b *openBox) sample(job work.Job, sources []*rand.Rand) ([]Path, error) {
	return mapEach(job, sources, func(job work.Job, source *rand.Rand) (Path, error) {
		left, path := slices.Clone(b.sides), make([]stepset.Index, b.length)
		for i := range path {
			step := stepAt(left, source.IntN(b.length-i))
			left[step]--
			path[i] = stepset.Index(step)
			if i%drawsBetweenChecks == 0 && job.Err() != nil {
				break
			}
		}
		return Path{From: b.from, Steps: path}, job.Advance(1)
	})
}

// stepAt returns the step at a place among the steps that are left, when sorted.
func stepAt(left []int, place int) int {
	step := 0
	for ; place >= left[step]; step++ {
		place -= left[step]
	}
	return step
}

// An arrangements counts the ways to finish a path of an open box, as the path is followed step by
// step.
type arrangements struct {
	left          []int
	n             int
	ways, skipped *big.Int
	factor        big.Int
}

// newArrangements refuses a tail whose quadratic cost is over the limit.
func newArrangements(job work.Job, left []int, n int) (*arrangements, error) {
	const wordSeconds = 4e-9
	if err := job.Afford(work.Cost{Seconds: float64(n) * bignum.MultinomialBits(left) / 64 * wordSeconds}); err != nil {
		return nil, err
	}
	ways, err := bignum.Multinomial(job.Part(0), left)
	return &arrangements{left: left, n: n, ways: ways, skipped: new(big.Int)}, err
}

// take takes a step, and returns how many arrangements come before those that start with it.
func (a *arrangements) take(step int) *big.Int {
	a.scale(a.skipped, sum(a.left[:step]))
	a.scale(a.ways, a.left[step])
	a.left[step]--
	a.n--
	return a.skipped
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

// scale sets z to the share count/n of the ways.
func (a *arrangements) scale(z *big.Int, count int) {
	z.Mul(a.ways, a.factor.SetInt64(int64(count)))
	z.Quo(z, a.factor.SetInt64(int64(a.n)))
}

// rank skips the steps that a path shares with the first path of all, since they add nothing to its
// rank.
func (b *openBox) rank(job work.Job, paths []Path) ([]*big.Int, error) {
	return mapEach(job, paths, func(job work.Job, whole Path) (*big.Int, error) {
		path := whole.Steps
		left := slices.Clone(b.sides)
		for ; len(path) > 0 && int(path[0]) == stepAt(left, 0); path = path[1:] {
			left[path[0]]--
		}
		tail, err := newArrangements(job, left, len(path))
		rank := new(big.Int)
		for i := 0; i < len(path) && err == nil; i++ {
			rank.Add(rank, tail.take(int(path[i])))
			if i%stepsBetweenChecks == 0 {
				err = job.Advance(min(1, stepsBetweenChecks/float64(len(path))))
			}
		}
		return rank, err
	})
}

func (b *openBox) unrank(job work.Job, ranks []*big.Int) ([]Path, error) {
	return mapEach(job, ranks, func(job work.Job, rank *big.Int) (Path, error) {
		path, left := b.sortedBeginning(rank)
		n := b.length - len(path)
		tail, err := newArrangements(job, left, n)
		var place big.Int
		for i := 0; i < n && err == nil; i++ {
			place.Quo(place.Mul(rank, big.NewInt(int64(tail.n))), tail.ways)
			step := stepAt(left, int(place.Int64()))
			rank.Sub(rank, tail.take(step))
			path = append(path, stepset.Index(step))
			if i%stepsBetweenChecks == 0 {
				err = job.Advance(min(1, stepsBetweenChecks/float64(n)))
			}
		}
		return Path{From: b.from, Steps: path}, err
	})
}

// sortedBeginning returns steps that the path of a rank shares with the first
// path, and the counts of the rest. So a small rank needs only small numbers.
func (b *openBox) sortedBeginning(rank *big.Int) (path []stepset.Index, left []int) {
	// MultinomialBits is an upper bound, but exceeds the truth by less than this.
	margin := 64 + float64(len(b.sides)) + float64(rank.BitLen())/1024
	left, path = slices.Clone(b.sides), make([]stepset.Index, 0, b.length)
	for step := range left {
		for stride := left[step]; stride > 0; stride /= 2 {
			for left[step] >= stride {
				left[step] -= stride
				if bignum.MultinomialBits(left) < float64(rank.BitLen())+margin {
					left[step] += stride
					break
				}
				for range stride {
					path = append(path, stepset.Index(step))
				}
			}
		}
		if left[step] > 0 {
			break
		}
	}
	return path, left
}

// openTree is a leg with a free end and nothing blocked. A path is its rank's digits.
type openTree struct {
	from          []int
	steps, length int
	count         *big.Int
}

func (s *openTree) total() *big.Int { return s.count }

func (s *openTree) sample(job work.Job, sources []*rand.Rand) ([]Path, error) {
	return mapEach(job, sources, func(job work.Job, source *rand.Rand) (Path, error) {
		path := make([]stepset.Index, s.length)
		for i := range path {
			path[i] = stepset.Index(source.IntN(s.steps))
			if i%drawsBetweenChecks == 0 && job.Err() != nil {
				break
			}
		}
		return Path{From: s.from, Steps: path}, job.Advance(1)
	})
}

func (s *openTree) rank(job work.Job, paths []Path) ([]*big.Int, error) {
	base := big.NewInt(int64(s.steps))
	return mapEach(job, paths, func(job work.Job, whole Path) (*big.Int, error) {
		path := whole.Steps
		rank, digit := new(big.Int), new(big.Int)
		for i := 0; i < len(path) && job.Err() == nil; i++ {
			rank.Add(rank.Mul(rank, base), digit.SetInt64(int64(path[i])))
		}
		return rank, job.Advance(1)
	})
}

func (s *openTree) unrank(job work.Job, ranks []*big.Int) ([]Path, error) {
	base := big.NewInt(int64(s.steps))
	return mapEach(job, ranks, func(job work.Job, rank *big.Int) (Path, error) {
		path, digit := make([]stepset.Index, s.length), new(big.Int)
		for i := len(path) - 1; rank.Sign() > 0 && job.Err() == nil; i-- {
			rank.QuoRem(rank, base, digit)
			path[i] = stepset.Index(digit.Int64())
		}
		return Path{From: s.from, Steps: path}, job.Advance(1)
	})
}
