package main

import (
	"fmt"
	"math"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressBar shows, on standard error, the work that lasts over a second. Its
// methods do nothing on a nil bar.
type progressBar struct {
	done  atomic.Uint64 // a float64's bits
	start sync.Once

	mu             sync.Mutex
	sharesTerminal bool // with standard output
	midLine        bool // standard output's last line is unfinished
	drawn          *progressbar.ProgressBar
	closed         bool
}

func newProgressBar(sharesTerminal bool) *progressBar {
	return &progressBar{sharesTerminal: sharesTerminal}
}

// report is the library's callback.
func (b *progressBar) report(done float64) {
	b.done.Store(math.Float64bits(done))
	b.start.Do(func() { go b.follow() })
}

func (b *progressBar) follow() {
	const tick, delay = 100 * time.Millisecond, 900 * time.Millisecond
	launched := time.Now()
	began, before := launched, 0.0
	for now := range time.Tick(tick) {
		done := math.Float64frombits(b.done.Load())
		if done < before { // the next piece of work
			began = now.Add(-tick)
		}
		if before = done; now.Sub(launched) >= delay && !b.draw(done, now.Sub(began)) {
			return
		}
	}
}

func (b *progressBar) draw(done float64, elapsed time.Duration) (open bool) {
	const steps, textWidth, widestBar = 1000, 32, 40
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed || b.midLine {
		return !b.closed
	}
	if b.drawn == nil {
		columns, _, _ := term.GetSize(int(os.Stderr.Fd()))
		b.drawn = progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetWidth(max(min(columns-textWidth, widestBar), 10)))
	}
	// A bar that can't be drawn is no reason to stop counting.
	_ = b.drawn.Set(min(int(done*steps), steps-1))
	b.drawn.Describe(timeLeft(elapsed.Seconds() * (1 - done) / done))
	return true
}

func timeLeft(seconds float64) string {
	const day = 24 * 3600
	if seconds >= 2*day {
		return fmt.Sprintf("%.3g days left", seconds/day)
	}
	return (time.Duration(math.Ceil(seconds)) * time.Second).String() + " left"
}

// around keeps the bar out of the way while write puts text on standard output.
func (b *progressBar) around(text []byte, write func()) {
	if b != nil && b.sharesTerminal && len(text) > 0 {
		b.mu.Lock()
		b.eraseLocked()
		b.midLine = true
		b.mu.Unlock()
		defer func() {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.midLine = text[len(text)-1] != '\n'
		}()
	}
	write()
}

func (b *progressBar) erase(forGood bool) {
	if b != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.eraseLocked()
		b.closed = b.closed || forGood
	}
}

func (b *progressBar) eraseLocked() {
	if b.drawn != nil {
		_ = b.drawn.Clear()
		b.drawn = nil
	}
}
