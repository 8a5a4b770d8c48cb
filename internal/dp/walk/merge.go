package walk

import (
	"slices"

	"github.com/latticepath/latticepath/internal/dp/cells"
	"github.com/latticepath/latticepath/internal/model/polytope"
)

// merger yields the rows of a new level in order. Shifting a layer keeps its rows
// in order, so this is a merge of one sorted stream for each family of steps.
type merger struct {
	box     polytope.Box
	streams []stream
	heap    []*stream // container/heap's calls through an interface would double the cost of a row
}

type stream struct {
	family *family
	layer  *cells.Layer
	run    int
	key    []int // of that run, shifted
}

// start begins a level, and returns the load of its sums.
func (m *merger) start(families []family, layers []*cells.Layer, level int) (load int) {
	if m.streams == nil {
		m.streams = make([]stream, len(families))
		for i := range families {
			m.streams[i] = stream{family: &families[i], key: slices.Clone(families[i].key)}
		}
	}
	m.heap = m.heap[:0]
	for i := range m.streams {
		s := &m.streams[i]
		s.layer, s.run = cells.Find(layers, level-s.family.rise), 0
		if s.layer != nil && s.loadKey(&m.box) {
			m.heap, load = append(m.heap, s), load+s.layer.Load*len(s.family.shifts)
		}
	}
	for i := len(m.heap)/2 - 1; i >= 0; i-- {
		m.sink(i)
	}
	return load
}

// loadKey moves on to the first run whose shifted key is in the box. With many
// steps most are not, and the heap would cost far more than this test.
func (s *stream) loadKey(box *polytope.Box) bool {
runs:
	for ; s.run < len(s.layer.Runs); s.run++ {
		for i, x := range s.layer.Key(&s.layer.Runs[s.run]) {
			if x += s.family.key[i]; x < box.Lo[i+1] || x > box.Hi[i+1] {
				continue runs
			}
			s.key[i] = x
		}
		return true
	}
	return false
}

func (m *merger) more() bool { return len(m.heap) > 0 }

// nextRow writes the next row's key, and appends its sources.
func (m *merger) nextRow(key []int, sources []source) []source {
	copy(key, m.heap[0].key)
	for len(m.heap) > 0 && slices.Equal(m.heap[0].key, key) {
		s := m.heap[0]
		run := &s.layer.Runs[s.run]
		hi := s.layer.Hi(run)
		for _, shift := range s.family.shifts {
			sources = append(sources, source{run.Lo + shift, hi + shift, run.Words})
		}
		if s.run++; !s.loadKey(&m.box) {
			last := len(m.heap) - 1
			m.heap[0], m.heap = m.heap[last], m.heap[:last]
		}
		m.sink(0)
	}
	return sources
}

func (m *merger) sink(i int) {
	for child := 2*i + 1; child < len(m.heap); i, child = child, 2*child+1 {
		if child+1 < len(m.heap) && m.heap[child+1].before(m.heap[child]) {
			child++
		}
		if !m.heap[child].before(m.heap[i]) {
			return
		}
		m.heap[i], m.heap[child] = m.heap[child], m.heap[i]
	}
}

func (s *stream) before(other *stream) bool {
	for i, x := range s.key {
		if x != other.key[i] {
			return x < other.key[i]
		}
	}
	return false
}
