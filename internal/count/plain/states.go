package plain

import (
	"cmp"
	"container/heap"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// This file is for the problems that have no levels to go by, or that keep only their best paths. It lists every
// state and every move between two. The paths on from a state are then a sum over its moves.

// A move is a step, a start or an end, and what that does to a path.
type move struct {
	from, to int
	effect   paths // on a path of weight 1 and statistic 0
	adds     *big.Rat
}

// The two states that are no point: before a path starts, and after it has ended.
const beginning, finish = 0, 1

// stateList is the states of a problem, numbered as they are met.
type stateList struct {
	*leveller
	numbers map[string]int
	keys    []string
	moves   []move
}

const moveBytes = 300

// listsStates reports whether a problem is for byStates. Otherwise its levels do, up to the last that the graph found.
func listsStates(p *problem.Problem, size Size) bool {
	r := p.Rules
	return size.IsListed && (r.Best != 0 || len(r.Stats) == 0 || r.Use == problem.Summed)
}

// byStates is byLevels for such a problem, whose paths keep to a box. The tally of the best paths has just their value.
func byStates(job work.Job, p *problem.Problem, size Size, modulus uint64) (_ Tally, err error) {
	l := &stateList{leveller: newLeveller(p, size.Last, modulus)}
	l.numbers, l.keys = map[string]int{}, make([]string, finish+1)
	l.mayArrive = func(point []int, _ int) bool { return size.Box.Contains(point) }
	l.usesTime = l.usesTime || l.rules.MaxLength != stepset.AnyLength
	if err := l.search(job); err != nil {
		return nil, err
	}
	length := func(move) *big.Rat { return big.NewRat(1, 1) }
	sign := big.NewRat(int64(l.rules.Best), 1)
	value := new(big.Rat)
	if l.rules.Shortest {
		_, err = l.keepCheapest(job, length)
	}
	if l.rules.Best != 0 && err == nil {
		value, err = l.keepCheapest(job, func(m move) *big.Rat { return new(big.Rat).Mul(m.adds, sign) })
	}
	if l.rules.ThenShortest && err == nil {
		_, err = l.keepCheapest(job, length)
	}
	if err != nil || value == nil {
		return nil, err
	}
	var total paths
	if !l.rules.OnlyValue() {
		total, err = l.addUp(job)
	}
	if l.rules.Use == problem.Summed {
		total.weight = total.statistic
	}
	return Tally{value.Mul(value, sign).RatString(): total.weight}, err
}

func (l *stateList) search(job work.Job) error {
	axes := len(l.From)
	afford := func() error {
		return cmp.Or(job.Err(), job.Afford(work.Cost{Bytes: float64(len(l.keys)*stateBytes + len(l.moves)*moveBytes)}))
	}
	for state := range l.starts {
		l.addMove(beginning, state, noStep)
		if err := afford(); err != nil {
			return err
		}
	}
	state := make([]int, axes+extras)
	for from := finish + 1; from < len(l.keys); from++ {
		decode(state, l.keys[from])
		extra := state[axes:]
		if l.isEnd(state, extra[taken]) {
			effect, value := l.scorer.apply(l.scorer.endings[extra[ending]], paths{weight: 1 % l.modulus}, extra[statistic])
			if l.rules.StatRange.Contains(l.scorer.values[value]) {
				l.moves = append(l.moves, move{from, finish, effect, l.scorer.gain(extra[statistic], value)})
			}
		}
		for step, next := range l.successors(state) {
			l.addMove(from, next, step)
		}
		if err := afford(); err != nil {
			return err
		}
	}
	return nil
}

// addMove takes a state as arrive does. The statistic stays in it only if some values don't count.
func (l *stateList) addMove(from int, state []int, step int) {
	extra := state[len(l.From):]
	before := extra[statistic]
	effect, goesOn := l.land(state, extra[taken], step, paths{weight: 1 % l.modulus})
	if !goesOn || l.Blocks(state[:len(l.From)]) {
		return
	}
	adds := l.scorer.gain(before, extra[statistic])
	if !l.rules.StatRange.IsBounded() {
		extra[statistic] = 0
	}
	key := string(vec.AppendKey(nil, state))
	l.moves = append(l.moves, move{from, number(l.numbers, key, &l.keys, key), effect, adds})
}

// movesInto returns those into each state.
func (l *stateList) movesInto() [][]*move {
	into := make([][]*move, len(l.keys))
	for i, m := range l.moves {
		into[m.to] = append(into[m.to], &l.moves[i])
	}
	return into
}

// keepCheapest finds the least cost from each state to the finish, by lowering those until none can fall. It keeps the
// moves that begin such a way, and returns the cost of a whole path, or nil if there is none.
func (l *stateList) keepCheapest(job work.Job, costOf func(move) *big.Rat) (*big.Rat, error) {
	least, into := make([]*big.Rat, len(l.keys)), l.movesInto()
	least[finish] = new(big.Rat)
	for lowered := (&agenda{byCost: l.rules.Returns, items: []item{{finish, least[finish]}}}); lowered.Len() > 0; {
		next := heap.Pop(lowered).(item)
		if err := job.Err(); err != nil {
			return nil, err
		}
		for i := 0; i < len(into[next.state]) && next.cost == least[next.state]; i++ {
			m := into[next.state][i]
			if cost := new(big.Rat).Add(next.cost, costOf(*m)); least[m.from] == nil || cost.Cmp(least[m.from]) < 0 {
				least[m.from] = cost
				heap.Push(lowered, item{m.from, cost})
			}
		}
	}
	l.moves = slices.DeleteFunc(l.moves, func(m move) bool {
		return least[m.to] == nil || new(big.Rat).Add(least[m.to], costOf(m)).Cmp(least[m.from]) != 0
	})
	return least[beginning], nil
}

// An agenda is the states whose costs have fallen. Any order would do. With loops the cheapest is the best to take
// first, and otherwise the last that was met.
type agenda struct {
	byCost bool
	items  []item
}

type item struct {
	state int
	cost  *big.Rat
}

func (a *agenda) Len() int      { return len(a.items) }
func (a *agenda) Swap(i, j int) { a.items[i], a.items[j] = a.items[j], a.items[i] }
func (a *agenda) Push(x any)    { a.items = append(a.items, x.(item)) }

func (a *agenda) Less(i, j int) bool {
	if a.byCost {
		return a.items[i].cost.Cmp(a.items[j].cost) < 0
	}
	return a.items[i].state > a.items[j].state
}

func (a *agenda) Pop() any {
	last := a.items[len(a.items)-1]
	a.items = a.items[:len(a.items)-1]
	return last
}
