package main

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/hoverkit/hoverkit/netcode"
)

func TestABotHitsTheBall(t *testing.T) {
	field, err := newField()
	if err != nil {
		t.Skip(err)
	}
	field.sim.World().Close()

	serving, stop := context.WithCancel(t.Context())
	addresses, served := make(chan netcode.Address, 1), make(chan error, 1)
	go func() {
		defer close(addresses)
		served <- serve(serving, func(address netcode.Address) { addresses <- address })
	}()
	playing, leave := context.WithTimeout(t.Context(), 20*time.Second)
	defer leave()
	var heard string
	err = play(playing, (<-addresses).String(), func(line string) { heard = line; leave() })
	stop()
	require.NoError(t, <-served)
	require.NoError(t, err)
	require.Contains(t, heard, "bike 3 hit the ball") // after the ground and the ball
}
