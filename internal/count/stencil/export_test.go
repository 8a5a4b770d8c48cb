package stencil

// The thresholds that tests force.
var (
	Directions               = &directions
	FewestLevels, MostLevels = &fewestLevels, &mostLevels
	BatchLanes, BusyLanes    = &batchLanes, &busyLanes
	PieceLanes               = &pieceLanes
	ShortRowBytes            = &shortRowBytes
)
