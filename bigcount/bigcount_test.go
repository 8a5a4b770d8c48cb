package bigcount_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"testing"

	"github.com/latticepath/latticepath/bigcount"
	"github.com/latticepath/latticepath/lattice"
)

func ExampleMultinomial() {
	fmt.Println(bigcount.Multinomial(context.Background(), 4, 4, 4))
	// Output: 34650 <nil>
}

func ExampleMultinomialMod() {
	fmt.Println(bigcount.MultinomialMod(context.Background(), 60, 10, 10))
	// Output: 16 <nil>
}

func ExampleAppendDecimal() {
	ctx := context.Background()
	n, err := bigcount.Multinomial(ctx, 10_000, 10_000)
	if err != nil {
		log.Fatal(err)
	}
	text, err := bigcount.AppendDecimal(ctx, nil, n)
	fmt.Println(len(text), string(text) == n.String(), err)
	// Output: 6019 true <nil>
}

func ExampleDigits() {
	fmt.Println(bigcount.Digits(context.Background(), big.NewInt(1000)))
	// Output: 4 <nil>
}

func ExampleLog10() {
	fmt.Println(bigcount.Log10(big.NewInt(495)))
	// Output: 2.694605198934 <nil>
}

func TestBadArgumentsAreErrors(t *testing.T) {
	second := func(_ any, err error) error { return err }
	for name, test := range map[string]struct{ got, want error }{
		"negative part": {second(bigcount.Multinomial(t.Context(), 3, -1)), lattice.ErrInvalid},
		"modulus 0":     {second(bigcount.MultinomialMod(t.Context(), 0, 3, 1)), lattice.ErrInvalid},
		"nil":           {second(bigcount.Digits(t.Context(), nil)), lattice.ErrInvalid},
		"huge result":   {second(bigcount.Multinomial(t.Context(), 1e15, 1e15)), lattice.ErrLimit},
	} {
		if !errors.Is(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
}
