package boardfile

import (
	"io"

	"github.com/latticepath/latticepath/internal/fault"
	"github.com/latticepath/latticepath/internal/shape"
)

// Board is obstacles.Map.
type Board struct {
	Width, Height int
	Start, Target []int
	Blocked       shape.Set
}

// ReadMap is obstacles.ReadMap.
func ReadMap(io.Reader, string, string) (Board, error) {
	return Board{}, fault.Invalidf("maps can't be read yet")
}
