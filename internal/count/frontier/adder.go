package frontier

// An adder takes rows of a matrix past a point. Each thread has its own.
type adder[T digit] struct {
	*matrix[T]
	store store[T]

	old     []row[T]
	numbers table // of the sums
	sums    []sum[T]
	terms   []term
	uses    []int8 // of each old row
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

// pass returns the rows that some others lead to at a point. It uses their storage again.
func (a *adder[T]) pass(old []row[T], c *junction) []row[T] {
	a.old = old
	a.listSums(c)
	for i := range a.sums {
		a.findCells(&a.sums[i])
		a.addUp(&a.sums[i])
	}
	for i, r := range old {
		if a.uses[i] != claimed {
			a.store.put(r.cells)
		}
	}
	rows := old[:0]
	for _, s := range a.sums {
		rows = append(rows, s.row)
	}
	return rows
}

// listSums finds the new rows, and how many of them use each old one.
func (a *adder[T]) listSums(c *junction) {
	a.numbers.reset(2 * len(a.old))
	a.sums, a.terms, a.uses = a.sums[:0], a.terms[:0], a.uses[:0]
	var changes []change
	for i, old := range a.old {
		changes = c.changes(changes[:0], old.near, a.columns)
		a.uses = append(a.uses, int8(len(changes)))
		for _, to := range changes {
			number := a.numbers.add(state{uint64(to.word)})
			if int(number) == len(a.sums) {
				a.sums = append(a.sums, sum[T]{row: row[T]{near: to.word}, lastTerm: -1})
			}
			own := term{row: int32(i), before: a.sums[number].lastTerm}
			if to.depth > 0 {
				own.places = a.turns[[2]int{a.farRise(old.near), to.depth}]
			}
			a.sums[number].lastTerm, a.terms = int32(len(a.terms)), append(a.terms, own)
		}
	}
}

// claimed stands for the uses of an old row whose cells have become those of a new one.
const claimed = -1

// findCells gives a sum the cells of one of its terms, if no other sum would see them change, and otherwise new ones.
func (a *adder[T]) findCells(s *sum[T]) {
	isAlone := a.terms[s.lastTerm].before < 0
	for next := &s.lastTerm; *next >= 0; next = &a.terms[*next].before {
		if t := a.terms[*next]; t.places == nil && (a.uses[t.row] == 1 || isAlone && a.uses[t.row] != claimed) {
			s.cells, a.uses[t.row], *next = a.old[t.row].cells, claimed, t.before
			return
		}
	}
	s.cells, s.isNew = a.store.get(len(a.far[a.farRise(s.near)])*a.width), true
}

func (a *adder[T]) addUp(s *sum[T]) {
	for i := s.lastTerm; i >= 0; i = a.terms[i].before {
		t, from := &a.terms[i], a.old[a.terms[i].row].cells
		switch {
		case t.places == nil && s.isNew:
			copy(s.cells, from)
		case t.places == nil:
			a.add(s.cells, from)
		default:
			if s.isNew {
				clear(s.cells)
			}
			for j, place := range t.places {
				a.add(s.cells[int(place)*a.width:][:a.width], from[j*a.width:])
			}
		}
		s.isNew = false
	}
}
