package frontier

import (
	"sync"

	"github.com/latticepath/latticepath/internal/base/work"
)

// chunks is the memory of a matrix, which uses it again at once. The collector would let it pile up first.
type chunks[T digit] struct {
	sync.Mutex
	used, free [][]T
}

// chunkDigits is enough for a huge page.
const chunkDigits = 1 << 19

// take returns a chunk. A new one has room for several rows of some length.
func (c *chunks[T]) take(length int) (chunk []T) {
	const rows, fewChunks, small = 8, 4, 1 << 12
	c.Lock()
	defer c.Unlock()
	switch last := len(c.free) - 1; {
	case last >= 0:
		chunk, c.free = c.free[last], c.free[:last]
	case len(c.used) < fewChunks: // so that a small board takes little
		chunk = make([]T, max(small, rows*length))
	default:
		chunk = work.Table[T](max(chunkDigits, rows*length))
	}
	c.used = append(c.used, chunk)
	return chunk
}

// retire returns the chunks that are in use, which the caller frees once it has read them.
func (c *chunks[T]) retire() (used [][]T) {
	used, c.used = c.used, nil
	return used
}

// A store hands out rows to one thread.
type store[T digit] struct {
	chunks *chunks[T]
	rest   []T           // of its last chunk
	spare  map[int][][]T // by their length
}

// get returns a row of some length, which may hold anything.
func (s *store[T]) get(length int) (cells []T) {
	if spare := s.spare[length]; len(spare) > 0 {
		s.spare[length] = spare[:len(spare)-1]
		return spare[len(spare)-1]
	}
	for len(s.rest) < length {
		s.rest = s.chunks.take(length)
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
