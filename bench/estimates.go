package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"time"
)

// estimated is a spread of unit-step problems, for every method and arithmetic.
var estimated = []string{
	"--dims 2e7,1e7", "--dims {3e5}^12", "--dims 1e18,3e5", "--dims 3e8,2e8 --mod 1e9+7", "--dims 3e8,3e8 --mod 10^18+9",
	"--dims 1e7,1e7 --where y<=x", "--dims {2e6}^4 --where sorted(*)", "--dims 2e5,2e5 --where abs(x-y)<=400",
	"--dims 1e5,1e5 --where abs(x-y)<=30", "--dims 3e7,3e7 --where abs(x-y)<=20 --mod 1e9+7",
	"--dims 3e6,3e6 --horse 1e6,1e6", "--dims 1e5,1e5 --block-file few", "--dims 1e6,1e6 --block-file many --mod 1e9+7",
	"--dims 1e6,1e6 --block-file some --mod 10^6", "--dims {2000}^3 --block-file spatial", "--dims 6000,6000 --block-file close",
	"--dims 40000,40000 --block-file crowd --mod 1e9+7", "--map board", "--map board --from 5999,5999 --to 0,0 --threads 1",
	"--dims 3000,3000 --block-random 0.1,3", "--dims 1e6,60 --block-random 0.00001,3", "--dims 9000,6000 --where 3y<=2x",
	"--dims 4000,4000 --where (x-2000)^2+(y-2000)^2>250000 --mod 998244353", "--dims 3e5,2e5 --where abs(2x-3y)<=4000 --mod 1e9+7",
	"--dims 600,600 --where (x^7+y^7)%1009!=5 --mod 1e9+7", "--dims 3e5,3e5 --where (x-y)^2<900 --mod 1e9+7",
	"--dims {400}^3 --block {100..300}^3", "--dims {900}^3 --block {100..300}^3 --mod 1e9+7", "--dims {500}^3 --where z<=x+y",
	"--dims {3000}^3 --where max(*)-min(*)<=30", "--dims {80}^4 --block {20..60}^4", "--dims {30}^5 --block {9..20}^5 --mod 1e9+7",
	"--dims {5}^10 --block {1..4}^10", "--dims {2}^15 --block-random 0.05,1", "--dims {1}^23 --block-random 0.05,1",
}

// choiceLine matches the line of --explain that gives the chosen method and its estimates.
var choiceLine = regexp.MustCompile(`choice: (\w+); time: (\S+) (\S+); memory: (\S+) (\w+)`)

type prediction struct {
	method       string
	seconds, mib float64
}

// explain returns what --explain predicts; the time is infinite if the method doesn't fit.
func (b *bench) explain(c command) prediction {
	var match []string
	if _, err := b.once(context.Background(), c+" --explain", false); err == nil {
		text, _ := os.ReadFile(b.path("output"))
		match = choiceLine.FindStringSubmatch(string(text))
	}
	if match == nil {
		return prediction{seconds: math.Inf(1)}
	}
	amount := func(number, unit string) float64 {
		value, _ := strconv.ParseFloat(number, 64)
		return value * cmp.Or(map[string]float64{"µs": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "MiB": 1, "GiB": 1024}[unit], math.Inf(1))
	}
	return prediction{match[1], amount(match[2], match[3]), amount(match[4], match[5])}
}

func (b *bench) estimates() error {
	err := cmp.Or(b.write("few", points(200), 1e5, 1e5), b.write("many", points(25000), 1e6, 1e6), b.write("some", points(4000), 1e6, 1e6),
		b.write("spatial", points(2500), 2000, 2000, 2000), b.write("close", points(3000), 6000, 6000), b.write("board", board, 6000, 6000),
		b.write("crowd", points(20000), 40000, 40000))
	if err != nil {
		return err
	}
	fmt.Println("| Problem | Method | Real, s | Estimate ÷ real | Real, MiB | Estimate, MiB | auto ÷ best | Misses |\n|---|---|--:|--:|--:|--:|--:|---|")
	for _, flags := range estimated {
		if err := b.checkEstimate(flags); err != nil {
			return err
		}
	}
	return nil
}

// checkEstimate prints a row that compares a problem's estimates with its real cost, and
// the chosen method with the best.
func (b *bench) checkEstimate(flags string) error {
	auto := command("lattice count " + flags)
	predicted := b.explain(auto)
	first, err := b.once(context.Background(), auto, false)
	if err != nil {
		return err
	}
	// Each other method gets a chance, whatever its estimate. It is timed if it finishes
	// within 1.3 times the chosen one's time. A slower one is not the best, even allowing
	// for noise.
	commands := []command{auto}
	for _, method := range []string{"formula", "sparse", "sweep", "walk"} {
		forced := auto + command(" --method "+method)
		ctx, cancel := context.WithTimeout(context.Background(), time.Duration(1.3*first.wall*float64(time.Second)))
		if method != predicted.method {
			if _, err := b.once(ctx, forced, false); err == nil {
				commands = append(commands, forced)
			}
		}
		cancel()
	}
	all, err := b.inTurn(commands...)
	if err != nil {
		return err
	}
	overBest, misses := 1.0, ""
	for _, other := range all[1:] {
		if other[0].digest != all[0][0].digest {
			return fmt.Errorf("%s: the methods' outputs differ", flags)
		}
		ratio, _ := all[0].over(other)
		overBest = max(overBest, ratio)
	}
	// These are misses: a time that is wrong by over a factor of 3; a memory estimate below
	// the real peak, or above twice it plus 32 MiB; and a choice over 1.5 times as slow as
	// the best.
	ratio, mib := predicted.seconds/all[0].seconds(), all[0].mib()
	if max(ratio, 1/ratio) > 3 {
		misses += " time"
	}
	if predicted.mib < mib || predicted.mib > 2*mib+32 {
		misses += " memory"
	}
	if overBest > 1.5 {
		misses += " choice"
	}
	fmt.Printf("| `%s` | %s | %.2f | %.2f | %.0f | %.0f | %.2f |%s |\n", flags, predicted.method, all[0].seconds(), ratio, mib, predicted.mib, overBest, misses)
	return nil
}
