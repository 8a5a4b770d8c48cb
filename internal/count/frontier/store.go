package frontier

// A store hands out rows, and uses their memory again at once. The collector would let it pile up first.
type store[T digit] struct {
	used, free [][]T // chunks
	rest       []T   // of the last one in use
	spare      map[int][][]T
}

const chunkWords = 1 << 16

// get returns a row of some length, which may hold anything.
func (s *store[T]) get(length int) (cells []T) {
	if spare := s.spare[length]; len(spare) > 0 {
		s.spare[length] = spare[:len(spare)-1]
		return spare[len(spare)-1]
	}
	for len(s.rest) < length {
		if last := len(s.free) - 1; last >= 0 {
			s.rest, s.free = s.free[last], s.free[:last]
		} else {
			s.rest = make([]T, max(chunkWords, 8*length))
		}
		s.used = append(s.used, s.rest)
	}
	cells, s.rest = s.rest[:length:length], s.rest[length:]
	return cells
}

func (s *store[T]) put(cells []T) {
	if s.spare == nil {
		s.spare = map[int][][]T{}
	}
	s.spare[len(cells)] = append(s.spare[len(cells)], cells)
}

// retire returns the chunks that are in use, and hands out no more of them.
func (s *store[T]) retire() [][]T {
	used := s.used
	*s = store[T]{free: s.free}
	return used
}
