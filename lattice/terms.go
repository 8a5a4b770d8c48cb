package lattice

import (
	"reflect"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/series"
	"github.com/latticepath/latticepath/internal/model/model"
)

// family is the terms of a sequence that differ only in their ends, so that one
// pass can count them.
type family struct {
	spec  model.Spec
	signs []int       // with the default steps, the direction that the terms go on each axis
	ends  []model.End // of the terms still to come
	done  int         // terms counted

	decided int            // how many of the next terms have their way settled
	pass    *series.Series // that way; nil is one by one
	job     work.Job       // of the pass, with its meter
	taken   int            // terms that the pass has given
}

func newFamily(spec model.Spec, from []int) *family {
	deepClone := func(vectors [][]int) [][]int {
		vectors = slices.Clone(vectors)
		for i := range vectors {
			vectors[i] = slices.Clone(vectors[i])
		}
		return vectors
	}
	spec.From, spec.Steps, spec.Via = from, deepClone(spec.Steps), deepClone(spec.Via)
	if spec.Dims = slices.Clone(spec.Dims); spec.Length != nil {
		spec.Length = new(*spec.Length)
	}
	return &family{spec: spec, signs: make([]int, len(from))}
}

func (f *family) admits(spec *model.Spec, from []int) bool {
	own := &f.spec
	if len(own.Via)+len(spec.Via) > 0 || own.FreeEnd != spec.FreeEnd || (own.Length == nil) != (spec.Length == nil) ||
		(own.Steps == nil) != (spec.Steps == nil) || !slices.Equal(own.From, from) {
		return false
	}
	if spec.Blocked != nil && !reflect.ValueOf(spec.Blocked).Comparable() || own.Blocked != spec.Blocked {
		return false
	}
	for axis, d := range spec.Dims {
		if spec.Steps == nil && (d < 0 && f.signs[axis] > 0 || d > 0 && f.signs[axis] < 0) {
			return false
		}
	}
	return slices.EqualFunc(own.Steps, spec.Steps, slices.Equal)
}

func (f *family) add(end model.End) {
	f.ends = append(f.ends, end)
	for axis, x := range end.To {
		if d := x - f.spec.From[axis]; d != 0 {
			f.signs[axis] = d
		}
	}
}

// specOf returns the problem of one of the terms to come.
func (f *family) specOf(term int) *model.Spec {
	spec, end := f.spec, f.ends[term]
	if end.To != nil {
		spec.Dims = model.Difference(end.To, spec.From)
	}
	if spec.Length != nil {
		spec.Length = &end.Length
	}
	return &spec
}

// drop forgets the first term.
func (f *family) drop() {
	f.ends, f.done, f.taken = f.ends[1:], f.done+1, f.taken+1
	if f.decided--; f.decided == 0 {
		f.pass = nil
	}
}

// termQueue reads problems ahead, and sorts them into families.
type termQueue struct {
	next   func() (Problem, bool)
	order  []*family // of each term that has been read and not begun
	recent []*family
	ended  bool
	err    error // of the problem that ended the reading
}

// pop returns the family of the next term, or nil at the end.
func (t *termQueue) pop() *family {
	if len(t.order) == 0 && t.read() == nil {
		return nil
	}
	f := t.order[0]
	t.order[0], t.order = nil, t.order[1:]
	return f
}

// readAhead reads a good many more of a family's terms than it has had, unless
// they have stopped coming.
func (t *termQueue) readAhead(f *family, maxBytes float64) {
	const least, growth, mostBytes, mostStrangers = 1 << 13, 16, 64 << 20, 16
	if maxBytes /= 8; maxBytes == 0 || maxBytes > mostBytes {
		maxBytes = mostBytes
	}
	termBytes := 240 + 24*len(f.signs)
	most := min(max(least, growth*f.done), int(maxBytes)/termBytes)
	for strangers := 0; len(t.order) < most && strangers < mostStrangers; {
		switch other := t.read(); {
		case other == nil:
			return
		case other == f:
			strangers = 0
		case len(other.ends) == 1:
			strangers++
		}
	}
}

func (t *termQueue) read() *family {
	const remembered = 8
	if t.ended {
		return nil
	}
	p, more := t.next()
	if t.ended = !more; t.ended {
		return nil
	}
	spec := p.spec()
	from, end, err := spec.Ends(nil, nil)
	if err != nil {
		t.ended, t.err = true, err
		return nil
	}
	i := slices.IndexFunc(t.recent, func(f *family) bool { return f.admits(&spec, from) })
	if i < 0 {
		t.recent, i = append(t.recent[:min(len(t.recent), remembered-1)], newFamily(spec, from)), min(len(t.recent), remembered-1)
	}
	f := t.recent[i]
	copy(t.recent[1:], t.recent[:i])
	t.recent[0], t.order = f, append(t.order, f)
	f.add(end)
	return f
}
