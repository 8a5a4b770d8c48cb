//go:build !linux

package work

import "unsafe"

func adviseHugePages(unsafe.Pointer, int) {}
