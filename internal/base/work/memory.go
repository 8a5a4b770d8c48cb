package work

import (
	"sync"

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
