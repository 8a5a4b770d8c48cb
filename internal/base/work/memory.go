package work

import (
	"sync"
	"unsafe"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// DefaultMemory returns three quarters of what the machine, the container and
// the process's resource limits allow, or 0 if none of them says.
var DefaultMemory = sync.OnceValue(func() float64 {
	var bytes uint64
	for _, source := range []func() (uint64, error){memlimit.FromSystem, memlimit.FromCgroup, fromResourceLimit} {
		if limit, err := source(); err == nil && limit > 0 && (bytes == 0 || limit < bytes) {
			bytes = limit
		}
	}
	return 0.75 * float64(bytes)
})

// Table is make([]T, n) for a large array that will be used in full. It asks
// for huge pages, which spare most of the page faults and TLB misses.
func Table[T any](n int) []T {
	const hugePage = 2 << 20
	table := make([]T, n)
	if bytes := n * int(unsafe.Sizeof(table[0])); bytes >= hugePage {
		adviseHugePages(unsafe.Pointer(&table[0]), bytes)
	}
	return table
}
