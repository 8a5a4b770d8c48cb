package list

import (
	"slices"

	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
)

// streamedBytes is the longest path of an open box that is held whole. Tests force it to 0.
var streamedBytes float64 = 1 << 20

// streak is a step, repeated.
type streak struct{ step, times int }

// writeStreaks lists the paths of an open box, which are the arrangements of its
// steps. The early ones are a few streaks each, so they are written as they are
// spelled out, however long they are.
func writeStreaks(out *output, box *graph.Box) error {
	sides, start := box.Sides, out.start(box.Origin)
	steps := make([]stepset.Index, 1+1024/out.notation.TokenBytes()) // about a kilobyte of text at a time
	for path := appendSorted(nil, sides); path != nil && out.left > 0; path = nextArrangement(path, len(sides)) {
		out.beginLine()
		out.buffer = append(out.buffer, start...)
		point := slices.Clone(box.Origin)
		for _, r := range path {
			for i := range steps {
				steps[i] = stepset.Index(r.step)
			}
			for left := r.times; left > 0; left -= len(steps) {
				out.buffer = out.notation.AppendSteps(out.buffer, steps[:min(left, len(steps))], point)
				if err := out.flushIfFull(); err != nil {
					return err
				}
			}
		}
		out.buffer = append(out.buffer, out.notation.End+"\n"...)
	}
	return nil
}

func appendSorted(path []streak, counts []int) []streak {
	for step, times := range counts {
		if times > 0 {
			path = append(path, streak{step, times})
		}
	}
	return path
}

// nextArrangement raises the last step that a later one exceeds, by as little as
// it can, and sorts the rest. It returns nil after the last arrangement.
func nextArrangement(path []streak, kinds int) []streak {
	rest, highest := make([]int, kinds), 0
	for i, r := range slices.Backward(path) {
		if r.step >= highest {
			rest[r.step], highest = rest[r.step]+r.times, r.step
			continue
		}
		raised := r.step + 1 + slices.IndexFunc(rest[r.step+1:], func(times int) bool { return times > 0 })
		rest[r.step]++
		rest[raised]--
		path = path[:i]
		if r.times > 1 {
			path = append(path, streak{r.step, r.times - 1})
		}
		return appendSorted(append(path, streak{raised, 1}), rest)
	}
	return nil
}
