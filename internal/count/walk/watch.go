package walk

import (
	"time"

	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/dp/survey"
)

// Obstacles can keep paths in a tiny part of the bounding polytope, or fail to, so walk's
// estimate may be only a guess. A pass therefore watches itself as it runs.

// garbageFactor allows for the outgrown layers that await the collector.
const garbageFactor = 2

// watchMemory fails if the layers would outgrow the limit with some more words.
func (p *Pass) watchMemory(job work.Job, words int) error {
	return job.Afford(work.Cost{Bytes: garbageFactor * (p.bytes + p.builder.layer.Bytes() + 8*float64(words))})
}

// watch is what a pass knows of its own pace.
type watch struct {
	last   int
	survey *survey.Survey // made when the pass turns out to be long

	words   int // the work since the last look
	level   int // at that look
	time    time.Time
	tooSlow int // the looks in a row that foretold too long a run
}

// watchTime accounts for some work. Now and then it moves the meter, and stops a
// run that at its present pace would pass the time limit.
func (p *Pass) watchTime(job work.Job, words int) error {
	const (
		wordsBetweenLooks = 1 << 20 // about a millisecond
		patience          = 50      // a few slow looks may be the machine's fault
	)
	w := &p.watch
	w.words += words
	if w.words < wordsBetweenLooks {
		return nil
	}
	w.words = 0
	if p.level == w.level || p.space.Strip != nil { // whose leaps have a pace of their own
		return job.Err()
	}
	if w.survey == nil {
		w.survey = new(survey.Of(p.space, p.arith, w.last))
	}
	// The levels to come may shrink to nothing, hence the half. With steps of
	// several rises they may be empty, so the pace foretells nothing.
	now := time.Now()
	levelSeconds := now.Sub(w.time).Seconds() / float64(p.level-w.level)
	err := job.Afford(work.Cost{Seconds: levelSeconds * float64(w.last-p.level) / 2})
	w.tooSlow++
	if err == nil || len(p.rises()) > 1 {
		w.tooSlow = 0
	}
	if w.tooSlow > patience {
		return err
	}
	done := w.survey.Done(p.level) - w.survey.Done(w.level)
	w.level, w.time = p.level, now
	return job.Advance(done)
}
