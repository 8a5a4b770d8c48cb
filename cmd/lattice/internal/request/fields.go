package request

// Field is one of the flags that describe a problem.
type Field int

// The fields, in the order of the help.
const (
	Dims Field = iota
	From
	Start
	To
	End
	Stop
	Via
	Length
	Steps
	LongSteps
	Forbid
	Require
	SelfAvoiding
	Hamiltonian
	Trail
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

// IsSwitch reports whether the field's flag needs no value. Its text is true or false.
func (f Field) IsSwitch() bool { return f == SelfAvoiding || f == Hamiltonian || f == Trail }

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
		"end at this displacement from the start: a `vector` such as 8,4, or '{4}^6' for six 4s"},
	From: {"from", endsGroup, once,
		"start at this `point`, in a box such as 0..3,0, or with any, anywhere (default: the origin)"},
	Start: {"start", endsGroup, repeatable,
		"start where every `condition` such as 'cell=0' holds, in --from, the map or --within"},
	To: {"to", endsGroup, once,
		"end at this `point`, in a box, or with any, anywhere; a path may pass its end and come back"},
	End: {"end", endsGroup, repeatable,
		"end where every `condition` such as 'x+y=9' holds; a path may pass one end and go on"},
	Stop: {"stop", endsGroup, once,
		"end at the first point where a `condition` holds, as a game does"},
	Via: {"via", endsGroup, repeatable,
		"land on this `point` on the way"},
	Length: {"length", endsGroup, once,
		"take this `number` of steps, a range such as 0..8 or 8.., or shortest; with no target, end anywhere"},
	Steps: {"steps", stepsGroup, once,
		"allow these `steps`, split by ';': vectors such as U=1,1 or ±1,0; the sets unit (the default), delannoy, " +
			"simple (±1 on one axis), king and knight; families such as 'i*unit for i=1..3'"},
	LongSteps: {"long-steps", stepsGroup, once,
		"move long steps in this `way`: jump over obstacles (the default), or slide like a rook"},
	Forbid: {"forbid", stepsGroup, repeatable,
		"keep the paths that contain no match of a `pattern`: a regular expression such as RRR or 'R[x=2]D'"},
	Require: {"require", stepsGroup, repeatable,
		"keep the paths that contain a match of a `pattern`"},
	SelfAvoiding: {"self-avoiding", stepsGroup, once,
		"land on no point twice; the default steps are then simple"},
	Hamiltonian: {"hamiltonian", stepsGroup, once,
		"land on every open point just once; the default steps are then simple"},
	Trail: {"trail", stepsGroup, once,
		"use no edge twice, in either direction; the default steps are then simple"},
	Weight: {"weight", scoresGroup, repeatable,
		"multiply a path's weight at each match of a pattern: a `rule` such as 'R: 1/3'"},
	Stat: {"stat", scoresGroup, repeatable,
		"add to a path's statistic at each match of a pattern: a `rule` such as 'R: y', or RD to add 1"},
	StatIs: {"stat-is", scoresGroup, once,
		"keep the paths whose statistic is this `number`, in a range such as 2..5, the min or the max, " +
			"or meets a condition such as 's%3=0'"},
	Block: {"block", obstaclesGroup, repeatable,
		"block a `point` such as 1,2, or a box such as 3..4,0..9"},
	BlockFile: {"block-file", obstaclesGroup, repeatable,
		"block the points and boxes in this `file`, or - for standard input"},
	Columns: {"columns", obstaclesGroup, once,
		"read those files' columns as these `axes`, such as -,y,x, where - ignores a column"},
	BlockRandom: {"block-random", obstaclesGroup, once,
		"block each point but the start and the target with probability p; `p,seed` is a pair such as 0.1,7"},
	BlockEdge: {"block-edge", obstaclesGroup, repeatable,
		"close an `edge` such as 0,0:0,1, in both directions"},
	Horse: {"horse", obstaclesGroup, repeatable,
		"block this `point` and the eight a knight's move away"},
	Within: {"within", obstaclesGroup, once,
		"stay in a `box` such as 0..8,0..4"},
	Where: {"where", obstaclesGroup, repeatable,
		"stay where every `condition` such as 'y<=x' holds"},
	Map: {"map", obstaclesGroup, once,
		"read a 2D board from this `file`, or - for standard input; a maze needs --steps simple --length shortest; " +
			"rules read the board's numbers or letters as cell"},
	Walls: {"walls", obstaclesGroup, once,
		"read these `symbols` of the map as walls, such as '+-|', or -1,99 for longer cells"},
	Open: {"open", obstaclesGroup, once,
		"read these `symbols` of the map as open cells"},
	Markers: {"markers", obstaclesGroup, once,
		"read these `symbols` of the map as the start and the target, such as SG, 10,20, or S alone"},
	MapFormat: {"map-format", obstaclesGroup, once,
		"read the map in this `format`: drawn, listed (as judges give walls) or movingai (default: by its content)"},
}
