package frontier

import (
	"cmp"
	"maps"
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
	far        map[int][]word // by their rise, in ascending order
	turns      map[[2]int][]int32
	store      store[T]

	// These are the work of one point.
	numbers table
	sums    []sum[T]
	terms   []term
	uses    []int8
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

// farRise returns that of the far halves that go with a near one.
func (m *matrix[T]) farRise(near word) int { return m.first.rise() - near.rise() }

// split returns the halves of a word.
func (m *matrix[T]) split(w word) (near, far word) {
	if near = w >> (2 * m.pivot) << (2 * m.pivot); m.leftIsNear {
		near = w & (4<<(2*m.pivot) - 1)
	}
	return near, w ^ near
}

// countByMatrix returns the paths across a grid. The shares are those of its points in the work.
func countByMatrix[T digit](job work.Job, g *grid, shares []float64, modulus uint64, add func(row, addends []T)) (*big.Int, error) {
	m := &matrix[T]{grid: g, modulus: modulus, add: add, width: g.width(0, modulus)}
	m.pivot, m.leftIsNear = (g.columns-1)/2, true
	near, far := m.split(g.first)
	m.listFar(far)
	m.rows = []row[T]{{near, make([]T, len(m.far[far.rise()])*m.width)}}
	m.rows[0].cells[m.placeOf(far)*m.width] = T(oneCount(1, modulus).words[0])
	for i := range g.corners {
		if err := cmp.Or(m.pass(job, &g.corners[i]), job.Advance(shares[i])); err != nil {
			return nil, err
		}
	}
	return m.count(g.last), nil
}

func (m *matrix[T]) placeOf(far word) int {
	place, _ := slices.BinarySearch(m.far[far.rise()], far)
	return place
}

// count returns that of a word.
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
	m.far, m.turns = map[int][]word{}, map[[2]int][]int32{}
	for _, half := range halves {
		m.far[half.rise()] = append(m.far[half.rise()], half)
	}
}

// turned returns where each far half with some rise goes, when its bracket at some depth is turned.
func (m *matrix[T]) turned(rise, depth int) []int32 {
	key, column, bracket := [2]int{rise, depth}, m.pivot, closing
	if m.leftIsNear {
		bracket = opening
	}
	for i := len(m.turns[key]); i < len(m.far[rise]); i++ {
		half, _ := turnPartner(m.far[rise][i], column, bracket, depth, m.columns)
		m.turns[key] = append(m.turns[key], int32(m.placeOf(half)))
	}
	return m.turns[key]
}

// A sum is a new row, and the list of the old ones that are to be added to it.
type sum[T digit] struct {
	row[T]
	lastTerm int32 // or −1
	isNew    bool  // its cells hold nothing yet
}

// A term is an old row in a sum.
type term struct {
	row, before int32   // the earlier term of the same sum, or −1
	places      []int32 // unless nil, where each of its cells goes
}

// pass takes the matrix past a point.
func (m *matrix[T]) pass(job work.Job, c *corner) error {
	if c.next != m.pivot && c.next < m.pivot != m.leftIsNear {
		if err := m.transpose(job); err != nil {
			return err
		}
	}
	if c.down && c.on {
		m.forks++
	}
	m.listSums(c)
	words := 0
	for i := range m.sums {
		m.findCells(&m.sums[i])
		words += len(m.sums[i].cells)
	}
	err := inParts(job, len(m.sums), words, func(first, end int) {
		for i := first; i < end; i++ {
			m.addUp(&m.sums[i])
		}
	})
	for i, old := range m.rows {
		if m.uses[i] != claimed {
			m.store.put(old.cells)
		}
	}
	m.rows = m.rows[:0]
	for _, s := range m.sums {
		m.rows = append(m.rows, s.row)
	}
	return err
}

// listSums finds the new rows, and how many of them use each old one.
func (m *matrix[T]) listSums(c *corner) {
	m.numbers.reset(2 * len(m.rows))
	m.sums, m.terms, m.uses = m.sums[:0], m.terms[:0], m.uses[:0]
	var changes []change
	for i, old := range m.rows {
		changes = c.changes(changes[:0], old.near, m.columns)
		m.uses = append(m.uses, int8(len(changes)))
		for _, to := range changes {
			number := m.numbers.add(state{uint64(to.word)})
			if int(number) == len(m.sums) {
				m.sums = append(m.sums, sum[T]{row: row[T]{near: to.word}, lastTerm: -1})
			}
			own := term{row: int32(i), before: m.sums[number].lastTerm}
			if to.depth > 0 {
				own.places = m.turned(m.farRise(old.near), to.depth)
			}
			m.sums[number].lastTerm, m.terms = int32(len(m.terms)), append(m.terms, own)
		}
	}
}

// claimed stands for the uses of an old row whose cells have become those of a new one.
const claimed = -1

// findCells gives a sum the cells of one of its terms, if no other sum would see them change, and otherwise new ones.
func (m *matrix[T]) findCells(s *sum[T]) {
	isAlone := m.terms[s.lastTerm].before < 0
	for next := &s.lastTerm; *next >= 0; next = &m.terms[*next].before {
		if t := m.terms[*next]; t.places == nil && (m.uses[t.row] == 1 || isAlone && m.uses[t.row] != claimed) {
			s.cells, m.uses[t.row], *next = m.rows[t.row].cells, claimed, t.before
			return
		}
	}
	s.cells, s.isNew = m.store.get(len(m.far[m.farRise(s.near)])*m.width), true
}

func (m *matrix[T]) addUp(s *sum[T]) {
	for i := s.lastTerm; i >= 0; i = m.terms[i].before {
		t, from := &m.terms[i], m.rows[m.terms[i].row].cells
		switch {
		case t.places == nil && s.isNew:
			copy(s.cells, from)
		case t.places == nil:
			m.add(s.cells, from)
		default:
			if s.isNew {
				clear(s.cells)
			}
			for j, place := range t.places {
				m.add(s.cells[int(place)*m.width:][:m.width], from[j*m.width:])
			}
		}
		s.isNew = false
	}
}

// A block is the rows whose near halves have the same rise and the same letter at the pivot. It is transposed by itself.
type block[T digit] struct {
	old, fresh []row[T]
	places     []int32 // of each old row's near half, among the new far halves
}

// transpose makes the near halves far, and the far ones near.
func (m *matrix[T]) transpose(job work.Job) error {
	const rowsAtOnce = 32 // new ones, which then stay in the cache
	blocks, used := map[int]*block[T]{}, blank
	slices.SortFunc(m.rows, func(a, b row[T]) int { return cmp.Compare(a.near, b.near) })
	for _, r := range m.rows {
		key := 4*r.near.rise() + int(r.near.at(m.pivot))
		if blocks[key] == nil {
			blocks[key] = new(block[T])
		}
		blocks[key].old, used = append(blocks[key].old, r), used|r.near.with(m.pivot, blank)
	}
	oldFar, oldWidth, oldChunks := m.far, m.width, m.store.retire()
	m.leftIsNear, m.width, m.rows = !m.leftIsNear, m.grid.width(m.forks, m.modulus), nil
	m.listFar(used)
	for _, key := range slices.Sorted(maps.Keys(blocks)) {
		b := blocks[key]
		for _, r := range b.old {
			b.places = append(b.places, int32(m.placeOf(r.near.with(m.pivot, blank))))
		}
		near := b.old[0].near
		length := len(m.far[near.with(m.pivot, blank).rise()]) * m.width
		for _, far := range oldFar[m.farRise(near)] {
			b.fresh = append(b.fresh, row[T]{far.with(m.pivot, near.at(m.pivot)), m.store.get(length)})
		}
		m.rows = append(m.rows, b.fresh...)
		err := inParts(job, len(b.fresh), len(b.fresh)*length, func(first, end int) {
			for ; first < end; first += rowsAtOnce {
				b.fill(first, min(first+rowsAtOnce, end), oldWidth, m.width)
			}
		})
		if err != nil {
			return err
		}
	}
	m.store.free = append(m.store.free, oldChunks...)
	return nil
}

// fill sets some of a block's new rows.
func (b *block[T]) fill(first, end, oldWidth, width int) {
	fresh := b.fresh[first:end]
	for _, r := range fresh {
		clear(r.cells)
	}
	for i, old := range b.old {
		for word := range oldWidth {
			from, place := old.cells[first*oldWidth+word:], int(b.places[i])*width+word
			for j := range fresh {
				fresh[j].cells[place] = from[j*oldWidth]
			}
		}
	}
}

// inParts shares out n tasks, which together write so many words.
func inParts(job work.Job, n, words int, do func(first, end int)) error {
	const wordsInPart = 1 << 15
	parts := min(words/wordsInPart+1, n)
	return job.Each(parts, func(_, i int) error {
		do(i*n/parts, (i+1)*n/parts)
		return nil
	})
}
