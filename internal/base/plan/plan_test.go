package plan

import (
	"testing"

	"github.com/latticepath/latticepath/internal/base/work"
)

func TestBest(t *testing.T) {
	offer := func(seconds, bytes float64, watched bool) Plan[int] {
		return Plan[int]{Estimate: Estimate{Cost: work.Cost{Seconds: seconds, Bytes: bytes}, Watched: watched}, Run: func(work.Job) (int, error) { return 0, nil }}
	}
	job := work.Job{MaxBytes: 100}
	for rule, pair := range map[string][2]Plan[int]{ // the second wins
		"faster":                    {offer(2, 1, false), offer(1, 99, false)},
		"within the memory":         {offer(1, 101, false), offer(9, 99, false)},
		"nearer to the memory":      {offer(1, 300, false), offer(9, 200, false)},
		"a guess that is far ahead": {offer(4, 1, false), offer(1, 700, true)},
		"it fits":                   {{}, offer(1e9, 1e9, false)},
	} {
		if got := Best(job, pair[0], pair[1]); got.Cost != pair[1].Cost {
			t.Errorf("%s: got %v", rule, got.Cost)
		}
	}
	for rule, pair := range map[string][2]Plan[int]{ // the first wins
		"a near tie":                     {offer(1.05, 1, false), offer(1, 1, false)},
		"a guess that is a little ahead": {offer(2, 1, false), offer(1, 1, true)},
		"the other is too large":         {offer(9, 1, false), offer(1, 101, false)},
	} {
		if got := Best(job, pair[0], pair[1]); got.Cost != pair[0].Cost {
			t.Errorf("%s: got %v", rule, got.Cost)
		}
	}
}
