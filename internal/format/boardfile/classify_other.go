//go:build !amd64 || purego

package boardfile

func classifyWords(walls []uint64, cells []byte, tables *symbolTables) bool {
	return classifyGo(walls, cells, tables)
}
