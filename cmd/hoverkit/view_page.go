package main

import (
	"fmt"

	"github.com/hoverkit/hoverkit/internal/viewer"
)

// pageFlags are for every command that opens the page.
type pageFlags struct {
	Listen   string `placeholder:"HOST:PORT" help:"Where to serve the page; by default a free port on loopback."`
	NoOpen   bool   `help:"Print the page's URL without opening a browser."`
	ThreeURL string `name:"three-url" placeholder:"URL" help:"Load three.js from this folder, in place of the embedded copy or the CDN."`
}

// listen comes before anything is written, so that a port in use costs no file.
func (f *pageFlags) listen() (*viewer.Server, error) {
	return viewer.Listen(viewer.Options{Listen: f.Listen, ThreeURL: f.ThreeURL})
}

// showPage prints the URL, opens it, and serves a source until Ctrl-C.
func (a *app) showPage(server *viewer.Server, flags pageFlags, source viewer.Source) error {
	fmt.Fprintln(a.stdout, server.URL())
	if !server.Loopback() {
		fmt.Fprintln(a.stderr, "hoverkit: the page is open to the network, unencrypted; whoever has its token can drive")
	}
	if !flags.NoOpen {
		if err := viewer.OpenBrowser(server.URL()); err != nil {
			fmt.Fprintf(a.stderr, "hoverkit: cannot open a browser (%v); open that URL yourself\n", err)
		}
	}
	fmt.Fprintln(a.stderr, "Press Ctrl-C to stop.")
	return server.Serve(a.ctx, source)
}
