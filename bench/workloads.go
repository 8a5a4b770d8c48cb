package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A workload is a job that both lattice and the C++ baseline do.
type workload struct {
	name              string
	side              int64
	axes              int
	input             input  // writes the file "input", unless it is nil
	lattice, baseline string // each program's arguments, in which DIMS stands for the sides
}

// workloads has each set, by the name of its C++ file.
var workloads = map[string][]workload{"baseline": baselineWorkloads, "expert": expertWorkloads, "walks": walkWorkloads}

var baselineWorkloads = []workload{
	{"map-exact", 5000, 2, board, "count --map input", "map-exact input"},
	{"cube", 300, 3, points(100_000), "count --dims DIMS --block-file input", "box-exact DIMS input"},
	{"six-axes", 15, 6, points(100_000), "count --dims DIMS --block-file input", "box-exact DIMS input"},
	{"quadrant", 450, 1, nil, "seq --n 0..DIMS --length n --steps 1,0;-1,0;1,1;-1,-1 --where x>=0 --where y>=0", "quadrant DIMS"},
	{"map-mod", 15000, 2, board, "count --map input --mod 1e9+7", "map-mod input"},
	{"sparse-mod", 1e6, 2, points(20_000), "count --dims DIMS --block-file input --mod 1e9+7", "sparse-mod DIMS input"},
	{"sparse-exact", 1e5, 2, points(100), "count --dims DIMS --block-file input", "sparse-exact DIMS input"},
	{"open-2d", 5e6, 2, nil, "count --dims DIMS", "free DIMS"},
	{"open-5d", 1e6, 5, nil, "count --dims DIMS", "free DIMS"},
	{"paths", 14, 2, nil, "paths --dims DIMS >-", "paths DIMS >-"},
	{"horse-lines", 20, 2, horseLines(1e6), "horse <input", "horse <input"},
}

// expertWorkloads are those of expert.cpp. SIDES is DIMS with a space between the sides.
var expertWorkloads = []workload{
	{"pattern", 3000, 2, board, "count --map input --forbid RRRR|DDDD", "pattern input"},
	{"weighted", 2400, 2, board, "count --map input --steps R=1,0;D=0,1;X=1,1 --weight R:1/2 --weight [DX]:1/4", "weighted input"},
	{"area", 192, 1, nil, "tally --to 0 --steps 1;-1 --length 2*DIMS --where x>=0 --stat .:x", "area DIMS"},
	{"symmetric", 500, 1, nil, "count --dims {DIMS}^24 --where max(*)-min(*)<=3", "symmetric DIMS 24 3"},
	{"many-axes", 1200, 1, nil, "count --dims {0}^300 --steps simple --length 2*DIMS --where min(*)>=0", "many-axes DIMS 300"},
	{"rook", 300, 1, nil, "count --dims {DIMS}^3 --steps i*unit~for~i=1..DIMS", "rook DIMS"},
	{"staircase", 250_000, 2, staircases, "count --dims DIMS --block-file input --mod 998244353", "staircase SIDES input"},
	{"curve", 500_000, 1, nil, "count --dims DIMS,DIMS --where y*DIMS<=x*x --mod 998244353", "curve DIMS"},
	{"boxes", 900_000, 2, largeBoxes, "count --dims DIMS --block-file input --mod 998244353", "boxes SIDES input"},
	{"strip", 9e17, 1, stripWalls, "count --to DIMS,0 --steps 1,-1;1,0;1,1 --within 0..DIMS,0..200 --block-file input --mod 1e9+7", "strip DIMS 200 input"},
}

// walkWorkloads are those of walks.cpp.
var walkWorkloads = []workload{
	{"free-end", 1000, 1, nil,
		"seq --n 0..DIMS --length n --steps -1,0;-1,1;0,-1;1,0;1,1 --where min(*)>=0", "free-end DIMS"},
	{"octant", 650, 1, nil,
		"seq --n 0..DIMS --length n --steps 1,1,1;-1,0,0;0,-1,0;0,0,-1;1,0,0;0,1,-1 --where min(*)>=0 --mod 32749",
		"octant DIMS"},
	{"recurrence", 930, 1, nil,
		"count --dims 1e18 --steps i*i~for~i=1..DIMS --mod 998244353", "recurrence 1000000000000000000 DIMS"},
	{"float", 10_000, 1, nil,
		"count --from 0,0 --steps simple --length DIMS --weight .:1/4 --block 3,1 --format float", "float DIMS"},
	{"maze", 8000, 2, maze, "count --map input --steps simple --length shortest --mod 1e9+7", "maze input"},
	{"best-path", 12_000, 2, digits, "count --map input --stat .:cell --stat-is max --mod 1e9+7", "best-path input"},
	// The cost of these is exponential, so no seed varies their sizes.
	{"self-avoiding", 0, 0, nil, "count --dims 14,14 --within 0..14,0..14 --self-avoiding", "self-avoiding 14"},
	{"holes", 0, 0, holes(18), "count --map input --self-avoiding --mod 1e9+7", "holes input"},
	{"open-walks", 0, 0, nil, "seq --n 0..19 --from 0,0,0 --length n --self-avoiding", "open-walks 19"},
}

// workloads measures the named ones of some workloads, or all of them if there are no names.
func (b *bench) workloads(workloads []workload, names []string) error {
	for _, name := range names {
		if !slices.ContainsFunc(workloads, func(w workload) bool { return w.name == name }) {
			return fmt.Errorf("there is no workload %q", name)
		}
	}
	fmt.Println("| Workload | C++, s | lattice, s | Wall ratio | CPU ratio | Peak, MiB | Wall ratio, purego |\n|---|--:|--:|--:|--:|--:|--:|")
	var logs [3]float64 // the mean logarithms of compare's ratios
	chosen := slices.DeleteFunc(slices.Clone(workloads), func(w workload) bool { return len(names) > 0 && !slices.Contains(names, w.name) })
	for _, w := range chosen {
		ratios, err := b.compare(w)
		if err != nil {
			return err
		}
		for i, ratio := range ratios {
			logs[i] += math.Log(ratio) / float64(len(chosen))
		}
	}
	fmt.Printf("| geometric mean | | | %.1f | %.1f | | %.1f |\n", math.Exp(logs[0]), math.Exp(logs[1]), math.Exp(logs[2]))
	return nil
}

// compare prints a workload's row. It returns the baseline's time divided by lattice's: on
// the clock, on the cores, and on the clock for the build without assembly.
func (b *bench) compare(w workload) (ratios [3]float64, err error) {
	random := rand.New(rand.NewPCG(b.seed, uint64(w.side)))
	dims, texts := make([]int, w.axes), make([]string, w.axes)
	for i := range dims {
		dims[i] = int(w.side)
		if b.seed != 0 { // vary each side by up to a tenth, so that tuning to one size shows
			dims[i] += random.IntN(2*(dims[i]/10)+1) - dims[i]/10
		}
		texts[i] = strconv.Itoa(dims[i])
	}
	if w.input != nil {
		if err := b.write("input", w.input, dims...); err != nil {
			return ratios, err
		}
	}
	sides := strings.NewReplacer("DIMS", strings.Join(texts, ","), "SIDES", strings.Join(texts, " "))
	line := func(text string) command { return command(sides.Replace(text)) }
	all, err := b.inTurn(line("baseline "+w.baseline), line("lattice "+w.lattice), line("purego "+w.lattice))
	if err != nil {
		return ratios, err
	}
	baseline, ours, pure := all[0], all[1], all[2]
	if ours[0].digest != baseline[0].digest || pure[0].digest != baseline[0].digest {
		return ratios, fmt.Errorf("%s: the outputs differ", w.name)
	}
	ratios[0], ratios[1] = baseline.over(ours)
	ratios[2], _ = baseline.over(pure)
	fmt.Printf("| `%s` | %.2f | %.3f | %.1f | %.1f | %.0f | %.1f |\n", w.name, baseline.seconds(), ours.seconds(), ratios[0], ratios[1], ours.mib(), ratios[2])
	return ratios, nil
}

// features times each feature beside the simpler job that it should keep close to.
func (b *bench) features() error {
	err := cmp.Or(
		b.write("board", board, 5000, 5000),
		b.write("board2400", board, 2400, 2400),
		b.write("digits", digits, 3000, 3000),
		b.write("digits1000", digits, 1000, 1000),
		b.write("lines", horseLines(1e5), 20),
		b.write("batch", horseBatch(1e5), 20),
		b.write("batch10", horseBatch(1e6), 20),
		b.write("points", points(1e5), 300, 300, 300),
		b.write("points10", points(1e6), 300, 300, 300),
	)
	if err != nil {
		return err
	}
	const fourAxes = "lattice count --dims {120}^4 --block-random 0.05,1"
	const motzkin = "lattice count --to 0 --length 6000 --steps U=1;H=0;D=-1 --where x>=0"
	const delannoy = "lattice count --map digits --steps delannoy --where cell>0 --mod 1e9+7"
	const fourWays = "lattice count --map digits1000 --steps simple --mod 1e9+7"
	const exit = "lattice count --from 13,22 --steps simple --weight .:1/4 --where min(x,y)>0 --where y<=40 --stop x>40"
	const peaks = " --to 0 --steps U=1;D=-1 --where x>=0 --stat UD"
	fmt.Println("| Job | Beside | Seconds | Time ratio | Peak, MiB | Beside's peak, MiB |\n|---|---|--:|--:|--:|--:|")
	for _, pair := range []struct {
		job, beside           string
		command, otherCommand command
	}{
		{"100 samples of a 5000×5000 map", "counting it", "lattice sample --map board --count 100 --seed 1", "lattice count --map board"},
		{"`seq` of 2,000 terms round a wall", "one sweep to the last, on one thread", "lattice seq --n 1..2000 --dims n,n --where 3y<=4x+9 --horse 30,20", "lattice count --dims 2000,2000 --where 3y<=4x+9 --horse 30,20 --method sweep --threads 1"},
		{"`seq` of 2,000 Delannoy numbers", "one walk to the last, on one thread", "lattice seq --n 1..2000 --dims n,n --steps delannoy", "lattice count --dims 2000,2000 --steps delannoy --method walk --threads 1"},
		{"`batch` of 100,000 horses", "the C++ `horse` job", "lattice batch batch", "baseline horse <lines"},
		{"`batch` of a million horses", "100,000", "lattice batch batch10", "lattice batch batch"},
		{"Reading a million points", "100,000", "lattice count --dims {300}^3 --block-file points10 --explain", "lattice count --dims {300}^3 --block-file points --explain"},
		{"The sum of `R: y` across a 2400×2400 map", "the count", "lattice count --map board2400 --stat R:y --measure sum", "lattice count --map board2400"},
		{"The same", "the count by `walk`", "lattice count --map board2400 --stat R:y --measure sum", "lattice count --map board2400 --method walk"},
		{"The sum of `H` over Motzkin paths of 6,000 steps", "the count", motzkin + " --stat H --measure sum", motzkin},
		{"Their mean of `.: x`", "the count", motzkin + " --stat .:x --measure mean", motzkin},
		{"`seq` of 300 rows of Narayana numbers", "`tally` of the last", "lattice seq --n 1..300 --k 1..n --length 2n --stat-is k" + peaks, "lattice tally --length 600" + peaks},
		{"A Kolmogorov-Smirnov p-value, for 30,000 and 33,000", "the count inside its band", "lattice count --dims 30000,33000 --require [abs(11x-10y)>=1500] --measure share --format float", "lattice count --dims 30000,33000 --where abs(11x-10y)<1500"},
		{"The best paths by `delannoy` steps across 3000×3000 digits", "all the paths",
			delannoy + " --stat .:cell --stat-is max", delannoy},
		{"The cheapest paths in four directions across 1000×1000", "the shortest",
			fourWays + " --stat .:cell+1 --stat-is min", fourWays + " --where cell>=0 --length shortest"},
		{"The exact chance of leaving a 40×40 board by one side", "its residue", exit, exit + " --mod 1e9+7"},
		{"A 4D sweep, one prime of a shard", "the exact count", fourAxes + " --shard 1/32", fourAxes},
	} {
		all, err := b.inTurn(pair.command, pair.otherCommand)
		if err != nil {
			return err
		}
		ratio, _ := all[0].over(all[1])
		fmt.Printf("| %s | %s | %.2f | %.1f | %.0f | %.0f |\n", pair.job, pair.beside, all[0].seconds(), ratio, all[0].mib(), all[1].mib())
	}
	return nil
}
