// Package udprelay puts a rough path between one client and a server on loopback, for
// tests: 75 ms each way give or take 20, 5% loss and 2% duplicates.
package udprelay

import (
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"
)

// Relay passes datagrams between its server and whoever else last sent to it.
type Relay struct {
	// Down drops everything while it is set.
	Down   atomic.Bool
	socket *net.UDPConn
}

// Start relays to a server at IP:PORT until Close.
func Start(server string) (*Relay, error) {
	to, err := netip.ParseAddrPort(server)
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	r := &Relay{socket: socket}
	go r.run(to)
	return r, nil
}

// Address is the IP:PORT for the client to use.
func (r *Relay) Address() string { return r.socket.LocalAddr().String() }

// Close stops the relay.
func (r *Relay) Close() { _ = r.socket.Close() }

func (r *Relay) run(server netip.AddrPort) {
	var client netip.AddrPort
	buffer := make([]byte, 1<<16)
	for {
		size, from, err := r.socket.ReadFromUDPAddrPort(buffer)
		if err != nil {
			return
		}
		to := client
		if from != server {
			client, to = from, server
		}
		if r.Down.Load() || rand.Float64() < 0.05 {
			continue
		}
		data := slices.Clone(buffer[:size])
		if r.forward(data, to); rand.Float64() < 0.02 {
			r.forward(data, to)
		}
	}
}

func (r *Relay) forward(data []byte, to netip.AddrPort) {
	time.AfterFunc(55*time.Millisecond+rand.N(40*time.Millisecond), func() { _, _ = r.socket.WriteToUDPAddrPort(data, to) })
}
