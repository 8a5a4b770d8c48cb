package frontier

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/fault"
	"github.com/latticepath/latticepath/internal/base/work"
)

// A state is the table of mates. Each item on the frontier has a slot of five bits, which says that it has no link,
// that it has both, or that it is a loose end whose piece has its other end in a certain slot. That other end is
// its mate.
type state [2]uint64

const (
	slotBits, slotsInWord = 5, 12
	slots                 = 2 * slotsInWord

	unlinked, linked, firstMate = 0, 1, 2

	// hasRing is a bit of the first word. It is set once the ring is closed, after which there are no more links.
	hasRing = 1 << 63
	// looseEnds has the bits that only a slot with a mate sets.
	looseEnds = 0b11110 * ((1<<(slotBits*slotsInWord) - 1) / (1<<slotBits - 1))
)

// complete is the state of a whole path, once every item has left the frontier.
var complete = state{hasRing}

func (s *state) get(slot int) int {
	return int(s[uint(slot)/slotsInWord&1] >> (uint(slot) % slotsInWord * slotBits) & (1<<slotBits - 1))
}

func (s *state) set(slot, value int) {
	word, shift := &s[uint(slot)/slotsInWord&1], uint(slot)%slotsInWord*slotBits
	*word = *word&^((1<<slotBits-1)<<shift) | uint64(value)<<shift
}

// join makes two items the ends of one piece.
func (s *state) join(a, b int) {
	s.set(a, firstMate+b)
	s.set(b, firstMate+a)
}

// link links two items, or returns false if that could be part of no path.
func (s *state) link(items [2]int) bool {
	ends := items // of the piece that the link makes
	for i, slot := range items {
		switch own := s.get(slot); own {
		case linked:
			return false
		case unlinked:
		default:
			ends[i] = own - firstMate
			s.set(slot, linked)
		}
	}
	switch {
	case s[0]&hasRing != 0:
		return false
	case ends[0] == items[1]: // they were the two ends of one piece, which must be the only one
		s[0] |= hasRing
		return (s[0]|s[1])&looseEnds == 0
	}
	s.join(ends[0], ends[1])
	return true
}

// passes makes some checks, and returns false if one fails.
func (s *state) passes(checks []check) bool {
	for _, c := range checks {
		switch own := s.get(c.slot); {
		case own == unlinked && (c.kind == oneOrNone || c.kind == none):
			s.set(c.slot, linked)
		case own >= firstMate && c.kind == oneOrNone:
		case own == linked && c.kind == both, own < firstMate && c.kind == bothOrNone:
			s.set(c.slot, unlinked)
		default:
			return false
		}
	}
	return true
}

// finish makes a level's checks and its renaming, or returns false if a check fails.
func (s *state) finish(l *level) bool {
	if !s.passes(l.checks) {
		return false
	}
	if l.rename == nil {
		return true
	}
	old := *s
	*s = state{old[0] & hasRing}
	for slot, to := range l.rename {
		if own := old.get(slot); own >= firstMate {
			s.set(to, firstMate+l.rename[own-firstMate])
		} else if own == linked {
			s.set(to, linked)
		}
	}
	return true
}

// A layer is one level's part of the diagram. For each state before the level, it has the number of the
// state after it, without the link and with it, or else dead.
type layer struct {
	children [][2]int32
	states   int // after the level
}

const dead = -1

// stateSeconds is the time that a level takes for each state, and stateBytes its memory apart from the count.
const stateSeconds, stateBytes = 60e-9, 90

// A frontier is the states between two levels.
type frontier struct {
	job     work.Job
	states  []state
	next    table
	layer   layer
	seconds float64 // so far, by estimate
	held    float64 // bytes besides those of the states
}

// pass takes the states through a level. The layer is valid until the next call.
func (f *frontier) pass(l *level) (layer, error) {
	const mostStates, betweenChecks = 1 << 29, 1 << 18
	n := len(f.states)
	f.seconds += float64(n) * stateSeconds
	if err := f.job.Afford(work.Cost{Seconds: f.seconds, Bytes: f.held + float64(n)*stateBytes}); err != nil {
		return layer{}, err
	}
	if n > mostStates {
		return layer{}, fault.Limitf("the frontier has over 2^29 states")
	}
	f.next.reset(2 * n)
	children := slices.Grow(f.layer.children[:0], n)[:n]
	for i, without := range f.states {
		if i%betweenChecks == 0 && f.job.Err() != nil {
			return layer{}, f.job.Err()
		}
		with := without
		children[i] = [2]int32{dead, dead}
		if (l.otherwise == nil || without.passes(l.otherwise)) && without.finish(l) {
			children[i][0] = f.next.add(without)
		}
		if l.link != noLink && with.link(l.link) && with.finish(l) {
			children[i][1] = f.next.add(with)
		}
	}
	f.states, f.next.states = f.next.states, f.states
	f.layer = layer{children, len(f.states)}
	return f.layer, nil
}

// keep is pass for a caller who keeps the layer.
func (f *frontier) keep(l *level) (layer, error) {
	own, err := f.pass(l)
	f.layer, f.held = layer{}, f.held+8*float64(len(own.children))
	return own, err
}

// countByMates returns the number of sets of links that are paths: for each number of links, if the board goes
// byLength. The shares are those of its slices in the work.
func (b *board) countByMates(job work.Job, modulus uint64, shares []float64) ([]*big.Int, error) {
	s, sections := b.newSweeper(), b.sections()
	f := &frontier{job: job, states: []state{s.first()}}
	now, spare := oneCount(b.terms(), modulus), new(counts)
	for done := 0; s.slice < s.slices(); done++ {
		levels, err := s.next()
		for len(sections) > 0 && sections[0].end <= s.slice {
			sections = sections[1:]
		}
		if len(sections) > 0 && sections[0].first < s.slice && err == nil {
			var leapt bool
			if leapt, err = f.leap(levels, now, sections[0].end-s.slice+1); leapt {
				s.slice, levels = sections[0].end, nil
			}
			sections = sections[1:]
		}
		for i := 0; i < len(levels) && err == nil; i++ {
			var own layer
			f.held, f.seconds = 4*now.bytes(), f.seconds+now.bytes()*byteSeconds
			if own, err = f.pass(&levels[i]); err == nil {
				now.forward(spare, own)
				now, spare = spare, now
			}
		}
		if err = cmp.Or(err, job.Advance(shares[min(done, len(shares)-1)])); err != nil {
			return nil, err
		}
	}
	return now.numbers(slices.Index(f.states, complete)), nil
}

// terms returns how many numbers a state keeps.
func (b *board) terms() int {
	if !b.byLength {
		return 1
	}
	return b.graph.Spread.Last + b.extraLinks() + 1
}
