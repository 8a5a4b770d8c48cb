package main

import (
	"cmp"
	"fmt"
)

// features times each feature beside the simpler job that it should keep close to.
func (b *bench) features() error {
	err := cmp.Or(
		b.write("board", board, 5000, 5000),
		b.write("board2400", board, 2400, 2400),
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
