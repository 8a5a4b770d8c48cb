package work

import "unsafe"

// Table is make([]T, n) for a large array that will be used in full. It asks
// for huge pages, which spare most of the page faults and TLB misses.
func Table[T ~uint8 | ~uint32 | ~uint64 | ~uint | ~int | ~float64](n int) []T {
	const hugePage = 2 << 20
	table := make([]T, n)
	if bytes := n * int(unsafe.Sizeof(table[0])); bytes >= hugePage {
		adviseHugePages(unsafe.Pointer(&table[0]), bytes)
	}
	return table
}
