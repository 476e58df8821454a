package wire_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/internal/wire"
)

func TestValuesComeBackWholeOrNotAtAll(t *testing.T) {
	data := wire.Append(nil, math.Copysign(0, -1))
	data = wire.AppendString(wire.AppendSlice(data, []uint16{1, 2}), "氷")

	r := wire.NewReader(data)
	require.True(t, math.Signbit(wire.Read[float64](r)))
	require.Equal(t, []uint16{1, 2}, wire.ReadSlice[uint16](r))
	require.Equal(t, "氷", r.Text())
	require.NoError(t, r.Err())

	for length := range data {
		r := wire.NewReader(data[:length])
		wire.Read[float64](r)
		wire.ReadSlice[uint16](r)
		require.Empty(t, r.Text())
		require.ErrorIs(t, r.Err(), wire.ErrShort)
	}
}

func TestACountBeyondTheDataAllocatesNothing(t *testing.T) {
	r := wire.NewReader(wire.AppendCount(nil, math.MaxInt32))
	require.Empty(t, wire.ReadSlice[float64](r))
	require.ErrorIs(t, r.Err(), wire.ErrShort)
}
