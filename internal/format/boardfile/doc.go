// Package boardfile reads files of blocked points and maps of whole boards.
// docs/formats.md describes the formats for users. These three files all block
// the points (1,1) and (3,0):
//
//	points        drawn map    listed map
//
//	row,col       ...#         3 4 2
//	1,1           .#..         2 2
//	0,3           ....         1 4
//
// Each reader makes one pass, in time proportional to the file. It tries a line
// first as a program would have written it, and only then as a person might
// have. What is damaged, or could be read two ways, is an error that names the line.
//
// [ReadPoints] takes lines from a source, splits each into a record, and treats the records above the
// first point as titles or as a header (points.go). [ReadMap] looks at a sample of the first lines to
// learn the format and the layout of the rows (map.go), and then stores a bit for each cell (grid.go).
// A map of values goes into a table first, since only the whole map shows whether its cells are
// numbers (table.go, values.go). All three read text in brackets in the same way (brackets.go).
//
// The listed format is the one of online judges such as AtCoder and CSES. The
// MovingAI format is that of Nathan Sturtevant's pathfinding benchmarks.
package boardfile
