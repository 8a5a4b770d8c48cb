// Package boardfile reads files of blocked points and maps of whole boards.
package boardfile

import (
	"errors"
	"io"

	"github.com/latticepath/latticepath/internal/fault"
	"github.com/latticepath/latticepath/internal/shape"
	"github.com/latticepath/latticepath/internal/textio"
)

// ReadPoints is obstacles.ReadPoints.
func ReadPoints(r io.Reader, axes int) (*shape.Points, error) {
	points := &shape.Points{Axes: axes}
	for lines := textio.NewLines(r); ; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return points, nil
		} else if err != nil {
			return nil, err
		}
		before := len(points.Coords)
		points.Coords, err = textio.AppendInts(points.Coords, line)
		if n := len(points.Coords) - before; err != nil || (n != 0 && n != axes) {
			return nil, fault.Invalidf("line %d: %s is not a point", lines.Number(), fault.Quote(string(line)))
		}
	}
}
