package main

import (
	"fmt"
	"math"
	"strings"
)

// spellingAim is the most that one spelling of a question should take, as a multiple of the other's time.
const spellingAim = 3

// A spellingPair is a command that can end in two ways.
type spellingPair struct {
	command command
	endings [2]command
	differs bool // the two questions differ by a trifle, and so do their answers
}

var spellingPairs = []spellingPair{
	{"count --dims 1e6,1e6 --mod 1e9+7", [2]command{"--block 5,7", "--forbid [x=5&&y=7]"}, false},
	{"count --dims 1e6,1e6 --mod 1e9+7", [2]command{"--block-edge 5,1:5,2", "--forbid [x=5&&y=1]D"}, false},
	{"count --dims 1e6,1e6 --mod 1e9+7", [2]command{"--block 5,1", "--block-edge 5,1:5,2"}, true},
	{"count --dims 1e6,1e6 --steps delannoy --mod 1e9+7", [2]command{"", "--block 500,700"}, true},
	{"count --to {0}^8 --steps simple --length 0..400 --format float", [2]command{"", "--weight .:1/16"}, true},
	{"count --from {0}^6 --steps simple --length 100", [2]command{"", "--stat $:x1^2 --measure mean"}, true},
	{"count --dims {30}^12 --where max(*)-min(*)<=2 --mod 1e9+7", [2]command{"", "--weight [max(*)=min(*)]:2"}, true},
	{"count --dims 7,7 --steps delannoy", [2]command{"--length 10..14", "--length 10..1e18"}, false},
	{"count --from 0,0 --mod 1e9+7", [2]command{"--length 1e6", "--end x+y=1e6"}, false},
	{"count --dims 1e18,1e18 --where abs(x-y)<=3 --mod 1e9+7", [2]command{"--forbid RRR", "--forbid R[x=y]D"}, true},
	{
		"count --from 0,0,0 --steps simple --length 400 --where x*x+y*y+z*z<=400 --mod 1e9+7",
		[2]command{"--within {-20..20}^3", ""}, false,
	},
	{
		"seq --to 0,0 --steps 1,0;-1,0;1,1;-1,-1 --length n --where min(*)>=0",
		[2]command{"--n 0..601", "--n 0..600"}, true,
	},
	{
		"seq --n 1..30000 --to n,0 --steps 1,-1;1,0;1,1 --mod 1e9+7",
		[2]command{"--within 0..1e9,0..9", "--within 0..n,0..9"}, false,
	},
	{"seq --n 1..1500 --dims n,n --forbid RRR --mod 1e9+7", [2]command{"", "--via 1,1"}, true},
	{
		"seq --n 0..400 --dims {n}^8 --mod 2147483647",
		[2]command{"--steps i*unit~for~i=1..400", "--steps i*unit~for~i=1..n"}, false,
	},
}

// compareSpellings times both spellings of each pair in turn, and prints the ratio of their least times. It fails if
// two that mean the same give different answers.
func (b *bench) compareSpellings() error {
	const deadline = 30 // seconds
	fmt.Printf("\nThe slower spelling over the quicker, with the aim %d.\n\n", spellingAim)
	fmt.Print("| Ratio | Command | One ending | The other |\n|--:|---|---|---|\n")
	for _, pair := range spellingPairs {
		var latest [2]outcome
		least := [2]float64{math.Inf(1), math.Inf(1)}
		for run := range 2 * b.runs {
			i := run % 2
			o, err := b.attempt("lattice "+pair.command+" "+pair.endings[i], roomyMiB, deadline)
			if err != nil {
				return err
			}
			if latest[i] = o; o.answered() {
				least[i] = min(least[i], o.wall)
			}
		}
		if !pair.differs && latest[0].digest != latest[1].digest {
			return fmt.Errorf("%s: the two spellings give different answers", pair.command.quoted())
		}
		cell := func(i int) string {
			return strings.TrimPrefix(fmt.Sprintf("`%s`: %.3f s", pair.endings[i].quoted(), least[i]), "``: ")
		}
		ratio := max(least[0]/least[1], least[1]/least[0])
		fmt.Printf("| %.1f | `%s` | %s | %s |\n", ratio, pair.command.quoted(), cell(0), cell(1))
	}
	return nil
}
