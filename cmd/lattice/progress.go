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

// A progressBar shows on standard error how far the work has got, once it has lasted about
// a second. The library only stores a fraction, and a goroutine does the drawing, so a slow
// terminal can't hold up the count. The methods around and erase may be called on nil.
type progressBar struct {
	done  atomic.Uint64 // the bits of a float64: the fraction last reported
	start sync.Once     // starts follow

	mu             sync.Mutex
	sharesTerminal bool                     // standard output is a terminal too
	midLine        bool                     // standard output's last line is unfinished, so a bar would overwrite it
	drawn          *progressbar.ProgressBar // nil while no bar is on the screen
	closed         bool                     // the bar must never be drawn again
}

// report is the library's callback.
func (b *progressBar) report(done float64) {
	b.done.Store(math.Float64bits(done))
	b.start.Do(func() { go b.follow() })
}

// follow redraws the bar at each tick, until it is closed.
func (b *progressBar) follow() {
	// The bar is redrawn ten times a second. The delay spares quick commands a flicker.
	const tick, delay = 100 * time.Millisecond, 900 * time.Millisecond
	launched := time.Now()
	began, before := launched, 0.0
	for now := range time.Tick(tick) {
		done := math.Float64frombits(b.done.Load())
		if done < before { // another piece of work has begun since the last tick
			began = now.Add(-tick)
		}
		before = done
		if now.Sub(launched) >= delay && !b.draw(done, now.Sub(began)) {
			return
		}
	}
}

// draw shows the fraction done, and the time left if the pace stays as it has been. It
// returns false once the bar is closed.
func (b *progressBar) draw(done float64, elapsed time.Duration) bool {
	// The bar counts in thousandths. It leaves textWidth columns for the percentage and the
	// time, and is from narrowestBar to widestBar columns wide.
	const full, textWidth, narrowestBar, widestBar = 1000, 32, 10, 40
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed || b.midLine {
		return !b.closed
	}
	if b.drawn == nil {
		columns, _, _ := term.GetSize(int(os.Stderr.Fd()))
		b.drawn = progressbar.NewOptions(full, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetWidth(max(min(columns-textWidth, widestBar), narrowestBar)))
	}
	// A bar that can't be drawn is no reason to stop counting. It is kept short of full,
	// which package progressbar would take as the end.
	_ = b.drawn.Set(min(int(done*full), full-1))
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

// erase takes the bar off the screen. It comes back at the next tick, unless forGood is
// set.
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
