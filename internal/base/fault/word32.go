//go:build 386 || arm || mips || mipsle

package fault

// Coordinates up to 10^18 are kept in an int. Every package that would fail to compile for
// that reason imports this one, so a build stops here, with this name for its message.
var _ = lattice_needs_a_64_bit_platform
