package graph_test

import (
	"testing"

	"github.com/latticepath/latticepath/internal/model/compile"
	"github.com/latticepath/latticepath/internal/model/problem"
)

// A pass remembers one set of values for all the effects that have the same SameAs. Four local weights become a table
// for each step, and those tables may differ only in their entries.
func TestStepsShareRememberedWeightsOnlyIfTheirTablesAreEqual(t *testing.T) {
	for _, test := range []struct {
		weights []string
		shared  bool
	}{
		{[]string{"U[x=1]:2", "U[x=3]:3", "D[x=2]:5", "D[x=4]:7"}, false},
		{[]string{"U[x=1]:2", "U[x=3]:3", "D[x=1]:3", "D[x=3]:2"}, false},
		{[]string{"U[x=1]:2", "U[x=3]:3", "D[x=1]:2", "D[x=3]:3"}, true},
	} {
		spec := &problem.Spec{Steps: [][]int{{1}, {-1}}, Names: "UD", Length: new(200), FreeEnd: true, Weights: test.weights}
		prog, err := compile.New(t.Context(), spec, compile.ForCounting, nil)
		if err != nil {
			t.Fatal(err)
		}
		space, err := prog.Graph.WeighedSpace(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		arcs := space.Modes[0].Arcs
		up, down := space.Weights.Each[arcs[0].Effect], space.Weights.Each[arcs[1].Effect]
		if !up.Recurs || !down.Recurs || (up.SameAs == down.SameAs) != test.shared {
			t.Errorf("%v: the weights are %+v and %+v", test.weights, up, down)
		}
	}
}
