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

// How often a flag may be given.
const once, repeatable = false, true

// Fields describes each Field. The word in back quotes stands for its value in the help.
var Fields = [fieldCount]struct {
	Name, Group string
	Repeatable  bool
	Usage       string
}{
	Dims: {"dims", endsGroup, once,
		"the signed displacement from start to target, a `vector` such as 8,4 or '{4}^6'"},
	From: {"from", endsGroup, once,
		"the start `point`, a box of them such as 0..3,0, or any (default: the origin)"},
	To: {"to", endsGroup, once,
		"the target `point`, a box of them, or any, in place of --dims"},
	End: {"end", endsGroup, repeatable,
		"end at any point where a `condition` holds ('x+y=9'); repeatable, and then all must hold"},
	Stop: {"stop", endsGroup, once,
		"end at the first point where a `condition` holds, as a game does; a path may pass --to or --end and go on"},
	Via: {"via", endsGroup, repeatable,
		"land on a `point`; repeatable"},
	Length: {"length", endsGroup, once,
		"the `number` of steps, a range such as 0..8 or 8.., or shortest; with no target, the end is free"},
	Steps: {"steps", stepsGroup, once,
		"the `steps`, split by ';': vectors (U=1,1), sets (unit, delannoy, simple, king, knight) " +
			"and families ('i*unit for i=1..3')"},
	LongSteps: {"long-steps", stepsGroup, once,
		"the `way` that a long step meets obstacles: jump over them (the default), or slide like a rook"},
	Forbid: {"forbid", stepsGroup, repeatable,
		"no stretch of a path matches a `pattern` (RRR, 'U[x%2=0]D'); repeatable"},
	Require: {"require", stepsGroup, repeatable,
		"some stretch of a path matches a `pattern`; repeatable"},
	Weight: {"weight", scoresGroup, repeatable,
		"multiply a path's weight wherever a pattern ends: `pattern:value`, as in 'R: 1/3'; repeatable"},
	Stat: {"stat", scoresGroup, repeatable,
		"add 1 or a value to a path's statistic wherever a pattern ends: `pattern[:value]`, as in 'R: y'; repeatable"},
	StatIs: {"stat-is", scoresGroup, once,
		"keep the paths whose statistic is a number, or in a `range` such as 2..5 or 2.."},
	Block: {"block", obstaclesGroup, repeatable,
		"block a point (1,2) or a `box` (3..4,0..9); repeatable"},
	BlockFile: {"block-file", obstaclesGroup, repeatable,
		"block the points and boxes in a `file`, or - for standard input; repeatable"},
	Columns: {"columns", obstaclesGroup, once,
		"the `axes` that are the columns of those files, with - for one to ignore: -,y,x"},
	BlockRandom: {"block-random", obstaclesGroup, once,
		"block each point but the start and target at random: `probability,seed`"},
	BlockEdge: {"block-edge", obstaclesGroup, repeatable,
		"close the `edge` between two points (0,0:0,1), both ways; repeatable"},
	Horse: {"horse", obstaclesGroup, repeatable,
		"block a horse's `point` and the eight a knight's move away; repeatable"},
	Within: {"within", obstaclesGroup, once,
		"block all that is outside a `box` (0..8,0..4)"},
	Where: {"where", obstaclesGroup, repeatable,
		"land only where a `condition` holds ('y<=x'); repeatable"},
	Map: {"map", obstaclesGroup, once,
		"read a 2D board from a `file`, or - for standard input; a maze needs --steps simple --length shortest"},
	Walls: {"walls", obstaclesGroup, once,
		"the `symbols` that are walls in the map"},
	Open: {"open", obstaclesGroup, once,
		"the `symbols` that are open cells in the map"},
	Markers: {"markers", obstaclesGroup, once,
		"the two `symbols` that mark the start and the target in the map, such as SG"},
	MapFormat: {"map-format", obstaclesGroup, once,
		"the map's `format`: drawn, listed or movingai (default: by its content)"},
}
