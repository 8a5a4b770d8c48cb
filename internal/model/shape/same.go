package shape

import (
	"reflect"
	"slices"
)

// fewMembers is the largest union that is looked into. A sequence asks about every term.
const fewMembers = 8

// Same reports whether two sets are known to be equal. They are if they are the very same value, random sets or
// conditions with the same arguments, or short unions of such sets.
func Same(a, b Set) bool {
	if b != nil && !reflect.ValueOf(b).Comparable() {
		return false
	}
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *Random:
		b, isRandom := b.(*Random)
		return isRandom && a.Threshold == b.Threshold && a.Seed == b.Seed &&
			slices.EqualFunc(a.Spared, b.Spared, slices.Equal)
	case *Where:
		b, isWhere := b.(*Where)
		return isWhere && a.Expr == b.Expr && a.Vars == b.Vars
	case *Union:
		b, isUnion := b.(*Union)
		return isUnion && len(a.Members) <= fewMembers && slices.EqualFunc(a.Members, b.Members, Same)
	}
	return false
}

// Unspare returns a copy of a set in which each random part spares a point once less. It also reports whether any
// part did spare the point.
func Unspare(set Set, point []int) (Set, bool) {
	switch s := set.(type) {
	case *Random:
		for i, spared := range slices.Backward(s.Spared) {
			if slices.Equal(spared, point) {
				return &Random{s.Threshold, s.Seed, slices.Concat(s.Spared[:i], s.Spared[i+1:])}, true
			}
		}
	case *Union:
		var members []Set
		for i := 0; i < len(s.Members) && len(s.Members) <= fewMembers; i++ {
			if member, changed := Unspare(s.Members[i], point); changed {
				if members == nil {
					members = slices.Clone(s.Members)
				}
				members[i] = member
			}
		}
		if members != nil {
			return &Union{members}, true
		}
	}
	return set, false
}
