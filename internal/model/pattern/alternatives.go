package pattern

import (
	"fmt"
	"slices"
	"strings"
)

// Alternatives returns a sorted list of texts, each for one way in which a bound pattern
// can match, with the steps renamed. Patterns that have the same list match the same
// parts of a path. The list is the same for most spellings of a pattern, such as U{2}|[RL]D and LD|RD|UU.
func (n *Node) Alternatives(rename func(name rune) rune) []string {
	const most = 256 // a part with more alternatives is written as one
	var texts []string
	switch n.Op {
	case Step:
		texts = strings.Split(strings.Map(rename, n.Names), "")
		if n.Negated {
			texts = []string{fmt.Sprint("not", slices.Sorted(slices.Values(texts)))}
		}
	case Either:
		for _, sub := range n.Subs {
			texts = append(texts, sub.Alternatives(rename)...)
		}
	case Sequence:
		texts = []string{""}
		for _, sub := range n.Subs {
			tails := sub.Alternatives(rename)
			if len(texts)*len(tails) > most {
				texts, tails = []string{fmt.Sprint(texts)}, []string{fmt.Sprint(tails)}
			}
			texts = joinEach(texts, tails)
		}
	case Repeat:
		once := n.Subs[0].Alternatives(rename)
		texts = []string{fmt.Sprint("repeat", n.Min, n.Max, once)}
		if len(once) == 1 && n.Min == n.Max && n.Min*len(once[0]) <= most {
			texts = []string{strings.Repeat(once[0], n.Min)}
		}
	default:
		texts = []string{"<" + n.String() + ">"}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// joinEach returns every head followed by every tail.
func joinEach(heads, tails []string) (joined []string) {
	for _, head := range heads {
		for _, tail := range tails {
			joined = append(joined, head+tail)
		}
	}
	slices.Sort(joined)
	return joined
}
