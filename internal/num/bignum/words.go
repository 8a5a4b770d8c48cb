package bignum

import (
	"math/big"
	"math/bits"
)

// A nat is a natural number, low word first. It may have leading zeros, unless it is said
// to be trimmed. "Modulo its size" means modulo 2^(64·len).
type nat = []big.Word

const wordBits = 64

// asInt returns x as a big.Int that shares its memory. The capacity is cut, so that
// math/big can't write past the end of x.
func asInt(x nat) *big.Int { return new(big.Int).SetBits(x[:len(x):len(x)]) }

// trim returns x without its leading zeros.
func trim(x nat) nat { return new(big.Int).SetBits(x).Bits() }

// wordsFrom returns x without its lowest n words. That is empty if x has no more.
func wordsFrom(x nat, n int) nat { return x[min(n, len(x)):] }

// setWords sets z to x, modulo z's size.
func setWords(z, x nat) { clear(z[copy(z, x):]) }

// mulWord multiplies z by y, and returns the word that overflows.
func mulWord(z nat, y uint) (carry uint) {
	for i, word := range z {
		hi, lo := bits.Mul(uint(word), y)
		lo, c := bits.Add(lo, carry, 0)
		carry, _ = bits.Add(hi, 0, c)
		z[i] = big.Word(lo)
	}
	return carry
}

// timesWord multiplies z by y in place, and appends a word if the product needs one.
func timesWord(z nat, y uint) nat {
	if carry := mulWord(z, y); carry != 0 {
		return append(z, big.Word(carry))
	}
	return z
}

// overWord divides z by y, in place.
func overWord(z nat, y uint) nat {
	var quotient, remainder uint
	for i := len(z) - 1; i >= 0; i-- {
		quotient, remainder = bits.Div(remainder, uint(z[i]), y)
		z[i] = big.Word(quotient)
	}
	return trim(z)
}

// addTo adds x to z, which must be long enough for the sum.
func addTo(z, x nat) {
	var sum, carry uint
	for i, word := range x {
		sum, carry = bits.Add(uint(z[i]), uint(word), carry)
		z[i] = big.Word(sum)
	}
	for i := len(x); carry != 0; i++ {
		sum, carry = bits.Add(uint(z[i]), 0, carry)
		z[i] = big.Word(sum)
	}
}

// negate sets z to −z, modulo its size.
func negate(z nat) {
	var difference, borrow uint
	for i, word := range z {
		difference, borrow = bits.Sub(0, uint(word), borrow)
		z[i] = big.Word(difference)
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
