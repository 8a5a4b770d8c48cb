package graph

// The tests are in another package, since the oracle imports this one.
var LeastWalledVolume, MostRoomWork = &leastWalledVolume, &mostRoomWork

var LeastTabledHops, MostClearances = &leastTabledHops, &mostClearances

// IsWalledOff reports whether the search of rooms finds that there is no path.
func (g *Graph) IsWalledOff() bool { return g.isWalledOff() }
