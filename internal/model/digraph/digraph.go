// Package digraph has the textbook algorithms on a directed graph whose nodes and arcs are listed: which nodes are
// on a walk from the source to the sink, in what order, round which loops, and by which cheapest walks. It knows
// nothing of points. Package graph lists a problem's states in this form when no levels can order them.
package digraph

import (
	"context"
	"math"
	"slices"
)

// Every graph has these two nodes. No arc enters the first, and none leaves the second.
const (
	Source = iota
	Sink
)

// A Graph lists its arcs node by node.
type Graph struct {
	First []int32 // for each node, and one more: where its arcs begin
	Arcs  []Arc
}

// An Arc leads to a node. Its Label is the caller's.
type Arc struct{ To, Label int32 }

// Nodes returns the number of nodes.
func (g *Graph) Nodes() int { return len(g.First) - 1 }

// From returns the arcs that leave a node.
func (g *Graph) From(node int32) []Arc { return g.Arcs[g.First[node]:g.First[node+1]] }

// Keep drops each arc that fails a test, which is given its node and its place in Arcs before any were dropped.
func (g *Graph) Keep(test func(from int32, place int) bool) {
	kept, place := 0, 0
	for node := range g.Nodes() {
		end := int(g.First[node+1])
		for g.First[node] = int32(kept); place < end; place++ {
			if test(int32(node), place) {
				g.Arcs[kept] = g.Arcs[place]
				kept++
			}
		}
	}
	g.First[g.Nodes()], g.Arcs = int32(kept), g.Arcs[:kept]
}

// An Order lists the nodes that are on some walk from the source to the sink, by their strongly connected
// components: the largest sets in which each node leads to every other. Every arc between two components leads to an
// earlier one, so the sink comes first and the source last. An Order is empty if there is no such walk.
type Order struct {
	Nodes []int32
	Loops [][]int32 // the parts of Nodes that are components with a loop
}

// Trim drops the arcs that are on no walk from the source to the sink, and returns the order of what is left.
//
// It is Tarjan's depth-first search (1972), with a stack of its own. A component is complete when the search leaves
// the first of its nodes, and by then it is known whether any of its arcs leads on to the sink.
func (g *Graph) Trim(ctx context.Context) (Order, error) {
	const unseen, useless, useful = 0, -1, -2
	type visit struct {
		node, next int32 // next is the place of the arc to follow
		lowest     int32 // the lowest mark that its arcs are seen to lead to
		arrives    bool  // they lead to the sink
		loops      bool
	}
	order := Order{Nodes: make([]int32, 0, g.Nodes())}
	marks := make([]int32, g.Nodes()) // 1 more than a node's place in open, while it is there
	var open []int32                  // the nodes whose components are not complete
	var path []visit
	enter := func(node int32) {
		open = append(open, node)
		marks[node] = int32(len(open))
		path = append(path, visit{node: node, next: g.First[node], lowest: marks[node], arrives: node == Sink})
	}
	enter(Source)
	for turn := 1; len(path) > 0; turn++ {
		if turn%turnsBetweenChecks == 0 && ctx.Err() != nil {
			return order, ctx.Err()
		}
		v := &path[len(path)-1]
		if v.next < g.First[v.node+1] {
			to := g.Arcs[v.next].To
			switch v.next++; marks[to] {
			case unseen:
				enter(to)
			case useful:
				v.arrives = true
			case useless:
			default:
				v.lowest, v.loops = min(v.lowest, marks[to]), true
			}
			continue
		}
		if path = path[:len(path)-1]; len(path) > 0 {
			parent := &path[len(path)-1]
			parent.lowest, parent.arrives = min(parent.lowest, v.lowest), parent.arrives || v.arrives
		}
		if v.lowest < marks[v.node] {
			continue
		}
		component, mark := open[v.lowest-1:], int32(useless)
		if open = open[:v.lowest-1]; v.arrives {
			order.Nodes, mark = append(order.Nodes, component...), useful
			if v.loops || len(component) > 1 {
				order.Loops = append(order.Loops, order.Nodes[len(order.Nodes)-len(component):])
			}
		}
		for _, node := range component {
			marks[node] = mark
		}
	}
	g.Keep(func(from int32, place int) bool { return marks[from] == useful && marks[g.Arcs[place].To] == useful })
	return order, nil
}

const turnsBetweenChecks = 1 << 18

// LoopThrough returns the nodes of a shortest loop through a node that is on one, beginning and ending with it.
func (g *Graph) LoopThrough(node int32) []int32 {
	before := map[int32]int32{}
	for queue := []int32{node}; ; queue = queue[1:] {
		for _, arc := range g.From(queue[0]) {
			if _, seen := before[arc.To]; !seen {
				before[arc.To], queue = queue[0], append(queue, arc.To)
			}
		}
		if last, closed := before[node]; closed {
			loop := []int32{node}
			for ; last != node; last = before[last] {
				loop = append(loop, last)
			}
			slices.Reverse(loop[1:])
			return append(loop, node)
		}
	}
}

// Depths returns the fewest and the most arcs that lead from the source to each node of a trimmed graph with no loops.
func (g *Graph) Depths(order Order) (fewest, most []int32) {
	fewest, most = slices.Repeat([]int32{math.MaxInt32}, g.Nodes()), make([]int32, g.Nodes())
	fewest[Source] = 0
	for _, node := range slices.Backward(order.Nodes) {
		for _, arc := range g.From(node) {
			fewest[arc.To], most[arc.To] = min(fewest[arc.To], fewest[node]+1), max(most[arc.To], most[node]+1)
		}
	}
	return fewest, most
}
