package frontier

import (
	"cmp"
	"maps"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
)

// A block is the rows whose near halves have the same rise and the same letter at the pivot.
// It is transposed by itself.
type block[T digit] struct {
	old, fresh []row[T]
	places     []int32 // of each old row's near half, among the new far halves
}

// transpose makes the near halves far, and the far ones near.
func (m *matrix[T]) transpose(job work.Job) error {
	const rowsInTask = 64
	blocks, used := map[int]*block[T]{}, blank
	slices.SortFunc(m.rows, func(a, b row[T]) int { return cmp.Compare(a.near, b.near) })
	for _, r := range m.rows {
		key := 4*r.near.rise() + int(r.near.at(m.pivot))
		if blocks[key] == nil {
			blocks[key] = new(block[T])
		}
		blocks[key].old, used = append(blocks[key].old, r), used|r.near.with(m.pivot, blank)
	}
	oldFar, oldWidth, oldChunks := m.far, m.width, m.chunks.retire()
	m.leftIsNear, m.width, m.rows = !m.leftIsNear, m.grid.width(m.forks, m.modulus), nil
	m.listFar(used)
	for _, a := range m.adders {
		a.store = store[T]{chunks: &m.chunks}
	}
	var tasks []func()
	for _, key := range slices.Sorted(maps.Keys(blocks)) {
		b := blocks[key]
		for _, r := range b.old {
			b.places = append(b.places, int32(m.placeOf(r.near.with(m.pivot, blank))))
		}
		near := b.old[0].near
		length := len(m.far[near.with(m.pivot, blank).rise()]) * m.width
		for _, far := range oldFar[m.farRise(near)] {
			b.fresh = append(b.fresh, row[T]{far.with(m.pivot, near.at(m.pivot)), m.adders[0].store.get(length)})
		}
		m.rows = append(m.rows, b.fresh...)
		for first := 0; first < len(b.fresh); first += rowsInTask {
			tasks = append(tasks, func() { b.fill(first, min(first+rowsInTask, len(b.fresh)), oldWidth, m.width) })
		}
	}
	err := m.threads(job).Each(len(tasks), func(_, i int) error {
		tasks[i]()
		return nil
	})
	m.chunks.free = append(m.chunks.free, oldChunks...)
	return err
}

// fill sets some of a block's new rows. It reads only a few old ones at a time, which then stay in the cache.
func (b *block[T]) fill(first, end, oldWidth, width int) {
	const oldAtOnce = 16
	for _, r := range b.fresh[first:end] {
		if len(b.old)*oldWidth < len(r.cells) { // and otherwise every word is set below
			clear(r.cells)
		}
	}
	for i := 0; i < len(b.old); i += oldAtOnce {
		old, places := b.old[i:min(i+oldAtOnce, len(b.old))], b.places[i:]
		for j, r := range b.fresh[first:end] {
			from := (first + j) * oldWidth
			for k := range old {
				to, cell := r.cells[int(places[k])*width:], old[k].cells[from:]
				for word := range oldWidth { // which are too few for copy to pay
					to[word] = cell[word]
				}
			}
		}
	}
}
