package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/latticepath/latticepath/internal/count"
)

const (
	timeAim   = 5 // the most that an estimate should be off, as a factor either way
	choiceAim = 2 // the most that auto should take, as a multiple of the best method's time

	programMiB = 20   // the program's own memory, which --max-memory leaves out
	roomyMiB   = 2048 // the limit of the runs that are timed

	exitBadInput, exitOverLimit = 2, 3
)

// A trial is a random problem, with its estimates and what was measured of it.
type trial struct {
	number int
	count  command
	prediction

	auto       outcome
	best       float64 // the seconds of the fastest method, auto included
	bestMethod string

	limitMiB float64
	limited  outcome // of the run with that limit
}

type prediction struct {
	method       string
	seconds, mib float64
}

// An outcome is a run that ended with an answer, a refusal or its deadline.
type outcome struct {
	sample
	refused, killed bool
}

func (o outcome) answered() bool { return !o.refused && !o.killed }

// errUnusable is for a drawn problem that can't be measured, and shows no fault.
var errUnusable = errors.New("passed over")

// estimates measures random problems, and reports the worst. It fails if lattice crashes,
// gives two answers to one problem, or passes its memory limit.
func (b *bench) estimates() error {
	var trials []*trial
	faults, number := 0, b.first
	for ; len(trials)+faults < b.problems; number++ {
		if number-b.first >= 20*b.problems {
			return errors.New("nearly every problem is passed over")
		}
		t, err := b.sized(number)
		if err == nil {
			err = b.measure(t)
		}
		if err != nil {
			log.Printf("%d: %v", number, err)
			if !errors.Is(err, errUnusable) {
				faults++
			}
			continue
		}
		log.Printf("%d: %s; memory %.2f; choice %.1f: %s", number, t.timing(), t.memoryRatio(), t.choiceRatio(), t.count.quoted())
		trials = append(trials, t)
	}
	fmt.Printf("Seed %d: of %d problems drawn, %d were measured and %d failed.\n", b.seed, number-b.first, len(trials), faults)
	report(trials, "Estimate against real time, either way", timeAim, (*trial).timeRatio, (*trial).timing)
	faults += report(trials, "Peak memory over the limit and the program's own", 1, (*trial).memoryRatio, func(t *trial) string {
		return fmt.Sprintf("%.0f MiB with `--max-memory %.0fMiB`", t.limited.mib, t.limitMiB)
	})
	report(trials, "The time of auto over the best method's", choiceAim, (*trial).choiceRatio, func(t *trial) string {
		if t.bestMethod == t.method {
			return "none was faster than " + t.method
		}
		return fmt.Sprintf("%s %s, and %s %.2f s", t.method, t.auto.took(), t.bestMethod, t.best)
	})
	if err := b.compareSpellings(); err != nil {
		return err
	}
	if faults > 0 {
		return fmt.Errorf("problems that failed or passed their memory limit: %d", faults)
	}
	return nil
}

func (t *trial) timeRatio() float64   { return max(t.seconds/t.auto.wall, t.auto.wall/t.seconds) }
func (t *trial) memoryRatio() float64 { return t.limited.mib / (t.limitMiB + programMiB) }
func (t *trial) choiceRatio() float64 { return t.auto.wall / t.best }

func (t *trial) timing() string {
	return fmt.Sprintf("%s was estimated at %.2f s, and %s", t.method, t.seconds, t.auto.took())
}

// took gives the time on the cores too, which other work on the machine inflates less.
func (o outcome) took() string {
	verb := "took"
	if o.killed {
		verb = "was killed after"
	} else if o.refused {
		verb = "was refused after"
	}
	return fmt.Sprintf("%s %.2f s (%.2f s of CPU)", verb, o.wall, o.cpu)
}

// report prints the trials whose ratio misses an aim, or else the worst few, and returns how
// many miss it.
func report(trials []*trial, title string, aim float64, ratio func(*trial) float64, detail func(*trial) string) (misses int) {
	const fewestRows = 3
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(ratio(b), ratio(a)) })
	for misses < len(trials) && ratio(trials[misses]) > aim {
		misses++
	}
	fmt.Printf("\n%s: %d above %g.\n\n| Number | Ratio | Measured | Command |\n|--:|--:|---|---|\n", title, misses, aim)
	for _, t := range trials[:min(max(misses, fewestRows), len(trials))] {
		fmt.Printf("| %d | %.2f | %s | `%s` |\n", t.number, ratio(t), detail(t), strings.ReplaceAll(t.count.quoted(), "|", `\|`))
	}
	return misses
}

// sized draws the problem with a number, at a size whose estimate is from 0.1 to 2 seconds.
func (b *bench) sized(number int) (*trial, error) {
	const leastSeconds, mostSeconds, largestSize = 0.1, 2, 1e9
	// The search is for a narrower range, so that the estimates spread over the whole one.
	wanted := between(rand.New(rand.NewPCG(uint64(number), b.seed)), leastSeconds, mostSeconds/2)
	at := func(size float64) (*trial, error) {
		flags, err := b.drawProblem(number, size)
		t := &trial{number: number, count: command("lattice count " + flags), prediction: prediction{seconds: math.Inf(1)}}
		if err == nil && flags != "" {
			t.prediction, err = b.explain(t.count)
		}
		return t, err
	}
	// Triple the size until it is too large, and then halve the range of its logarithm.
	small, large := 0.5, math.Inf(1)
	for large/small > 1.02 && small < largestSize {
		size := min(3*small, math.Sqrt(small*large))
		switch t, err := at(size); {
		case err != nil && !errors.Is(err, errUnusable):
			return nil, err
		case t.seconds < wanted: // or bad input, as a via point on a wall is, which another size may mend
			small = size
		case t.seconds > 2*wanted:
			large = size
		default:
			return t, nil
		}
	}
	t, err := at(small)
	if err == nil && (t.seconds < leastSeconds || t.seconds > mostSeconds) {
		err = fmt.Errorf("%w: no size has an estimate in the range", errUnusable)
	}
	return t, err
}

// choiceLine matches the line of --explain that gives the chosen method and its estimates.
var choiceLine = regexp.MustCompile(`choice: (\S+); time: (.+); memory: (.+?),`)

// explain returns what --explain predicts. The time is infinite over a limit, or if the
// planning itself takes seconds.
func (b *bench) explain(c command) (prediction, error) {
	const deadline = 3 // seconds
	o, err := b.attempt(c+" --explain", roomyMiB, deadline)
	if err != nil {
		return prediction{}, err
	}
	text, err := os.ReadFile(b.path("output"))
	if !o.answered() || strings.Contains(string(text), "over a limit") {
		return prediction{seconds: math.Inf(1)}, err
	}
	match := choiceLine.FindStringSubmatch(string(text))
	if match == nil {
		return prediction{}, fmt.Errorf("%s: --explain names no choice", c.quoted())
	}
	amount := func(text string) float64 {
		number, unit, _ := strings.Cut(text, " ")
		value, _ := strconv.ParseFloat(number, 64)
		return value * cmp.Or(map[string]float64{"µs": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600, "MiB": 1, "GiB": 1024}[unit], math.Inf(1))
	}
	return prediction{match[1], amount(match[2]), amount(match[3])}, err
}

// measure runs a trial's problem by auto, by each method, and under a tight memory limit.
func (b *bench) measure(t *trial) (err error) {
	// This leaves room to tell a miss from a gross one.
	deadline := 3*timeAim*t.seconds + 1
	var answer *sample
	run := func(flags string, limitMiB, deadline float64) (outcome, error) {
		o, err := b.attempt(t.count+command(flags), limitMiB, deadline)
		if err == nil && o.answered() {
			if answer = cmp.Or(answer, &o.sample); o.digest != answer.digest {
				err = fmt.Errorf("%s: another answer with%s --max-memory %.0fMiB", t.count.quoted(), flags, limitMiB)
			}
		}
		return o, err
	}
	// A miss may be the machine's doing, so it is timed again, and the least times are kept.
	t.auto.wall, t.best = math.Inf(1), math.Inf(1)
	for range b.runs {
		o, err := run("", roomyMiB, deadline)
		if err != nil {
			return err
		}
		if o.wall < t.auto.wall {
			t.auto = o
		}
		if o.wall < t.best {
			t.best, t.bestMethod = o.wall, t.method
		}
		// Each other method gets a chance, whatever its estimate, for as long as it could still win.
		for _, method := range count.Names()[1:] {
			if method == t.method {
				continue
			}
			switch o, err := run(" --force --method "+method, roomyMiB, t.best); {
			case errors.Is(err, errUnusable): // it doesn't fit
			case err != nil:
				return err
			case o.answered() && o.wall < t.best:
				t.best, t.bestMethod = o.wall, method
			}
		}
		if !t.auto.answered() || t.timeRatio() <= timeAim && t.choiceRatio() <= choiceAim {
			break
		}
	}
	t.limitMiB = math.Ceil(max(t.mib-programMiB, 1) * between(rand.New(rand.NewPCG(b.seed, ^uint64(t.number))), 0.8, 1.5))
	t.limited, err = run("", t.limitMiB, deadline)
	return err
}

// attempt runs a command under a memory limit, and kills it after so many seconds.
func (b *bench) attempt(c command, limitMiB, seconds float64) (outcome, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Duration(seconds*float64(time.Second)))
	defer cancel()
	s, err := b.once(ctx, c+command(fmt.Sprintf(" --quiet --max-memory %.0fMiB", limitMiB)), false)
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return outcome{sample: s}, nil
	case exited && exit.ExitCode() == exitOverLimit:
		return outcome{sample: s, refused: true}, nil
	// A crash of the Go runtime has this status too, but prints its goroutines.
	case exited && exit.ExitCode() == exitBadInput && !strings.Contains(err.Error(), "goroutine "):
		return outcome{}, fmt.Errorf("%w: %w", errUnusable, err)
	case ctx.Err() != nil:
		return outcome{sample: s, killed: true}, nil
	}
	return outcome{}, err
}
