package frontier

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/base/plan"
	"github.com/latticepath/latticepath/internal/base/work"
	"github.com/latticepath/latticepath/internal/count/method"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/model/stepset"
	"github.com/latticepath/latticepath/internal/model/vec"
)

// A Diagram is all the layers of a sweep, with the ways on from each state. It is a decision diagram of the paths
// (Minato, "Zero-suppressed BDDs for set manipulation in combinatorial problems", 1993), though not a reduced one.
// It is safe for concurrent use.
type Diagram struct {
	// Classes is the paths. If the diagram isn't by length, one class may have several lengths.
	Classes []method.Class

	*sweeper
	levels []level
	layers []layer
	ways   []*counts // before each level, and after the last
	steps  vec.Index
}

// PlanDiagram offers the diagram of a graph with no effects, if a sweep can count the graph. With byLength, the diagram
// keeps paths of different lengths apart. With forThrough, it will be asked for Through, which needs a diagram that
// mixes the lengths. There is then no offer if a length cuts some paths off.
func PlanDiagram(g *graph.Graph, byLength, forThrough bool) plan.Plan[*Diagram] {
	const passes, mostPoints = 1.5, 1 << 24
	b := newBoard(g, byLength)
	if b == nil || b.box.Volume() > mostPoints || b.Uncounted || forThrough && (b.byLength || b.OfEdges) {
		return plan.Plan[*Diagram]{}
	}
	v, fits := b.survey(nil, 0)
	if !fits {
		return plan.Plan[*Diagram]{}
	}
	const levelBytes = 200
	cellBytes := b.cellBytes(v.bits/2, 0)
	cost := work.Cost{
		Seconds: passes * v.states * (stateSeconds + cellBytes*byteSeconds),
		Bytes:   v.states*(8+cellBytes) + v.peak*stateBytes + levelBytes*b.box.Volume()*float64(len(b.forward)),
	}
	e := plan.Estimate{Cost: cost, Watched: true}
	return plan.Plan[*Diagram]{Estimate: e, Run: func(job work.Job) (*Diagram, error) {
		return b.newDiagram(job, v.shares)
	}}
}

func (b *board) newDiagram(job work.Job, shares []float64) (*Diagram, error) {
	d := &Diagram{sweeper: b.newSweeper()}
	f := &frontier{job: job, states: []state{d.first()}}
	for d.slice < d.slices() {
		levels, err := d.next()
		for i := 0; i < len(levels) && err == nil; i++ {
			var own layer
			own, err = f.keep(&levels[i])
			d.levels, d.layers = append(d.levels, levels[i]), append(d.layers, own)
		}
		if err == nil {
			err = job.Advance(shares[min(d.slice, len(shares))-1])
		}
		if err != nil {
			return nil, err
		}
	}
	last := &counts{words: make([]uint64, len(f.states)*b.terms()), terms: b.terms(), width: 1}
	if i := slices.Index(f.states, complete); i >= 0 {
		last.cell(int32(i))[0] = 1
	}
	d.ways = append(make([]*counts, len(d.layers)), last)
	for i, own := range slices.Backward(d.layers) {
		f.held += 8 * float64(len(own.children)*b.terms()*d.ways[i+1].width)
		if err := job.Afford(work.Cost{Bytes: f.held}); err != nil || job.Err() != nil {
			return nil, cmp.Or(err, job.Err())
		}
		d.ways[i] = d.ways[i+1].backward(own)
	}
	for _, step := range b.graph.Steps.Vectors() {
		d.steps.Add(step)
	}
	d.Classes = b.classes(d.ways[0].numbers(0))
	return d, nil
}

// Path returns the one that has a number, from 0, among those of a class.
func (d *Diagram) Path(class int, number *big.Int) graph.Path {
	if class == len(d.Classes)-1 && d.hasEmptyLoop() {
		return graph.Path{From: d.graph.To}
	}
	rest, term := new(big.Int).Set(number), 0
	if d.byLength {
		term = d.Classes[class].Length + d.extraLinks()
	}
	if d.Closed { // the lowest bit is the way round
		rest.Rsh(rest, 1)
	}
	linksOf := map[int][]*level{}
	var state int32
	var without big.Int
	for i, own := range d.layers {
		children := own.children[state]
		if state = children[0]; rest.Cmp(d.ways[i+1].number(&without, state, term)) < 0 {
			continue
		}
		state, term = children[1], max(term-1, 0)
		rest.Sub(rest, &without)
		for _, item := range d.levels[i].items {
			linksOf[item] = append(linksOf[item], &d.levels[i])
		}
	}
	return d.follow(linksOf, number.Bit(0))
}

// follow goes round a ring of links, given those of each item. From its start, a closed path takes
// the first link or the second, as way says.
func (d *Diagram) follow(linksOf map[int][]*level, way uint) (path graph.Path) {
	var places []int
	first := fromStart
	if d.Closed {
		for _, axis := range d.axes {
			first = max(first, 0)*d.side(axis) + d.graph.To[axis] - d.box.Lo[axis]
		}
		places = []int{first}
	} else {
		way = 0
	}
	for item, link := first, linksOf[first][way]; ; {
		item = link.items[0] + link.items[1] - item
		if d.OfEdges {
			places = append(places, link.place)
		} else if item != toEnd {
			places = append(places, item)
		}
		if item == toEnd || item == first {
			break
		}
		link = linksOf[item][1-slices.Index(linksOf[item], link)]
	}
	path.From = d.pointAt(0, places[0])
	for i, place := range places[1:] {
		step := vec.Difference(d.pointAt(0, place), d.pointAt(0, places[i]))
		path.Steps = append(path.Steps, stepset.Index(d.steps.Find(step)))
	}
	return path
}

// Through calls visit with each point that some path lands on, and the number of those paths.
//
// The paths that have a link are the ways to it times the ways on from it, and each has two links at a point.
func (d *Diagram) Through(job work.Job, visit func(point []int, paths *big.Int)) error {
	links := make([]big.Int, d.area*d.slices())
	now, spare := oneCount(1, 0), new(counts)
	var sum, to, on, product big.Int
	for i, own := range d.layers {
		sum.SetInt64(0)
		for state, children := range own.children {
			if d.ways[i+1].number(&on, children[1], 0).Sign() != 0 {
				sum.Add(&sum, product.Mul(now.number(&to, int32(state), 0), &on))
			}
		}
		for _, item := range d.levels[i].items {
			if item >= 0 {
				links[item].Add(&links[item], &sum)
			}
		}
		now.forward(spare, own)
		if now, spare = spare, now; job.Advance(1/float64(len(d.layers))) != nil {
			return job.Err()
		}
	}
	for place := range links {
		point, paths := d.pointAt(0, place), &links[place]
		if !d.Closed { // and a loop is two paths
			paths.Rsh(paths, 1)
		} else if slices.Equal(point, d.graph.To) && d.hasEmptyLoop() {
			paths.Add(paths, big.NewInt(1))
		}
		if paths.Sign() != 0 {
			visit(point, paths)
		}
	}
	return nil
}
