package netcode

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
)

// Address is all that a player needs to join a server over QUIC. It holds the token,
// so share it only with the players.
type Address struct {
	Host  string // HOST:PORT
	Token string
	// Cert is the SHA-256 of the server's certificate, in hex. With none, the
	// certificate must be valid for the host.
	Cert string
}

// ParseAddress reads hoverkit://HOST:PORT?token=...&cert=...
func ParseAddress(text string) (Address, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "hoverkit" {
		return Address{}, errors.New("the address must look like hoverkit://HOST:PORT?token=TOKEN&cert=HEX")
	}
	host, port, _ := net.SplitHostPort(u.Host)
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || host == "" {
		return Address{}, fmt.Errorf("the address has %q where it needs HOST:PORT", u.Host)
	}
	a := Address{Host: u.Host, Token: u.Query().Get("token"), Cert: u.Query().Get("cert")}
	if sum, err := hex.DecodeString(a.Cert); a.Cert != "" && (err != nil || len(sum) != sha256.Size) {
		return Address{}, errors.New("the address's cert is not a certificate's fingerprint, which has 64 hex digits")
	}
	return a, nil
}

// String is the inverse of ParseAddress.
func (a Address) String() string {
	var query []string
	if a.Token != "" {
		query = append(query, "token="+url.QueryEscape(a.Token))
	}
	if a.Cert != "" {
		query = append(query, "cert="+url.QueryEscape(a.Cert))
	}
	return (&url.URL{Scheme: "hoverkit", Host: a.Host, RawQuery: strings.Join(query, "&")}).String()
}

func fingerprint(certificate []byte) string {
	sum := sha256.Sum256(certificate)
	return hex.EncodeToString(sum[:])
}
