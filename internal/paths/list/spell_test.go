package list

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestSpellAgreesWithItsTwin(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	random, text := rand.New(source), make([]byte, 1000)
	_, _ = source.Read(text)
	for n := range 100 {
		lengths := make([]int32, random.IntN(5))
		for i := range lengths {
			lengths[i] = 1 + random.Int32N(99)
		}
		got, want := make([]byte, 1000), make([]byte, 1000)
		end := spellGo(want, text[:n], text[200:], lengths)
		if spell(got, text[:n], text[200:], lengths) != end || !bytes.Equal(got[:end], want[:end]) || !bytes.Equal(got[end+slack:], want[end+slack:]) {
			t.Fatalf("a head of %d bytes, and tails of %v", n, lengths)
		}
	}
}
