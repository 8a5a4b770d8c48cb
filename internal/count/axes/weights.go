package axes

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/latticepath/latticepath/internal/model/expr"
	"github.com/latticepath/latticepath/internal/model/graph"
	"github.com/latticepath/latticepath/internal/num/bignum"
)

// Weights keep the axes independent if each step's reads only that step's axis. So does a sum of a statistic,
// whose graph has a second mode for the paths that have passed their one marked effect. Such a path is a marked
// walk along one axis, and plain walks along the others. So each line has two series, A of its plain walks and
// B of its marked ones, and they multiply as A + εB does, where ε² = 0.
//
// A weight at the end counts as a mark too, so it may be any sum of terms that each read one axis. The
// mean of x² + y² at the end is the mean of x², plus that of y².

// weights holds a graph's weights, scaled to whole numbers.
type weights struct {
	ofSteps []weighedStep // for each of the graph's steps
	ofEnds  []*weight     // for each axis: its term of the mark at the end, or nil

	// A path counts for onPlain times its plain weight, plus onMarked times that with a marked step, plus that
	// with its mark at the end. All of that is scaled by 1/unit, and each step by perStep.
	onPlain, onMarked *big.Int
	unit              *big.Rat
	perStep           *big.Int

	signed             bool
	stepBits, onceBits float64 // bound what each step adds to a path's length in bits, and all the rest
}

// A weight reads at most one axis.
type weight struct {
	*expr.Whole
	form string // which is the same for weights that differ only in their axis
}

// A weighedStep goes so far along an axis. Either weight may be nil, for 1 and for no mark.
type weighedStep struct {
	by           int
	weight, mark *weight
}

func (w *weight) String() string { return cmp.Or(w, &weight{}).form }

// dualEffects is the effects of a graph with one mode, or with a second for marked paths. Nil is no mark.
type dualEffects struct {
	steps, marks   []*expr.Value
	start, end     *expr.Value // end is for a path that has passed its mark
	startMark, sum *expr.Value // sum is the weight at the end of any other path
}

// dualEffectsOf returns a graph's effects, or nil if its modes do anything but mark a path for a sum.
func dualEffectsOf(g *graph.Graph) *dualEffects {
	plain, weightOf := &g.Modes[0], func(effect int32) *expr.Value { return g.Effects[effect].Weight }
	isOpen := func(mode graph.Mode) bool { return mode.Zone == graph.Anywhere && mode.Ends }
	if len(g.Modes) > 2 || !plain.Starts || !isOpen(*plain) || !isOpen(g.Modes[len(g.Modes)-1]) {
		return nil
	}
	zero := expr.Constant(0, 1)
	d := &dualEffects{start: weightOf(plain.AtStart), end: zero, startMark: zero, sum: weightOf(plain.AtEnd)}
	for step := range g.Steps.Len() {
		arcs := plain.ArcsBy(step)
		if len(arcs) == 0 || len(arcs) > 2 || arcs[0].To != 0 || len(arcs) == 2 && arcs[1].To != 1 {
			return nil
		}
		d.steps, d.marks = append(d.steps, weightOf(arcs[0].Effect)), append(d.marks, nil)
		if len(arcs) == 2 {
			d.marks[step] = weightOf(arcs[1].Effect)
		}
		same := []graph.Arc{{Step: arcs[0].Step, To: 1, Effect: arcs[0].Effect}}
		if len(g.Modes) == 2 && !slices.Equal(g.Modes[1].ArcsBy(step), same) {
			return nil
		}
	}
	if marked := g.Modes[len(g.Modes)-1]; len(g.Modes) == 2 {
		if d.end = weightOf(marked.AtEnd); marked.Starts {
			d.startMark = weightOf(marked.AtStart)
		}
	}
	return d
}

// weightsOf returns the weights of a graph whose steps each move along one axis, or nil if a weight ties axes together.
func weightsOf(g *graph.Graph) *weights {
	d := dualEffectsOf(g)
	if d == nil {
		return nil
	}
	w := &weights{perStep: g.Denominator(true), ofEnds: make([]*weight, g.Axes())}
	if !w.setSteps(g, d) || !w.setEnds(g, d) {
		return nil
	}
	return w
}

// newWeight returns a value times a scale, or nil unless it reads no axis but one, and has no divisor that varies.
func (w *weights) newWeight(g *graph.Graph, value *expr.Value, axis int, scale *big.Rat) *weight {
	if value.Divides() || slices.ContainsFunc(value.Reads(), func(read int) bool { return read != axis }) {
		return nil
	}
	box := g.Region.Bounds()
	whole, err := value.Whole(scale, box.Lo, box.Hi)
	if err != nil {
		return nil
	}
	w.signed = w.signed || whole.Signed
	return &weight{whole, value.Form(func(int) int { return 0 })}
}

func (w *weights) setSteps(g *graph.Graph, d *dualEffects) bool {
	scale, markBits := new(big.Rat).SetInt(w.perStep), 0.0
	w.stepBits = bignum.Log2(w.perStep) // by which a short path is scaled for each step that it lacks
	for step, vector := range g.Steps.Vectors() {
		axis := slices.IndexFunc(vector, func(x int) bool { return x != 0 })
		own := weighedStep{weight: w.newWeight(g, d.steps[step], axis, scale)}
		if d.marks[step] != nil {
			own.mark = w.newWeight(g, d.marks[step], axis, scale)
		}
		if own.weight == nil || d.marks[step] != nil && own.mark == nil {
			return false
		}
		if w.stepBits = max(w.stepBits, own.weight.Bits); own.weight.IsOne() {
			own.weight = nil
		}
		if own.mark != nil {
			markBits = max(markBits, own.mark.Bits)
		}
		w.ofSteps = append(w.ofSteps, own)
	}
	w.onceBits = markBits + math.Log2(float64(g.Last()+g.Axes()+2)) + 1 // for the places of the mark, and for rounding
	return true
}

func (w *weights) setEnds(g *graph.Graph, d *dualEffects) bool {
	atStart := func(value *expr.Value) *big.Rat {
		if value.Divides() || value.Varies() && g.Starts().Volume() > 1 {
			return nil
		}
		return value.At(append(slices.Clip(g.Origin), 0))
	}
	start, startMark, terms := atStart(d.start), atStart(d.startMark), d.sum.ByAxis()
	if start == nil || startMark == nil || terms == nil || terms[g.Axes()] != nil || d.end.Varies() {
		return false
	}
	onPlain, onMarked := new(big.Rat).Mul(startMark, d.end.Content()), new(big.Rat).Mul(start, d.end.Content())
	if constant := terms[-1]; constant != nil {
		onPlain.Add(onPlain, new(big.Rat).Mul(start, constant.Content()))
	}
	contents := []*big.Rat{onPlain, onMarked}
	for _, term := range terms {
		contents = append(contents, new(big.Rat).Mul(start, term.Content()))
	}
	w.unit = new(big.Rat).SetFrac(big.NewInt(1), expr.CommonUnit(contents...).Denom())
	w.onPlain, w.onMarked = onPlain.Quo(onPlain, w.unit).Num(), onMarked.Quo(onMarked, w.unit).Num()
	w.signed = w.signed || onPlain.Sign() < 0 || onMarked.Sign() < 0
	bits := float64(max(w.onPlain.BitLen(), w.onMarked.BitLen()))
	for axis := range w.ofEnds {
		if terms[axis] == nil {
			continue
		}
		if w.ofEnds[axis] = w.newWeight(g, terms[axis], axis, new(big.Rat).Quo(start, w.unit)); w.ofEnds[axis] == nil {
			return false
		}
		bits = max(bits, w.ofEnds[axis].Bits)
	}
	w.onceBits += bits
	return true
}

// unweighted is the weights of a graph that has none.
func unweighted(g *graph.Graph) *weights {
	return &weights{
		ofSteps: make([]weighedStep, g.Steps.Len()), ofEnds: make([]*weight, g.Axes()),
		onPlain: big.NewInt(1), onMarked: new(big.Int), unit: big.NewRat(1, 1), perStep: big.NewInt(1),
	}
}
