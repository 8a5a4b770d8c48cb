// Package pattern is the regular expressions over a path's steps that a problem may
// forbid or require. docs/patterns.md teaches the language.
//
// It compiles them to a deterministic automaton, which reads a path a step at a
// time. The automaton's states are what must be remembered of the path, so they
// become the graph's modes. With the steps R and D, forbidding RRR needs three:
//
//	       R       R
//	  ┌► 0 ──► 1 ──► 2
//	D └──┴─────┴─────┘      state 2 has no arc for R
//
// A pattern may also test the place where a step lands, as U[x=2]D does. Then a
// step has an arc for each outcome that matters, and the mode that an arc leads to
// has a guard: the points at which that outcome holds.
//
// The pattern of a weight or a statistic is called scored. It rules nothing out, but
// counts wherever a match ends, and each arc says which scored patterns match there.
//
// The stages are the textbook ones (Hopcroft and Ullman, Introduction to Automata
// Theory, Languages, and Computation):
//
//	parse.go     text to a syntax tree, once for all values of n and k
//	ambiguity.go refuses what is more likely meant in another way
//	node.go      that tree bound to a problem, with families spelled out
//	program.go   Thompson's construction: a nondeterministic program
//	question.go  the tests, as questions about a point
//	subsets.go   the subset construction, which makes it deterministic
//	minimize.go  Moore's algorithm, which merges states that have the same future
//	modes.go     the result, as modes with guards
//
// A pattern of the usual size takes some tens of microseconds. The states can be
// exponentially many, so each stage has a budget, and all end within about a second.
package pattern
