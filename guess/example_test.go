package guess_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/latticepath/latticepath/guess"
)

func ExampleFind() {
	var terms []*big.Rat
	for n := range int64(20) {
		terms = append(terms, new(big.Rat).SetInt(new(big.Int).Binomial(2*n, n)))
	}
	result, err := guess.Find(context.Background(), terms, guess.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Recurrence)
	fmt.Println(result.Equation)
	fmt.Println(result.Growth)
	// Output:
	// n*a(n) - 2*(2*n-1)*a(n-1) = 0
	// (4*x-1)*A^2 + 1 = 0
	// a(n) ~ 0.564189583547756 * 4^n * n^(-1/2)
}

func ExampleExtend() {
	var terms []*big.Rat
	for _, term := range []int64{1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377} {
		terms = append(terms, big.NewRat(term, 1))
	}
	for term, err := range guess.Extend(context.Background(), terms, 99, 100, guess.Options{Offset: 1}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(term.RatString())
	}
	// Output:
	// 218922995834555169026
	// 354224848179261915075
}
