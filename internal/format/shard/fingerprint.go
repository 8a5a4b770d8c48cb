package shard

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/latticepath/latticepath/internal/model/pattern"
	"github.com/latticepath/latticepath/internal/model/problem"
	"github.com/latticepath/latticepath/internal/model/region"
)

// Fingerprint hashes what a problem means: not its files' names, nor the order of
// its steps, via points or obstacles. Stored shards hold it, so the bytes that are
// hashed for a problem must never change. A new rule adds a line only when it is used.
func Fingerprint(p *problem.Problem) (string, error) {
	sorted := func(vectors [][]int) [][]int { return slices.SortedFunc(slices.Values(vectors), slices.Compare) }
	hash := sha256.New()
	from := p.From
	if p.Rules != nil {
		from = p.Rules.Starts.Lo
		writeRules(hash, p)
	}
	fmt.Fprintln(hash, "from", from, "to", p.To, "length", p.Length)
	fmt.Fprintln(hash, "steps", sorted(p.Steps.Vectors()))
	if unlisted := p.Steps.Unlisted; unlisted != nil {
		fmt.Fprintln(hash, "step box", unlisted.Lo, unlisted.Hi)
	}
	fmt.Fprintln(hash, "via", slices.CompactFunc(sorted(p.Via), slices.Equal))
	err := region.WriteCanonical(hash, p.Blocked, len(p.From))
	if p.Cells != nil && err == nil {
		err = p.Cells.WriteCanonical(hash)
	}
	return hex.EncodeToString(hash.Sum(nil)), err
}

// writeRules writes a line for each rule, in a standard order.
func writeRules(w io.Writer, p *problem.Problem) {
	r := p.Rules
	lines := []string{fmt.Sprint("starts ", r.Starts.Lo, r.Starts.Hi, " longest ", r.MaxLength, " shortest ", r.Shortest)}
	if r.Targets != nil {
		lines = append(lines, fmt.Sprint("targets ", r.Targets.Lo, r.Targets.Hi))
	}
	for _, end := range r.Ends {
		lines = append(lines, "end "+end.String())
	}
	for _, edge := range r.Edges {
		lines = append(lines, fmt.Sprint("edge ", slices.SortedFunc(slices.Values(edge[:]), slices.Compare)))
	}
	for rule, patterns := range map[string][]*pattern.Node{"forbid ": r.Forbid, "require ": r.Require} {
		for _, node := range patterns {
			lines = append(lines, rule+node.String())
		}
	}
	times := map[string]int{} // unlike other rules, a statistic that is given twice counts twice
	for _, stat := range r.Stats {
		line := "stat " + stat.Pattern.String() + " adds " + stat.Value.String()
		times[line]++
		lines = append(lines, fmt.Sprint(line, " ", times[line]))
	}
	for side, bound := range []*big.Rat{r.StatRange.Min, r.StatRange.Max} {
		if bound != nil {
			lines = append(lines, fmt.Sprintf("stat bound %d %s", side, bound.RatString()))
		}
	}
	if r.StatRange.Test != nil {
		test, _ := r.StatRange.InUnits(big.NewRat(1, 1)) // as the problem has bound it before
		lines = append(lines, "stat test "+test.String())
	}
	if r.Best != 0 {
		lines = append(lines, fmt.Sprint("best ", r.Best, " then shortest ", r.ThenShortest))
	}
	if r.Slide {
		lines = append(lines, "slide")
	}
	if r.Corners {
		lines = append(lines, "corners")
	}
	if r.Avoids() {
		lines = append(lines, fmt.Sprint("trail ", r.Trail, " hamiltonian ", r.Hamiltonian, " closed ", r.Closed))
	}
	names := p.Steps.Names()
	for i, step := range p.Steps.Vectors() {
		lines = append(lines, fmt.Sprint("name ", names[i:i+1], step))
	}
	slices.Sort(lines)
	fmt.Fprintln(w, strings.Join(slices.Compact(lines), "\n"))
}
