package obstacles_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/latticepath/latticepath/obstacles"
)

func ExampleReadPoints() {
	file := strings.NewReader("row,column,note\n1,1,rock\n0,3,pond\n")
	blocked, err := obstacles.ReadPoints(file, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(blocked.Contains([]int{3, 0}), blocked.Contains([]int{0, 3}))

	_, err = obstacles.ReadPoints(strings.NewReader("1,1\n2.5,0\n"), 2)
	fmt.Println(err)
	// Output:
	// true false
	// line 2: "2.5" is not a whole number
}

func ExampleReadColumns() {
	file := strings.NewReader("Nr;Zeile;Spalte\n1;0;3\n")
	blocked, err := obstacles.ReadColumns(file, "-", "y", "x")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(blocked.Contains([]int{3, 0}), blocked.Contains([]int{0, 3}))
	// Output: true false
}

func ExampleReadMap() {
	file := strings.NewReader("S..#\n.#..\n...E\n")
	board, err := obstacles.ReadMap(file, obstacles.MapOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(board.Width, board.Height, board.Start, board.Target)
	fmt.Println(board.Blocked.Contains([]int{1, 1}), board.Blocked.Contains([]int{2, 1}))
	// Output:
	// 4 3 [0 0] [3 2]
	// true false
}
