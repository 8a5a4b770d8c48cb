package request

// Field is one of the flags that describe a problem.
type Field int

// The fields, in the order of the help.
const (
	Dims Field = iota
	From
	To
	End
	Stop
	Via
	Length
	Steps
	LongSteps
	Forbid
	Require
	Weight
	Stat
	StatIs
	Block
	BlockFile
	Columns
	BlockRandom
	BlockEdge
	Horse
	Within
	Where
	Map
	Walls
	Open
	Markers
	MapFormat
	fieldCount
)

// The groups of the help.
const (
	endsGroup      = "Where paths start and end"
	stepsGroup     = "Steps and patterns"
	scoresGroup    = "Weights and statistics"
	obstaclesGroup = "Obstacles"
)

// Fields describes each Field. The word in back quotes stands for its value in the help.
var Fields = [fieldCount]struct {
	Name, Group, Usage string
	Repeatable         bool
}{
	Dims:        {"dims", endsGroup, "the signed displacement from start to target, a `vector` such as 8,4 or '{4}^6'", false},
	From:        {"from", endsGroup, "the start `point`, a box of them such as 0..3,0, or any (default: the origin)", false},
	To:          {"to", endsGroup, "the target `point`, a box of them, or any, in place of --dims", false},
	End:         {"end", endsGroup, "end at any point where a `condition` holds ('x+y=9'); repeatable", true},
	Stop:        {"stop", endsGroup, "end at the first point where a `condition` holds", false},
	Via:         {"via", endsGroup, "land on a `point`; repeatable", true},
	Length:      {"length", endsGroup, "the `number` of steps, a range such as 0..8 or 8.., or shortest; with no target, the end is free", false},
	Steps:       {"steps", stepsGroup, "the `steps`, split by ';': vectors (U=1,1), sets (unit, delannoy, simple, king, knight) and families ('i*unit for i=1..3')", false},
	LongSteps:   {"long-steps", stepsGroup, "the `way` that a long step meets obstacles: jump over them, or slide like a rook", false},
	Forbid:      {"forbid", stepsGroup, "no stretch of a path matches a `pattern` (RRR, 'U[x%2=0]D'); repeatable", true},
	Require:     {"require", stepsGroup, "some stretch of a path matches a `pattern`; repeatable", true},
	Weight:      {"weight", scoresGroup, "multiply a path's weight wherever a pattern ends: `pattern:value`, as in 'R: 1/3'; repeatable", true},
	Stat:        {"stat", scoresGroup, "add 1 or a value to a path's statistic wherever a pattern ends: `pattern[:value]`, as in 'R: y'; repeatable", true},
	StatIs:      {"stat-is", scoresGroup, "keep the paths whose statistic is a number, or in a `range` such as 2..5 or 2..", false},
	Block:       {"block", obstaclesGroup, "block a point (1,2) or a `box` (3..4,0..9); repeatable", true},
	BlockFile:   {"block-file", obstaclesGroup, "block the points and boxes in a `file`, or - for standard input; repeatable", true},
	Columns:     {"columns", obstaclesGroup, "the `axes` that are the columns of those files, with - for one to ignore: -,y,x", false},
	BlockRandom: {"block-random", obstaclesGroup, "block each point but the start and target at random: `probability,seed`", false},
	BlockEdge:   {"block-edge", obstaclesGroup, "close the `edge` between two points (0,0:0,1), both ways; repeatable", true},
	Horse:       {"horse", obstaclesGroup, "block a horse's `point` and the eight a knight's move away; repeatable", true},
	Within:      {"within", obstaclesGroup, "block all that is outside a `box` (0..8,0..4)", false},
	Where:       {"where", obstaclesGroup, "land only where a `condition` holds ('y<=x'); repeatable", true},
	Map:         {"map", obstaclesGroup, "read a 2D board from a `file`, or - for standard input", false},
	Walls:       {"walls", obstaclesGroup, "the `symbols` that are walls in the map", false},
	Open:        {"open", obstaclesGroup, "the `symbols` that are open cells in the map", false},
	Markers:     {"markers", obstaclesGroup, "the two `symbols` that mark the start and the target in the map, such as SG", false},
	MapFormat:   {"map-format", obstaclesGroup, "the map's `format`: drawn, listed or movingai (default: by its content)", false},
}
