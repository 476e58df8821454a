// Package netcode runs a [hoverdrive.Sim] on an authoritative [Server], and keeps each
// player's [Client] in step with it. docs/networking.md is the manual, and
// specifies the protocol.
//
// Both sides build the same world by the same calls. The server then owns all that
// moves. A client sends only inputs and commands for its own craft, runs ahead so that
// these take effect at once, and rolls back and replays when the server disagrees.
//
// [Listen] and [Connect] use QUIC. Any other transport can implement [Conn] and [Listener].
//
// Neither side has a goroutine or a clock of its own: all happens, hooks included,
// inside [Server.Step] and [Client.Advance]. Each serves the one goroutine that calls
// those, as its Sim does.
package netcode
