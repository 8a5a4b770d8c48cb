package lattice

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/latticepath/latticepath/obstacles"
)

// solveDense is Gauss-Jordan elimination in fractions. Each row has its right side last.
func solveDense(rows [][]*big.Rat) (x []*big.Rat) {
	for i, pivot := range rows {
		for _, row := range rows {
			if factor := new(big.Rat).Quo(row[i], pivot[i]); &row[0] != &pivot[0] {
				for j := range row {
					row[j] = new(big.Rat).Sub(row[j], new(big.Rat).Mul(factor, pivot[j]))
				}
			}
		}
	}
	for i, row := range rows {
		x = append(x, new(big.Rat).Quo(row[len(rows)], row[i]))
	}
	return x
}

// A walker on a board steps to a cell with a chance that the cell gives, and stops in the last column.
func TestChancesAgreeWithADenseSolve(t *testing.T) {
	for seed := range 60 {
		r := rand.New(rand.NewPCG(uint64(seed), 3))
		width, height := 3+r.IntN(3), 1+r.IntN(4)
		steps := [][]int{{1, 0}, {-1, 0}, {0, 1}, oneOf(r, []int{0, -1}, []int{0, 0}, []int{-2, -1})}
		under := oneOf[int64](r, 12, 13, 1e18)
		cells := make([][]*big.Rat, height)
		for y := range cells {
			for range width {
				cells[y] = append(cells[y], big.NewRat(r.Int64N(under/4+1), under))
			}
		}
		// solve returns x, where x(p) = side(p) + Σ chance·x(p + step), and a stop has just its side.
		eachStep := func(i int, visit func(to int, chance *big.Rat)) {
			for _, step := range steps {
				if x, y := i%width+step[0], i/width+step[1]; i%width < width-1 && min(x, y) >= 0 && y < height {
					visit(y*width+x, cells[y][x])
				}
			}
		}
		solve := func(side func(i int) *big.Rat) []*big.Rat {
			rows := make([][]*big.Rat, width*height)
			for i := range rows {
				for range rows {
					rows[i] = append(rows[i], new(big.Rat))
				}
				rows[i] = append(rows[i], side(i))
				rows[i][i].SetInt64(1)
				eachStep(i, func(to int, chance *big.Rat) { rows[i][to].Sub(rows[i][to], chance) })
			}
			return solveDense(rows)
		}
		arrives := solve(func(i int) *big.Rat { return big.NewRat(int64(i%width/(width-1)), 1) })
		sums := solve(func(i int) *big.Rat {
			sum := new(big.Rat)
			eachStep(i, func(to int, chance *big.Rat) {
				term := new(big.Rat).Mul(chance, arrives[to])
				sum.Add(sum, term.Mul(term, big.NewRat(int64(to%width-1), 1)))
			})
			return sum
		})

		m, _ := obstacles.NumberMap(cells)
		p := Problem{From: []int{0, 0}, Steps: steps, Stop: fmt.Sprint("x=", width-1), Blocked: m.Blocked, Cells: m.Cells}
		p.Weights = []string{".: cell", "^: -3"}
		want := map[Measure]*big.Rat{
			MeasureCount: new(big.Rat).Mul(arrives[0], big.NewRat(-3, 1)),
			MeasureSum:   new(big.Rat).Mul(sums[0], big.NewRat(-3, 1)),
		}
		if arrives[0].Sign() != 0 {
			want[MeasureMean] = new(big.Rat).Quo(sums[0], arrives[0])
		}
		for measure, value := range want {
			if p.Stats = nil; measure != MeasureCount {
				p.Stats = []string{".: x-1"}
			}
			if got, err := CountRat(t.Context(), p, WithMeasure(measure), WithVerify()); err != nil || got.Cmp(value) != 0 {
				t.Fatalf("seed %d: the %s is %v, %v; want %v", seed, measure, got, err, value)
			}
			for _, modulus := range []int64{1e9 + 7, 13, 1 << 30} {
				got, err := CountRat(t.Context(), p, WithMeasure(measure), WithModulus(uint64(modulus)))
				if new(big.Int).ModInverse(value.Denom(), big.NewInt(modulus)) == nil {
					if !errors.Is(err, ErrInvalid) {
						t.Fatalf("seed %d: the %s %v has no residue modulo %d, but got %v, %v", seed, measure, value, modulus, got, err)
					}
				} else if err != nil || got.Cmp(residueOf(value, modulus)) != 0 {
					t.Fatalf("seed %d: the %s modulo %d is %v, %v; want that of %v", seed, measure, modulus, got, err, value)
				}
			}
		}
	}
}

// De Moivre's formula for the gambler's ruin has fractions far longer than a word. A fair game's are short, however
// many its equations are.
func TestTheGamblersRuin(t *testing.T) {
	power := func(n int64) *big.Rat {
		return new(big.Rat).SetFrac(new(big.Int).Exp(big.NewInt(19), big.NewInt(n), nil), new(big.Int).Exp(big.NewInt(18), big.NewInt(n), nil))
	}
	one := big.NewRat(1, 1)
	p := Problem{From: []int{100}, Steps: [][]int{{1}, {-1}}, Stop: "x<=0 or x>=300", End: []string{"x>0"}}
	p.Weights = []string{"R: 18/37", "L: 19/37"}
	want := new(big.Rat).Quo(new(big.Rat).Sub(power(100), one), new(big.Rat).Sub(power(300), one))
	if got, err := CountRat(t.Context(), p); err != nil || got.Cmp(want) != 0 {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	p.Stop, p.End, p.Weights, p.Stats = "x=0 or x=5000", nil, []string{".: 1/2"}, []string{"."}
	if got, err := Count(t.Context(), p, WithMeasure(MeasureMean)); err != nil || got.Int64() != 100*4900 {
		t.Errorf("a fair game lasts %v, %v; want 100·4900", got, err)
	}
}

func TestLoopsThatHaveNoAnswer(t *testing.T) {
	m, _ := obstacles.NumberMap([][]int{{2, 0, 0}, {2, 2, -3}})
	board := MapProblem(m)
	board.Steps = named("simple", 2)
	line := Problem{From: []int{3}, Steps: [][]int{{1}, {-1}}, Stop: "x<=0 or x>=9", Weights: []string{".: 1/2"}}
	for want, change := range map[string]func(board, line *Problem) *Problem{
		"round the loop (0,0) (1,0) (0,0)": func(p, _ *Problem) *Problem { return p },
		"a rule reads t":                   func(p, _ *Problem) *Problem { p.Forbid = []string{"[t>9]"}; return p },
		"to (2,1) lowers":                  func(p, _ *Problem) *Problem { p.Stats, p.StatIs = []string{".: cell"}, "min"; return p },
		"(1,0) (2,0) (1,0) at no cost":     func(p, _ *Problem) *Problem { p.Stats, p.StatIs = []string{".: abs(cell)"}, "min"; return p },
		"only the least":                   func(p, _ *Problem) *Problem { p.Stats, p.StatIs = []string{"."}, "max"; return p },
		"add up to \"4/3\"":                func(_, p *Problem) *Problem { p.Weights = []string{".: 2/3"}; return p },
		"is negative":                      func(_, p *Problem) *Problem { p.Weights = []string{"R: -1/2"}; return p },
		"no condition on the statistic":    func(_, p *Problem) *Problem { p.Stats, p.StatIs = []string{"."}, "3"; return p },
		"nothing is seen to bound":         func(_, p *Problem) *Problem { p.Stop = "x<=0"; return p },
		"a weight at (5) divides by zero":  func(_, p *Problem) *Problem { p.Weights = []string{".: 1/(9(x-5)^2)"}; return p },
		"would count visits": func(_, p *Problem) *Problem {
			p.Stop, p.To, p.Blocked = "", []int{0}, obstacles.Outside([]int{0}, []int{5})
			return p
		},
	} {
		if got, err := CountRat(t.Context(), *change(new(board), new(line))); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, %v; want an error with %q", got, err, want)
		}
	}
	for _, err := range Paths(t.Context(), Problem{From: line.From, Steps: line.Steps, Stop: line.Stop}) {
		if !errors.Is(err, ErrInvalid) {
			t.Fatalf("listing endless paths gives %v", err)
		}
	}
}

func TestCellsOfNoMapAreAnError(t *testing.T) {
	p := Problem{To: []int{1, 1}, Cells: new(obstacles.Cells), Weights: []string{".: cell"}}
	if got, err := Count(t.Context(), p); !errors.Is(err, ErrInvalid) {
		t.Errorf("got %v, %v", got, err)
	}
}
