//go:build !linux

package work

import "unsafe"

func fromResourceLimit() (uint64, error) { return 0, nil }

func adviseHugePages(unsafe.Pointer, int) {}
