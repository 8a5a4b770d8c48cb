package expr

import "fmt"

func Example() {
	parsed, _ := Parse("not (abs(x-y) > n or x*y = 2n)")
	condition, _ := parsed.Condition(2, Vars{N: 3, HasN: true})
	fmt.Println(condition)
	fmt.Println(condition.Linear)
	rest, _, _ := condition.Rest([]int{0, 0}, []int{9, 9})
	fmt.Println(rest.Holds([]int{2, 3}), rest.Holds([]int{9, 0}))

	parsed, _ = Parse("abs(x) + abs(y) <= 5")
	condition, _ = parsed.Condition(2, Vars{})
	fmt.Println(condition.Linear)
	// Output:
	// not (abs(x1-x2)>3 or x1*x2=6)
	// [{[1 -1] 3} {[-1 1] 3}]
	// false true
	// [{[1 1] 5} {[1 -1] 5} {[-1 1] 5} {[-1 -1] 5}]
}
