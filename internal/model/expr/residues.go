package expr

import (
	"math/big"
	"math/bits"
)

// This file computes a long weight, such as 4^y, modulo a word.

// Modulo returns an evaluator whose dividend is e's dividend modulo m, and so fits a word. It returns e itself if e
// has a divisor, if the dividend already fits a word, or if a long number in it is made by anything but sums,
// products and powers.
func (e *Evaluator) Modulo(m uint64) *Evaluator {
	if e.whole != nil || e.over.word != nil || !isOne(e.under.lo) || !isOne(e.under.hi) {
		return e
	}
	residue := e.over.residues(m)
	if residue == nil {
		return e
	}
	over := compiled{node: e.over.node, isOpaque: true, word: func(p []int) int64 { return int64(residue(p)) }}
	return &Evaluator{Least: new(big.Int), Most: new(big.Int).SetUint64(m - 1), over: over, under: e.under}
}

// residues compiles a number modulo m. It returns nil if some operation on long numbers can't be done on residues.
func (c compiled) residues(m uint64) func(p []int) uint64 {
	if c.node.op == opConst {
		residue := new(big.Int).Mod(c.node.value, new(big.Int).SetUint64(m)).Uint64()
		return func([]int) uint64 { return residue }
	}
	if word := c.word; word != nil {
		return func(p []int) uint64 { return uint64(floorMod(word(p), int64(m))) }
	}
	var args []func(p []int) uint64
	for _, arg := range c.args {
		if args = append(args, arg.residues(m)); args[len(args)-1] == nil {
			return nil
		}
	}
	switch c.node.op {
	case opNeg:
		return func(p []int) uint64 { return (m - args[0](p)) % m }
	case opMul:
		return func(p []int) uint64 { return mulMod(args[0](p), args[1](p), m) }
	case opSum:
		return func(p []int) (sum uint64) {
			for _, arg := range args {
				sum = (sum + arg(p)) % m
			}
			return sum
		}
	case opPow, opExp:
		return c.powerResidues(args[0], m)
	}
	return nil
}

// powerResidues does the work of residues for a power. The powers of a constant base go in a table, which the limit
// on bits keeps short.
func (c compiled) powerResidues(base func(p []int) uint64, m uint64) func(p []int) uint64 {
	exponent := c.args[1].word
	switch {
	case exponent == nil:
		return nil
	case c.args[0].node.op != opConst:
		return func(p []int) uint64 {
			power := 1 % m
			for square, e := base(p), exponent(p); e > 0; square, e = mulMod(square, square, m), e>>1 {
				if e&1 != 0 {
					power = mulMod(power, square, m)
				}
			}
			return power
		}
	}
	table := []uint64{1 % m}
	for range c.args[1].hi.Int64() {
		table = append(table, mulMod(table[len(table)-1], base(nil), m))
	}
	last := int64(len(table) - 1)
	return func(p []int) uint64 { return table[min(max(exponent(p), 0), last)] }
}

// mulMod returns a·b modulo m. The plain DP imports this package and must share no arithmetic with the methods, so
// package modular can't serve here.
func mulMod(a, b, m uint64) uint64 {
	hi, lo := bits.Mul64(a, b)
	return bits.Rem64(hi, lo, m)
}
