package frontier

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A matrix holds a count for each word. The word is cut at a middle column, the pivot. Its near half has the pivot
// and the point that the sweep has come to, and picks a row. Its far half picks a cell of that row, by its place
// in a list of all the far halves whose brackets would match. So a cell needs no key.
//
// What happens at a point depends on the near half, and changes only that half, so whole rows are added as
// vectors, or just renamed. The exception is the bracket that a join turns in the far half. When the sweep crosses the
// pivot the matrix is transposed, and the halves change places.
type matrix[T digit] struct {
	*grid
	modulus      uint64
	add          func(row, addends []T)
	forks, width int

	pivot      int
	leftIsNear bool
	rows       []row[T]
	far        map[int][]word     // by their rise, in ascending order
	turns      map[[2]int][]int32 // see listTurns
	chunks     chunks[T]

	adders []*adder[T] // for each thread
	sets   [][]row[T]
	setOf  table
}

// A digit is a residue, or one word of an exact count. Small residues take half the memory, and so half the time.
type digit interface{ uint32 | uint64 }

// A row has a cell for each far half that goes with its near one.
type row[T digit] struct {
	near  word
	cells []T
}

// rise returns how many more opening brackets a word has than closing ones.
func (w word) rise() int {
	const lowBits = 0x5555555555555555
	return bits.OnesCount64(uint64(w)&lowBits) - bits.OnesCount64(uint64(w)>>1&lowBits)
}

// farRise returns the rise of the far halves that go with a near half.
func (m *matrix[T]) farRise(near word) int { return m.first.rise() - near.rise() }

// split returns the halves of a word.
func (m *matrix[T]) split(w word) (near, far word) {
	if near = w >> (2 * m.pivot) << (2 * m.pivot); m.leftIsNear {
		near = w & (4<<(2*m.pivot) - 1)
	}
	return near, w ^ near
}

// countByMatrix returns the paths across a grid. The shares are those of its points in the work.
func countByMatrix[T digit](job work.Job, g *grid, shares []float64, modulus uint64,
	add func(row, addends []T)) (*big.Int, error) {
	m := &matrix[T]{grid: g, modulus: modulus, add: add, width: g.width(0, modulus)}
	m.pivot, m.leftIsNear = (g.columns-1)/2, true
	near, far := m.split(g.first)
	m.listFar(far)
	m.rows = []row[T]{{near, make([]T, len(m.far[far.rise()])*m.width)}}
	m.rows[0].cells[m.placeOf(far)*m.width] = T(oneCount(1, modulus).words[0])
	for range job.Threads {
		m.adders = append(m.adders, &adder[T]{matrix: m, store: store[T]{chunks: &m.chunks}})
	}
	for done := 0; done < len(g.junctions); {
		few, err := m.passSome(job, g.junctions[done:])
		for ; few > 0 && err == nil; few, done = few-1, done+1 {
			err = job.Advance(shares[done])
		}
		if err != nil {
			return nil, err
		}
	}
	return m.count(g.last), nil
}

func (m *matrix[T]) placeOf(far word) int {
	place, _ := slices.BinarySearch(m.far[far.rise()], far)
	return place
}

// count returns the count that the matrix holds for a word.
func (m *matrix[T]) count(w word) *big.Int {
	near, far := m.split(w)
	i := slices.IndexFunc(m.rows, func(r row[T]) bool { return r.near == near })
	if i < 0 || !slices.Contains(m.far[far.rise()], far) {
		return new(big.Int)
	}
	var words []big.Word
	for _, own := range m.rows[i].cells[m.placeOf(far)*m.width:][:m.width] {
		words = append(words, big.Word(own))
	}
	return new(big.Int).SetBits(words)
}

// listFar lists the far halves whose brackets lie in the columns in which a given word isn't blank. So a column
// that a wall shuts takes no room.
func (m *matrix[T]) listFar(used word) {
	halves := []word{blank}
	for i := range m.columns {
		column, isValid := i, func(w word) bool { return w.rise() >= m.first.rise() }
		if m.leftIsNear { // the half is then read from its right end
			column, isValid = m.columns-1-i, func(w word) bool { return w.rise() <= 0 }
		}
		for j, n := 0, len(halves); j < n && used.at(column) != blank; j++ {
			for _, bracket := range []word{opening, closing} {
				if longer := halves[j].with(column, bracket); isValid(longer) {
					halves = append(halves, longer)
				}
			}
		}
	}
	slices.Sort(halves)
	m.far = map[int][]word{}
	for _, half := range halves {
		m.far[half.rise()] = append(m.far[half.rise()], half)
	}
	m.listTurns()
}

// listTurns notes where each far half goes when its bracket at some depth is turned. The key is its rise,
// and the depth.
func (m *matrix[T]) listTurns() {
	bracket := closing
	if m.leftIsNear {
		bracket = opening
	}
	m.turns = map[[2]int][]int32{}
	for rise, halves := range m.far {
		for depth := 1; depth <= m.columns; depth++ {
			var places []int32
			for _, half := range halves {
				if turned, left := turnPartner(half, m.pivot, bracket, depth, m.columns); left == 0 {
					places = append(places, int32(m.placeOf(turned)))
				}
			}
			if places == nil {
				break
			}
			m.turns[[2]int{rise, depth}] = places
		}
	}
}

// passSome takes the matrix past the first few of some points, and returns how many.
//
// A point changes whether a column is blank only for itself and the next point. So rows that differ in which of the
// other columns are blank don't meet. Each set of rows that agree there goes past all the few points by itself,
// while it is in the cache, and the threads share out the sets.
func (m *matrix[T]) passSome(job work.Job, junctions []junction) (int, error) {
	const otherColumns, lowBits = 4, 0x5555555555555555
	isFar := func(c junction) bool { return c.next != m.pivot && c.next < m.pivot != m.leftIsNear }
	if isFar(junctions[0]) {
		if err := m.transpose(job); err != nil {
			return 0, err
		}
	}
	touched, few := blank, 0
	for ; few < len(junctions) && !isFar(junctions[few]); few++ {
		c := junctions[few]
		more := touched.with(c.column, opening).with(c.next, opening)
		if few > 0 && bits.OnesCount64(uint64(more)) > max(m.pivot+1-otherColumns, 2) {
			break
		}
		if touched = more; c.down && c.on {
			m.forks++
		}
	}
	sets := m.sets[:0]
	m.setOf.reset(1 << (m.pivot + 2))
	for _, r := range m.rows {
		number := m.setOf.add(state{uint64((r.near | r.near>>1) & lowBits &^ touched)})
		if int(number) == len(sets) {
			sets = slices.Grow(sets, 1)[:number+1]
			sets[number] = sets[number][:0]
		}
		sets[number] = append(sets[number], r)
	}
	slices.SortFunc(sets, func(a, b []row[T]) int { return len(b) - len(a) })
	err := m.threads(job).Each(len(sets), func(worker, i int) error {
		for _, c := range junctions[:few] {
			sets[i] = m.adders[worker].pass(sets[i], &c)
		}
		return nil
	})
	m.rows, m.sets = m.rows[:0], sets
	for _, set := range sets {
		m.rows = append(m.rows, set...)
	}
	return few, err
}

// threads returns the job, with only one thread if the matrix is small.
func (m *matrix[T]) threads(job work.Job) work.Job {
	const fewRows = 500
	if len(m.rows) < fewRows {
		return job.WithThreads(1)
	}
	return job
}
