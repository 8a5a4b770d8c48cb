package rank

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count"
	"github.com/latticepath/latticepath/internal/count/frontier"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/count/search"
	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
	"github.com/latticepath/latticepath/internal/model/walker"
	"github.com/latticepath/latticepath/internal/paths/table"
)

// avoiding numbers paths that avoid themselves. The ways on from a point depend on the whole path so far, so a rank
// is found by going through the paths before it. A sample needs no rank, and comes from whichever of three ways is
// estimated to be quickest: the frontier method's diagram, trial and error, or that listing.
type avoiding struct {
	graph   *graph.Graph
	listing *search.Listing // whose Total and Scale are the numbering's

	diagramPlan plan.Plan[*frontier.Diagram] // which fits only if samples come from it
	byTrial     bool

	mutex        sync.Mutex // for what is made when it is first needed
	diagram      *frontier.Diagram
	classWeights []*big.Int // of one path in each of its classes
	shares       []share
}

// A share is the fraction of all paths that land on a point. If the paths have a length, it counts
// only those that land there after so many steps.
type share struct {
	step  int
	point []int
	share float64
}

func newAvoiding(job work.Job, g *graph.Graph) (a *avoiding, err error) {
	a = &avoiding{graph: g}
	if a.listing, err = search.NewListing(job, g); err != nil {
		return nil, err
	}
	if plain, _, _, uniform := g.PerStep(); uniform {
		if offer := frontier.PlanDiagram(plain, plain != g, false); offer.Seconds < a.listing.Seconds {
			a.diagramPlan = offer
		}
	}
	switch {
	case !g.IsWeighted():
		if a.listing.Total, err = count.Graph(job, g, 0); err == nil {
			a.byTrial = a.trialsAreQuickest()
		}
	case a.diagramPlan.Fits():
		err = a.makeDiagram(job)
	default:
		err = a.listing.Weigh(job, true)
	}
	return a, err
}

func (a *avoiding) total() *big.Int { return a.listing.Total }

func (a *avoiding) rank(job work.Job, paths []Path) ([]*big.Int, error) {
	order, ranks := vec.UpTo(len(paths)), make([]*big.Int, len(paths))
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(slices.Compare(paths[i].From, paths[j].From), slices.Compare(paths[i].Steps, paths[j].Steps))
	})
	var rank int64
	return ranks, a.listing.Each(job, 1, func(w *walker.Walker, _ *big.Int) bool {
		for len(order) > 0 && slices.Equal(w.Steps, paths[order[0]].Steps) && slices.Equal(w.From, paths[order[0]].From) {
			ranks[order[0]], order = big.NewInt(rank), order[1:]
		}
		rank++
		return len(order) > 0
	})
}

func (a *avoiding) unrank(job work.Job, ranks []*big.Int) ([]Path, error) {
	order, paths := vec.UpTo(len(ranks)), make([]Path, len(ranks))
	slices.SortFunc(order, func(i, j int) int { return ranks[i].Cmp(ranks[j]) })
	needed, _ := new(big.Rat).SetFrac(ranks[order[len(order)-1]], a.total()).Float64()
	var passed big.Int
	return paths, a.listing.Each(job, needed, func(w *walker.Walker, weight *big.Int) bool {
		for passed.Add(&passed, weight); len(order) > 0 && ranks[order[0]].Cmp(&passed) < 0; order = order[1:] {
			paths[order[0]] = Path{From: slices.Clone(w.From), Steps: slices.Clone(w.Steps)}
		}
		return len(order) > 0
	})
}

func (a *avoiding) sample(job work.Job, sources []*rand.Rand) ([]Path, error) {
	if a.byTrial {
		return a.sampleByTrial(job, sources)
	}
	ranks := uniformRanks(sources, a.total())
	if !a.diagramPlan.Fits() {
		return a.unrank(job, ranks)
	}
	if err := a.makeDiagram(job); err != nil {
		return nil, err
	}
	return mapEach(job.Part(0), ranks, func(_ work.Job, rank *big.Int) (Path, error) {
		class := 0
		for ; ; class++ {
			ways := new(big.Int).Mul(a.diagram.Classes[class].Ways, a.classWeights[class])
			if rank.Cmp(ways) < 0 {
				return a.diagram.Path(class, rank.Quo(rank, a.classWeights[class])), nil
			}
			rank.Sub(rank, ways)
		}
	})
}

// makeDiagram makes the frontier method's diagram, unless there is one already. For a graph with
// weights it also finds the total.
func (a *avoiding) makeDiagram(job work.Job) error {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if err := job.Afford(a.diagramPlan.Required()); err != nil || a.diagram != nil {
		return err
	}
	diagram, err := a.diagramPlan.Run(job)
	if err != nil {
		return err
	}
	_, perStep, adds, _ := a.graph.PerStep()
	var weights []*big.Rat
	for _, class := range diagram.Classes {
		weight, value := method.Repeated(perStep, adds, class.Length)
		if !a.graph.Wants(value) {
			weight.SetInt64(0)
		}
		if weights = append(weights, weight); weight.Sign() < 0 {
			return search.ErrNegative
		}
	}
	scale, total := expr.CommonUnit(weights...).Denom(), new(big.Int)
	for i, weight := range weights {
		a.classWeights = append(a.classWeights, new(big.Rat).Mul(weight, new(big.Rat).SetInt(scale)).Num())
		total.Add(total, new(big.Int).Mul(a.classWeights[i], diagram.Classes[i].Ways))
	}
	if a.diagram = diagram; a.graph.IsWeighted() {
		a.listing.Scale, a.listing.Total = scale, total
	}
	return nil
}

// Trial and error takes a random start and random steps, and begins again as soon as those break a rule. All the
// paths have one length, so all are equally likely to come up. No trial takes a step straight back.

// trialsAreQuickest reports whether a good many samples would come sooner by trial than in any other way.
func (a *avoiding) trialsAreQuickest() bool {
	const samples, trialSeconds = 100, 0.3e-6
	g, others := a.graph, a.listing.Seconds
	if a.diagramPlan.Fits() {
		others = a.diagramPlan.Seconds
	}
	if g.Spread.First < g.Spread.Last || !g.Steps.HasOpposites() || a.total().Sign() == 0 {
		return false
	}
	steps := float64(g.Steps.Len())
	trialBits := math.Log2(walker.Starts(g).Volume()*steps) + float64(g.Last()-1)*math.Log2(steps-1)
	return samples*trialSeconds*math.Exp2(trialBits-float64(a.total().BitLen()-1)) < others
}

func (a *avoiding) sampleByTrial(job work.Job, sources []*rand.Rand) (paths []Path, _ error) {
	w, err := walker.New(a.graph)
	var vectors vec.Index
	for _, step := range a.graph.Steps.Vectors() {
		vectors.Add(step)
	}
	var opposites []int
	for _, step := range a.graph.Steps.Vectors() {
		opposites = append(opposites, vectors.Find(vec.Negated(step)))
	}
	for ; len(paths) < len(sources) && err == nil; err = cmp.Or(err, w.Check(job)) {
		if a.try(w, sources[len(paths)], opposites) {
			paths = append(paths, Path{From: slices.Clone(w.From), Steps: append([]stepset.Index{}, w.Steps...)})
			err = job.Advance(1 / float64(len(sources)))
		}
	}
	return paths, err
}

// try makes one trial, and reports whether it has left the walker on a path.
func (a *avoiding) try(w *walker.Walker, source *rand.Rand, opposites []int) bool {
	goesOn := w.Start(walker.RandomStart(a.graph, source))
	for goesOn && len(w.Steps) < a.graph.Last() {
		step := source.IntN(len(opposites))
		if len(w.Steps) == 0 || step != opposites[w.Steps[len(w.Steps)-1]] {
			goesOn = w.Push(step)
		}
	}
	if goesOn {
		_, goesOn = w.Ends()
	}
	return goesOn
}

// visitShares is Index.Shares. They come from the table.
func (a *avoiding) visitShares(job work.Job, visit func(level int, point []int, share float64)) error {
	shares, err := a.findShares(job)
	for _, own := range shares {
		visit(own.step, slices.Clone(own.point), own.share)
	}
	return err
}

func (a *avoiding) findShares(job work.Job) ([]share, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.shares != nil {
		return a.shares, nil
	}
	var shares []share
	total := new(big.Rat).SetFrac(a.total(), a.listing.Scale)
	err := table.Each(job, a.graph, table.Through, 0, func(row *table.Row) error {
		through := row.Fraction
		if through == nil {
			through = new(big.Rat).SetInt(row.Through)
		}
		own, _ := new(big.Rat).Quo(through, total).Float64()
		shares = append(shares, share{row.Step, slices.Clone(row.Point), max(own, math.SmallestNonzeroFloat64)})
		return nil
	})
	if err == nil {
		a.shares = shares
	}
	return a.shares, err
}
